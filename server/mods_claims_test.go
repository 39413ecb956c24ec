package server_test

import (
	"fmt"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/clip"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// landClaims gives ada all the land east of x = 2, once she has typed /mine.
const landClaims = `
	local claimed = false
	terrace.add_command{name = "mine", run = function() claimed = true end}
	local function guard(player, x) return not claimed or x < 2 or player == "ada", "that land is ada's" end
	for _, event in ipairs{"dig", "place", "use", "open", "write", "tend", "strike"} do terrace.before(event, guard) end
	terrace.before("fill", function(player, _, _, _, x) return guard(player, x) end)
	for _, event in ipairs{"use", "open", "write", "fill"} do
		terrace.on(event, function(...) terrace.set(event, table.concat({...}, " ", 1, 5)) end)
	end
	terrace.add_command{name = "last", arguments = "EVENT", run = function(_, event) return terrace.get(event) end}`

func TestAModThatClaimsLandCanRefuseEveryWayToChangeIt(t *testing.T) {
	simulate(t, modded(t, map[string]string{"claims": landClaims}), func(r *rig) {
		const theirs = "that land is ada's"
		ada, eve := r.join(client.Config{Name: "ada"}), r.join(client.Config{Name: "eve"})
		operate := func(c *client.Client, at terrain.BlockPos) error {
			return wait(func(done func(error)) { c.Operate(at, done) })
		}
		r.run("grant eve fill", "setblock 2 0 0 chest", "setblock 2 0 1 door",
			"setblock 2 0 2 lever", "setblock 2 0 -1 sign", "setblock 2 0 -2 furnace", "setblock 3 0 2 white_bed",
			"setblock 3 0 -1 stone_plate")
		r.check(wait(func(done func(error)) { eve.Conjure(0, "water_bucket", done) }))
		r.check(say(eve, "/fill 1 5 0 2 5 0 brick"))
		r.check(operate(eve, at(2, 0, 0)))
		r.expect("last fill", "eve 1 5 0 2")
		r.expect("last open", "eve 2 0 0 chest")
		r.run("mine")

		r.refused(wait(func(done func(error)) { eve.Move(0, game.FirstChestSlot, 1, done) }), theirs)
		r.refused(wait(func(done func(error)) { eve.UseItem(at(3, 0, 0), done) }), theirs)
		r.refused(wait(func(done func(error)) { eve.WriteSign(at(2, 0, -1), false, "mine", done) }), theirs)
		for _, place := range []terrain.BlockPos{at(2, 0, 0), at(2, 0, 1), at(2, 0, 2), at(2, 0, -2), at(3, 0, 2)} {
			r.refused(operate(eve, place), theirs)
		}
		for _, command := range []string{
			"undo", "setblock 2 7 0 brick", "fill 0 7 0 2 7 0 brick", "replace 0 5 0 2 5 0 brick air",
			"hollow 0 -9 0 4 -1 4", "clone 1 5 0 1 5 0 2 7 0",
		} {
			r.refused(say(eve, "/"+command), theirs)
		}
		pasted, err := clip.New(clip.Size{X: 1, Y: 1, Z: 1})
		r.check(err)
		r.refused(wait(func(done func(error)) { eve.Paste(pasted.Encode(), at(2, 5, 0), true, done) }), theirs)
		r.run("tp eve 3.5 0 -0.5")
		r.pass(time.Second)
		r.expect("getstate 3 0 -1", "stone_plate")
		var cow protocol.EntityID
		_, err = fmt.Sscan(r.run("summon cow 4 0 -1"), &cow)
		r.check(err)
		r.refused(wait(func(done func(error)) { eve.Tend(cow, done) }), theirs)
		r.refused(wait(func(done func(error)) { eve.Strike(cow, done) }), theirs)

		r.check(say(eve, "/fill 1 7 0 1 7 0 brick"))
		r.check(say(eve, "/undo")) // beside the claim
		r.check(operate(ada, at(2, 0, 1)))
		r.check(wait(func(done func(error)) { ada.WriteSign(at(2, 0, -1), false, "home", done) }))
		r.pass(time.Second)
		r.expect("last write", "ada 2 0 -1 home")
		r.expect("last use", "ada 2 0 1 door")
		r.run("tp ada 3.5 0 -0.5")
		r.pass(time.Second)
		r.expect("getstate 3 0 -1", "stone_plate:on")
		r.replay()
	})
}
