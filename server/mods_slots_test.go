package server_test

import (
	"strings"
	"testing"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
)

func TestTheftFromAModsSlotsIsAuditedAndRolledBack(t *testing.T) {
	config := modded(t, map[string]string{"crate": `
		terrace.add_block{name = "crate", slots = 2}
		terrace.add_command{name = "stock", run = function()
			terrace.load(2, 0, 0, 2, 0, 0, function()
				terrace.set_block(2, 0, 0, "crate")
				return tostring(terrace.add_to_slots(2, 0, 0, "coal", 70))
			end)
		end}
		terrace.add_command{name = "coal", run = function()
			terrace.load(2, 0, 0, 2, 0, 0, function() return terrace.count_in_slots(2, 0, 0, "coal") end)
		end}`})
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		r.expect("stock", "true")
		r.restart()
		r.expect("coal", "70")
		thief := r.join(client.Config{Name: "thief"})
		r.check(rightClick(thief, at(2, 0, 0)))
		if g := thief.Game(); g.ChestSize != 2 || g.Chest[1].Count != 6 {
			t.Fatalf("the player is shown %d slots: %v", g.ChestSize, g.Chest[:3])
		}
		r.check(wait(func(done func(error)) { thief.Move(game.FirstChestSlot, game.Across, 64, done) }))
		r.expect("coal", "6")
		if audit := r.run("audit thief"); !strings.Contains(audit, "took") {
			t.Errorf("the audit is %s", audit)
		}
		r.run("rollback thief 1h")
		r.expect("coal", "70")
		r.replay()
	})
}
