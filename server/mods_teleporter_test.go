package server_test

import (
	"os"
	"path/filepath"
	"testing"

	"terrace.example/terrace/client"
	"terrace.example/terrace/terrain"
)

func rightClick(c *client.Client, at terrain.BlockPos) error {
	return wait(func(done func(error)) { c.Operate(at, done) })
}

// pairTeleporters has a player place one at 2 0 0, and its other end at 42 0 0.
func (r *rig) pairTeleporters(c *client.Client, name string) {
	r.check(edit(c, at(2, 0, 0), "teleporter"))
	r.refused(rightClick(c, at(2, 0, 0)), "leads nowhere yet")
	r.run("setblock 40 -1 0 stone", "tp "+name+" 40 0 0")
	r.check(edit(c, at(42, 0, 0), "teleporter"))
}

func TestTeleporterServesVisitorsAndOutlastsTheServerAndTheModsAbsence(t *testing.T) {
	config := modded(t, nil, "teleporter")
	simulate(t, config, func(r *rig) {
		r.pairTeleporters(r.join(client.Config{Name: "a"}), "a")
		r.run("protect a 1 -5 -5 50 5 5", "reload")
		b := r.join(client.Config{Name: "b"})
		r.refused(edit(b, at(2, 0, 0), "air"), "protected")
		r.check(rightClick(b, at(2, 0, 0)))
		r.expect("where b", "42.5 1 0.5")
		r.replay()

		mod, aside := filepath.Join(config.World, "mods", "teleporter"), filepath.Join(config.World, "aside")
		r.check(os.Rename(mod, aside))
		r.restart()
		r.run("fill 1 1 0 3 1 0 glass", "fill 1 1 0 3 1 0 air")
		r.check(os.Rename(aside, mod))
		r.restart()
		b = r.join(client.Config{Name: "b"})
		r.check(rightClick(b, at(42, 0, 0)))
		r.expect("where b", "2.5 1 0.5")
		r.replay()
	})
}

func TestTeleportersTargetGoesWithItAndComesBackWithUndoAndRollback(t *testing.T) {
	simulate(t, modded(t, nil, "teleporter"), func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.pairTeleporters(a, "a")
		leads := func(refusal string) {
			t.Helper()
			r.run("tp a 40 0 0")
			if err := rightClick(a, at(42, 0, 0)); refusal != "" {
				r.refused(err, refusal)
				return
			}
			r.expect("where a", "2.5 1 0.5")
			r.run("tp a 40 0 0")
		}
		leads("")

		r.check(edit(b, at(2, 0, 0), "air"))
		leads("has gone")
		r.check(wait(b.Undo))
		leads("")

		r.run("grant b fill")
		r.check(say(b, "/fill 2 0 0 3 0 1 brick"))
		leads("has gone")
		r.check(wait(b.Undo))
		leads("")

		r.check(say(b, "/fill 2 0 0 3 0 1 brick"))
		r.run("rollback b 1h")
		leads("")

		r.run("rollback a 1h", "setblock 2 0 0 teleporter")
		r.refused(rightClick(b, at(2, 0, 0)), "leads nowhere yet")
		r.replay()
	})
}
