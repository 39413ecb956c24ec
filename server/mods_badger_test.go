package server_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
)

// creatureSeen returns the creature of a kind that a player sees, or nil.
func creatureSeen(c *client.Client, kind string) *client.Entity {
	all := c.Entities(nil)
	if i := slices.IndexFunc(all, func(e client.Entity) bool { return e.Creature.Name == kind }); i >= 0 {
		return &all[i]
	}
	return nil
}

func TestBadgerFollowsItsFriendThroughARestartAndItsModsAbsence(t *testing.T) {
	config := modded(t, nil, "badger")
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("summon badger 2 0 0")
		r.pass(200 * time.Millisecond)
		badger := creatureSeen(a, "badger")
		if badger == nil || len(badger.Creature.Model.Parts) != 8 || !slices.Contains(a.Summonable(), "badger") {
			t.Fatalf("the player sees %+v", badger)
		}
		r.check(wait(func(done func(error)) { a.Tend(badger.ID, done) }))
		r.pass(200 * time.Millisecond)
		r.restart()
		a = r.join(client.Config{Name: "a"})

		mod := filepath.Join(config.World, "mods", "badger")
		r.check(os.Rename(mod, config.World+"/badger"))
		r.run("reload")
		r.pass(1200 * time.Millisecond)
		if len(a.Entities(nil)) != 0 {
			t.Errorf("without the mod, the player sees %+v", a.Entities(nil))
		}
		r.check(os.Rename(config.World+"/badger", mod))
		r.run("reload", "tp a 0 0 14")
		r.pass(6 * time.Second)
		badger = creatureSeen(a, "badger")
		if badger == nil || badger.Pos[2] < 9 {
			t.Errorf("the badger has not followed: %+v", badger)
		}
		r.replay()
	})
}

func TestHostileCreatureNeedsOnlyItsHealthAndDamage(t *testing.T) {
	const script = `terrace.add_creature{name = "wolf", health = 1, hostile = true, damage = 5}`
	config := modded(t, map[string]string{"wolves": script})
	config.Mode = game.Survival
	simulate(t, config, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		r.run("summon wolf 2 0 0")
		for tries := 0; tries < 50 && a.Game().Health == game.MaxHealth; tries++ {
			r.pass(100 * time.Millisecond)
		}
		if a.Game().Health != game.MaxHealth-5 {
			t.Fatalf("the player has %d health", a.Game().Health)
		}
		r.check(wait(func(done func(error)) { a.Strike(creatureSeen(a, "wolf").ID, done) }))
		r.pass(time.Second)
		if creatureSeen(a, "wolf") != nil {
			t.Error("the wolf lives")
		}
		r.replay()
	})
}
