package server_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var withLandmarks = server.Config{Recipe: terrain.Recipe{Seed: "42", Version: 2}, Mode: game.Survival, MaxMobs: -1}

// secondHills returns the land of [withLandmarks].
var secondHills = sync.OnceValue(func() *hills2.Generator {
	gen, err := terrain.NewGenerator(withLandmarks.Recipe)
	if err != nil {
		panic(err)
	}
	return gen.(interface{ Hills2() *hills2.Generator }).Hills2()
})

// treasure is a landmark's chest, and how many of each item the generator puts in it.
type treasure struct {
	at    terrain.BlockPos
	items map[string]int
}

func findTreasure(r *rig) treasure {
	landmarks := secondHills().Landmarks()
	for _, mark := range landmarks.Within(0, 0, 4096) {
		entrance := terrain.BlockPos(mark.Entrance)
		for pos := range terrain.BoxOf(entrance.Offset(-32, 0, -32), entrance.Offset(32, 32, 32)).Cells() {
			for _, chest := range landmarks.Chests(canvas.CellPos{X: pos.X, Y: pos.Y, Z: pos.Z}) {
				if len(chest.Stacks) > 1 {
					return treasureOf(r, chest)
				}
			}
		}
	}
	r.Fatal("no landmark has a chest")
	return treasure{}
}

func treasureOf(r *rig, chest landmark.Chest) treasure {
	found := treasure{terrain.BlockPos(chest.At), map[string]int{}}
	for _, stack := range chest.Stacks {
		item, err := game.BuiltIn().ItemNamed(stack.Item)
		r.check(err)
		found.items[item.Name] += stack.Count
	}
	return found
}

// place returns the coordinates of a block so far above the chest, as a command takes them.
func (t treasure) place(above int32) string { return fmt.Sprint(t.at.X, t.at.Y+above, t.at.Z) }

// visit returns a player who stands on the chest.
func (t treasure) visit(r *rig, name string) *client.Client {
	c := r.join(client.Config{Name: name})
	t.bring(r, name)
	return c
}

func (t treasure) bring(r *rig, name string) {
	r.run("fill " + t.place(1) + " " + t.place(2) + " air")
	r.run(fmt.Sprintf("tp %s %.1f %d %.1f", name, float64(t.at.X)+0.5, t.at.Y+1, float64(t.at.Z)+0.5))
	r.pass(time.Second)
}

// wantInChest opens a chest, and checks what it shows.
func (r *rig) wantInChest(when string, c *client.Client, chest terrain.BlockPos, want map[string]int) {
	r.Helper()
	r.check(operate(c, chest))
	r.pass(0)
	shown := map[string]int{}
	for _, stack := range c.Game().Chest {
		if stack.Count > 0 {
			shown[stack.Item] += int(stack.Count)
		}
	}
	if !maps.Equal(shown, want) {
		r.Errorf("%s, the chest shows %v; want %v", when, shown, want)
	}
}

func TestLandmarksChestIsSharedOutOnceAndStaysEmpty(t *testing.T) {
	simulate(t, recorded(t, withLandmarks), func(r *rig) {
		chest := findTreasure(r)
		a, b := chest.visit(r, "a"), chest.visit(r, "b")
		r.wantInChest("at first", a, chest.at, chest.items)
		r.wantInChest("to a second player", b, chest.at, chest.items)
		for i, stack := range a.Game().Chest {
			if stack.Count > 0 { // both snatch at it, and one is refused
				slot := game.FirstChestSlot + game.Slot(i)
				b.Move(slot, game.Across, int(stack.Count), func(error) {})
				_ = moveStack(a, slot, game.Across, int(stack.Count))
			}
		}
		r.pass(time.Second)
		if items := r.saved().items; !maps.Equal(items, chest.items) {
			t.Errorf("the players have %v; want %v", items, chest.items)
		}
		r.contains(r.run("audit a")+r.run("audit b"), `"what":"took"`)
		r.replay()

		r.restart()
		a = chest.visit(r, "a")
		r.wantInChest("after a restart", a, chest.at, nil)
		r.run("setblock "+chest.place(0)+" stone", "setblock "+chest.place(0)+" chest")
		r.wantInChest("made anew", a, chest.at, nil)

		r.run("rollback :console 1h", "rollback a 1h", "rollback b 1h")
		r.restart()
		r.wantInChest("after the rollbacks", chest.visit(r, "a"), chest.at, chest.items)
		if items := r.saved().items; !maps.Equal(items, chest.items) {
			t.Errorf("after the rollbacks there are %v; want %v", items, chest.items)
		}
	})
}

func TestLandmarksChestSpillsOnceEvenIfTheFirstDigIsNotSaved(t *testing.T) {
	simulate(t, withLandmarks, func(r *rig) {
		chest := findTreasure(r)
		a := chest.visit(r, "a")
		r.disk.full.Store(true)
		r.refused(edit(a, chest.at, "air"), "the disk is full")
		r.disk.full.Store(false)
		r.pass(time.Second)
		r.check(edit(a, chest.at, "air"))
		r.restart()

		r.run("setblock " + chest.place(0) + " chest")
		r.wantInChest("made anew", chest.visit(r, "a"), chest.at, nil)
		chest.items["chest"]++
		if items := r.saved().items; !maps.Equal(items, chest.items) {
			t.Errorf("there are %v; want %v", items, chest.items)
		}
	})
}

func TestUntouchedChestOfALandmarkIsCopiedAndComesBackWithAnUndo(t *testing.T) {
	simulate(t, withLandmarks, func(r *rig) {
		chest := findTreasure(r)
		r.run("mode a creative", "grant a fill")
		a := r.chatter(client.Config{Name: "a"})
		chest.bring(r, "a")
		box := chest.place(0) + " " + chest.place(0)
		r.run("clone " + box + " " + chest.place(-1))
		r.pass(time.Second)
		r.wantInChest("in a copy", a.Client, chest.at.Offset(0, -1, 0), chest.items)

		a.does("/fill "+box+" stone", "/fill "+box+" chest")
		r.wantInChest("made anew", a.Client, chest.at, nil)
		a.does("/undo", "/undo")
		r.wantInChest("after two undos", a.Client, chest.at, chest.items)
	})
}

func TestLocateGivesTheNearestLandmarkOrSaysWhyNot(t *testing.T) {
	simulate(t, withLandmarks, func(r *rig) {
		for _, kind := range append(landmark.Kinds(), "") {
			mark, _ := secondHills().Landmarks().Nearest(kind, -700, 300, 16_000)
			typed := cmp.Or(kind, "ANY")
			r.expect("locate "+typed+" -700 300", fmt.Sprint(mark.Entrance.X, mark.Entrance.Y, mark.Entrance.Z))
		}
		for _, kind := range slices.Concat(landmark.Kinds(), []string{"sea", "forest"}) {
			place, err := r.Execute(fmt.Sprint("locate ", kind, " ", -terrain.Edge, terrain.Edge))
			if err == nil {
				r.run("getblock " + place) // which refuses one that is outside the world
			}
		}
		r.fails("locate vilage 0 0", `did you mean "village"? The kinds are: any, `)
		r.fails("locate any", "only a player has a place")

		a := r.chatter(client.Config{Name: "a", Prose: true})
		r.contains(strings.Join(a.Locatable(), " "), "any ", " village")
		r.refused(say(a.Client, "/locate any"), "teleport privilege")
		var x, y, z int
		_, err := fmt.Sscan(r.run("grant a teleport", "locate village 0 0"), &x, &y, &z)
		r.check(err)
		r.run(fmt.Sprint("tp a ", x-30, y+500, z+40))
		r.contains(a.does("/locate village"), fmt.Sprintf("village is at %d %d %d, 50 m to the north-east.", x, y, z))
	})
	for _, recipe := range []terrain.Recipe{{Generator: "flat"}, {Version: 1}} {
		simulate(t, server.Config{Recipe: recipe}, func(r *rig) { r.fails("locate any 0 0", "has no landmarks") })
	}
}
