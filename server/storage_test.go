package server_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var (
	errBadSector = errors.New("a bad sector")
	errAway      = fmt.Errorf("the database %w", store.ErrAway)
)

func carried(c *client.Client, item string) int { return game.Count(new(c.Game().Inventory)[:], item) }

// A real store takes such a commit back. Even if it does not, no edit that was confirmed may suffer.
func TestCommitWhoseAnswerIsLostIsRefusedAndCostsNoConfirmedEdit(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
		r.run("give a brick 10", "give a glass 10")
		r.check(edit(a, at(2, 0, 0), "brick"))

		r.disk.losesAnswers.Store(true)
		r.refused(edit(a, at(3, 0, 0), "brick"), "the answer was lost")
		r.fails("fill 10 0 0 11 0 0 brick", "the answer was lost")
		r.disk.losesAnswers.Store(false)
		r.pass(time.Second)
		r.sees(b, at(3, 0, 0), "air")
		r.sees(b, at(10, 0, 0), "air")

		// The store has the lost revisions, so it would refuse these if they were numbered the same.
		r.check(edit(a, at(3, 0, 0), "glass"))
		r.expect("fill 10 0 0 11 0 0 planks", "2")

		r.restart()
		a = r.join(client.Config{Name: "a"})
		r.sees(a, at(2, 0, 0), "brick")
		r.sees(a, at(3, 0, 0), "glass")
		r.sees(a, at(11, 0, 0), "planks")
		if bricks, glass := carried(a, "brick"), carried(a, "glass"); bricks != 9 || glass != 9 {
			t.Errorf("after placing one of ten each, a has %d bricks and %d glass", bricks, glass)
		}
	})
}

func TestCellsWaitForAStoreThatIsAwayAndThenComeWithTheirEdits(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("fill 5000 0 0 5001 2 1 brick")
		r.restart()
		a := r.join(client.Config{Name: "a"})
		r.disk.failReads("Patches", errAway)
		r.run("tp a 5000.5 6 0.5")
		r.pass(3 * time.Second)
		r.expect("where a", "5000.5 6 0.5")
		r.fails("setblock 5001 3 0 glass", "cannot be reached")
		r.check(say(a, "chat goes on"))

		r.disk.mendReads()
		r.pass(3 * time.Second)
		r.expect("where a", "5000.5 3 0.5")
		r.sees(a, at(5001, 2, 1), "brick")
		r.sees(a, at(5001, 3, 0), "air")
	})
}

func TestCellThatCannotBeReadIsNeverTakenForUneditedAndComesLater(t *testing.T) {
	for _, method := range []string{"Edited", "Patches"} {
		simulate(t, server.Config{}, func(r *rig) {
			r.run("fill 5000 0 0 5001 2 1 brick")
			r.restart()
			a, b := r.join(client.Config{Name: "a"}), r.join(client.Config{Name: "b"})
			r.disk.failReads(method, errBadSector)
			r.run("tp a 5000.5 6 0.5")
			r.pass(3 * time.Second)
			r.expect("where a", "5000.5 6 0.5")
			if block, lod, held := a.Peek(at(5000, 1, 0)); held && lod == 0 {
				t.Errorf("with %s failing, the client was sent %v", method, block)
			}
			r.fails("getblock 5000 1 0", "a bad sector")
			r.fails("fill 5000 0 0 5000 0 0 glass", "a bad sector")
			r.fails("setblock 5000 0 0 glass", "")
			if r.logged("cell_unreadable") == 0 {
				t.Errorf("the log has:\n%s", &r.log)
			}
			r.unharmed(b)

			r.disk.mendReads()
			r.pass(6 * time.Second)
			r.expect("where a", "5000.5 3 0.5")
			r.sees(a, at(5000, 1, 0), "brick")
			r.expect("getblock 5000 0 0", "brick")
		})
	}
}

func TestChestThatCannotBeReadStaysShutAndKeepsItsContents(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		chest, a := at(2, 0, 0), r.join(client.Config{Name: "a"})
		open := func() error { return wait(func(done func(error)) { a.Operate(chest, done) }) }
		r.run("give a chest", "give a coal 20")
		r.check(edit(a, chest, "chest"))
		r.check(open())
		r.check(wait(func(done func(error)) { a.Move(1, game.Across, 15, done) }))
		r.restart()
		a = r.join(client.Config{Name: "a"})

		r.disk.failReads("Datum", errBadSector)
		r.refused(open(), "a bad sector")
		r.refused(edit(a, chest, "air"), "a bad sector")
		r.expect("getblock 2 0 0", "chest")

		r.disk.mendReads()
		r.check(edit(a, chest, "air"))
		r.run("tp a 2.5 0 0.5")
		r.pass(3 * time.Second)
		if coal := carried(a, "coal"); coal != 20 {
			t.Errorf("a has %d of the 20 coal", coal)
		}
	})
}

func TestPlayerWhoCannotBeReadIsTurnedAwayAndLosesNothing(t *testing.T) {
	for method, reason := range map[string]string{
		"Account": "cannot read its accounts: a bad sector",
		"Place":   "cannot read your place and things: a bad sector",
		"Datum":   "cannot read your place and things: a bad sector",
	} {
		// There is one seat, so a failed attempt that kept it would shut out the next.
		simulate(t, server.Config{Mode: game.Survival, MaxPlayers: 1}, func(r *rig) {
			r.join(client.Config{Name: "a"})
			r.run("tp a 70 0 -70", "give a coal 5")
			r.restart()
			r.disk.failReads(method, errBadSector)
			_, err := r.try(client.Config{Name: "a"})
			r.refused(err, reason)
			r.pass(10 * time.Second)
			r.expect("list", "")

			r.disk.mendReads()
			a := r.join(client.Config{Name: "a"})
			r.expect("where a", "70 0 -70")
			if coal := carried(a, "coal"); coal != 5 {
				t.Errorf("after %s failed, a has %d of the 5 coal", method, coal)
			}
		})
	}
}

func TestClientKeepsRejoiningUntilItsAccountCanBeRead(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a", Rejoin: time.Minute})
		r.disk.failReads("Account", errAway)
		r.check(r.pipes[0].Close())
		r.pass(5 * time.Second)
		r.expect("list", "")
		r.check(a.Err())
		r.disk.mendReads()
		r.pass(20 * time.Second)
		r.expect("list", "a")
	})
}

func TestWorldWhoseDataCannotBeReadDoesNotStartAndIsLetGo(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("protect ada 0 0 0 1 1 1")
		r.check(r.stop())
		r.disk.failReads("Data", errBadSector)
		r.refused(r.tryStart(), "a bad sector")
		r.disk.mendReads()
		r.start()
		r.expect("areas ADA", "ada 0,0,0 to 1,1,1")
	})
}

func TestParcelThatCannotBeHandedOutAtOnceComesLater(t *testing.T) {
	config := server.Config{World: t.TempDir(), Recipe: terrain.Recipe{Generator: "flat"}, Mode: game.Survival}
	parcel := store.Datum{Key: "travel/parcel/a/1", Value: []byte(`[{"item":"coal","count":5}]`)}
	world, err := store.Open(config.World, config.Recipe)
	if err == nil {
		err = errors.Join(world.Append([]store.Record{{Revision: 1, Data: []store.Datum{parcel}}}), world.Close())
	}
	simulate(t, config, func(r *rig) {
		r.check(err)
		r.disk.failReads("Data", errAway)
		a := r.join(client.Config{Name: "a"})
		r.disk.full.Store(true)
		r.disk.mendReads()
		r.pass(3 * time.Second)
		r.disk.full.Store(false)
		r.pass(5 * time.Second)
		if coal := carried(a, "coal"); coal != 5 {
			t.Errorf("a has %d of the 5 coal", coal)
		}
	})
}
