package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// filler joins ada, who may fill.
func (r *rig) filler() *client.Client {
	r.Helper()
	r.run("grant ada fill")
	return r.join(client.Config{Name: "ada"})
}

// has checks the saved block at a place, with its state.
func (r *rig) has(place terrain.BlockPos, want string) {
	r.Helper()
	r.expect(fmt.Sprint("getstate ", place.X, place.Y, place.Z), want)
}

func (r *rig) says(c *client.Client, commands ...string) {
	r.Helper()
	for _, command := range commands {
		r.check(say(c, "/"+command))
	}
}

func TestGetstateAnswersWhatSetblockTakes(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		for _, state := range []string{"air", "brick", "stairs:west,upper", "fence:to_east,to_west", "log:z"} {
			r.run("fill 0 0 5 0 0 5 " + state)
			r.expect("getstate 0 0 5", state)
		}
		r.expect("getblock 0 0 5", "log")
	})
}

func TestReplaceTakesEveryStateOfABareNameAndKeepsThePose(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("setblock 0 0 5 stairs:east", "setblock 2 0 5 stairs:west,upper", "setblock 4 0 5 brick")
		r.expect("replace 0 0 5 4 0 5 stairs:south brick", "0")
		r.expect("replace 0 0 5 4 0 5 stairs brick_stairs", "2")
		r.has(at(0, 0, 5), "brick_stairs:east")
		r.has(at(2, 0, 5), "brick_stairs:west,upper")
		r.expect("replace 2 0 5 4 0 5 brick_stairs slab", "1")
		r.has(at(2, 0, 5), "slab:upper")
		r.expect("replace 0 0 5 4 0 5 brick_stairs:east stairs:south", "1")
		r.has(at(0, 0, 5), "stairs:south")
		r.has(at(4, 0, 5), "brick")
		r.fails("replace 0 0 0 300 300 300 air brick", "more than the limit")
		r.fails("replace 0 0 0 1 1 1 brik air", `did you mean "brick"`)
	})
}

func TestHollowLeavesASkinAroundWhatIsSolid(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("fill -5 27 -5 4 36 4 brick") // across eight cells
		r.expect("hollow -9 20 -9 9 40 9", "512")
		r.has(at(-5, 31, 0), "brick")
		r.has(at(-4, 28, 3), "air")
		r.expect("hollow -9 20 -9 9 40 9", "0")
		r.expect("hollow 10 -9 10 14 -5 14", "27") // in the ground, the box's faces are the skin
	})
}

func TestFilledFencesAndStairsJoinEachOtherAndTheirNeighbours(t *testing.T) {
	// Nobody is near, so no cell is loaded, and the row crosses from one cell into the next.
	simulate(t, server.Config{}, func(r *rig) {
		r.run("fill 29 0 900 29 0 900 fence", "fill 30 0 900 33 0 900 fence")
		r.has(at(29, 0, 900), "fence:to_east")
		r.has(at(31, 0, 900), "fence:to_east,to_west")
		r.has(at(32, 0, 900), "fence:to_east,to_west")
		r.run("fill 32 0 900 32 0 900 air")
		r.has(at(31, 0, 900), "fence:to_west")
		r.has(at(33, 0, 900), "fence")
		r.run("replace 29 0 900 30 0 900 fence pane")
		r.has(at(30, 0, 900), "pane:to_west")
		r.has(at(31, 0, 900), "fence")

		r.run("fill 0 0 900 3 0 900 stairs:north", "fill 3 0 901 3 0 903 stairs:east")
		r.has(at(3, 0, 900), "stairs:inner_right")
		r.run("fill 0 5 900 2 5 900 fence:to_north")
		r.has(at(1, 5, 900), "fence:to_north")
	})
}

func TestToolsObeyProtectionAndTheBorderAndLeaveAForeignFenceAlone(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada, guest := r.filler(), r.join(client.Config{Name: "guest"})
		r.run("fill 900 0 0 900 0 0 fence", "protect bob 900 -9 -9 920 9 9", "border 1000")
		for _, command := range []string{
			"fill 890 0 0 900 0 0 brick", "replace 890 0 0 900 0 0 air brick", "hollow 890 -5 0 905 -1 5",
			"clone 0 -3 0 3 -1 3 899 0 0",
		} {
			r.refused(say(ada, "/"+command), "only bob may edit it")
			r.refused(say(guest, "/"+command), "the fill privilege")
		}
		r.refused(say(ada, "/clone 0 -3 0 3 -1 3 0 0 999"), "border")
		r.says(ada, "fill 897 0 0 899 0 0 fence")
		r.has(at(899, 0, 0), "fence:to_east,to_west")
		r.has(at(900, 0, 0), "fence")
	})
}

func TestOneUndoGoesThroughHandAndBulkEditsInOrderAndReplays(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		ada := r.filler()
		r.check(edit(ada, at(2, 0, 0), "wool"))
		r.says(ada, "fill 2 0 0 500 3 3 brick")
		r.check(edit(ada, at(2, 0, -1), "glass"))
		// All of these are sent before the first is answered.
		filled := ask(ada, "/fill 400 0 0 400 9 0 lamp")
		for range 3 {
			ada.Undo(nil)
		}
		r.check(<-filled)
		r.pass(time.Second)
		for place, want := range map[terrain.BlockPos]string{
			at(400, 5, 0): "air", at(400, 0, 0): "air", at(2, 0, -1): "air", at(2, 0, 0): "wool",
		} {
			r.has(place, want)
		}
		r.says(ada, "undo")
		r.has(at(2, 0, 0), "air")
		r.refused(wait(ada.Undo), "nothing to undo")
		for range 4 {
			r.check(wait(ada.Redo))
		}
		r.refused(say(ada, "/redo"), "nothing to redo")
		r.has(at(2, 0, 0), "brick")
		r.has(at(400, 5, 0), "lamp")
		r.fails("undo", "only a player")
		r.replay()
	})
}

func TestUndoOfAFillSparesWhatOthersHaveDoneSince(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada, bob := r.filler(), r.join(client.Config{Name: "bob"})
		r.says(ada, "fill 2 0 0 2 0 2 chest", "fill -2 0 0 -2 0 1 fence")
		r.check(edit(bob, at(2, 0, 0), "air"))
		r.check(edit(bob, at(2, 0, 0), "wool"))
		r.putIn(bob, at(2, 0, 1), "coal")
		r.run("fill -2 0 2 -2 0 2 fence") // which changes the pose of one of hers
		r.check(wait(ada.Undo))
		r.has(at(-2, 0, 1), "air")
		r.has(at(-2, 0, 2), "fence")
		r.check(wait(ada.Undo))
		r.has(at(2, 0, 0), "wool")
		r.has(at(2, 0, 2), "air")
		r.stores(bob, at(2, 0, 1), "coal")

		r.says(ada, "fill 9 0 0 9 0 0 brick", "fill 8 0 0 8 0 0 brick")
		r.run("setblock 8 0 0 glass")
		r.refused(wait(ada.Undo), "changed since")
		r.run("protect bob 9 0 0 9 0 0")
		r.refused(wait(ada.Undo), "only bob may edit it")
		r.run("unprotect 9 0 0 9 0 0", "revoke ada fill")
		r.refused(wait(ada.Undo), "the fill privilege")
		r.run("grant ada fill")
		r.check(wait(ada.Undo))
		r.has(at(9, 0, 0), "air")
	})
}

func TestUndoTakesBackWhatHasOnlyBeenOpenedSince(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada := r.filler()
		r.says(ada, "fill 2 0 0 2 0 0 gate")
		r.run("fill 2 0 0 2 0 0 gate:open")
		r.check(wait(ada.Undo))
		r.has(at(2, 0, 0), "air")
	})
}

func TestUndoOfAFillBringsBackAChestsContentsAndTakesBackItsFlood(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		ada := r.filler()
		r.run("setblock 2 0 0 chest")
		r.putIn(ada, at(2, 0, 0), "coal")
		r.says(ada, "fill 2 0 0 3 0 0 brick", "undo", "redo", "undo")
		r.stores(ada, at(2, 0, 0), "coal")

		r.says(ada, "fill 10 3 10 11 3 11 sand", "fill -10 0 -10 -10 0 -10 water")
		r.pass(10 * time.Second)
		r.has(at(10, 0, 10), "sand")
		r.expect("getblock -13 0 -10", "water")
		r.says(ada, "undo", "undo")
		r.has(at(-13, 0, -10), "air")
		r.pass(10 * time.Second)
		r.has(at(10, 0, 10), "air")
		r.has(at(10, 3, 10), "air")
	})
}

func TestFillerInSurvivalCanUndoAFillAndGetAWand(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		ada := r.filler()
		r.says(ada, "fill 2 0 0 3 0 0 brick", "wand")
		r.refused(say(ada, "/wand"), "already")
		if state := ada.Game(); state.InHand().Tool != game.Wand {
			t.Errorf("she holds %q", state.InHand().Name)
		}
		r.check(wait(ada.Undo))
		r.has(at(2, 0, 0), "air")
	})
}

// takeOut has a player take all that is in a chest's first slot.
func (r *rig) takeOut(c *client.Client, chest terrain.BlockPos) {
	r.Helper()
	r.check(operate(c, chest))
	r.check(wait(func(done func(error)) { c.Move(game.FirstChestSlot, game.HotbarSlots, 1, done) }))
	r.check(wait(c.CloseChest))
}

func TestNoToolMakesAChestsContentsTwiceInSurvival(t *testing.T) {
	chest, beside := at(2, 0, 0), at(-2, 0, 0)
	const bury = "fill 2 0 0 2 0 0 brick"
	for name, try := range map[string]func(r *rig, ada *client.Client){
		"cloning": func(r *rig, ada *client.Client) {
			r.says(ada, "clone 2 0 0 2 0 0 -2 0 0")
			r.takeOut(ada, chest)
		},
		"pasting it back": func(r *rig, ada *client.Client) {
			copied := r.copies(ada, chest, chest)
			r.takeOut(ada, chest)
			r.check(paste(ada, copied, chest, false))
		},
		"burying it twice": func(r *rig, ada *client.Client) {
			r.says(ada, bury, "undo")
			r.takeOut(ada, chest)
			r.says(ada, "redo", "undo")
		},
		"emptying it twice": func(r *rig, ada *client.Client) {
			r.says(ada, "clone -2 0 0 -2 0 0 2 0 0", "undo")
			r.takeOut(ada, chest)
			r.refused(wait(ada.Redo), "changed since")
			r.refused(wait(ada.Undo), "nothing to undo")
		},
		"undoing what was rolled back": func(r *rig, ada *client.Client) {
			r.says(ada, bury)
			r.run("rollback ada 1m")
			r.takeOut(ada, chest)
			r.run(bury)
			r.refused(wait(ada.Undo), "nothing to undo")
			r.run("setblock 2 0 0 chest")
		},
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, recorded(t, server.Config{}), func(r *rig) {
				ada, bob := r.filler(), r.join(client.Config{Name: "bob"})
				r.run("mode ada survival", "setblock 2 0 0 chest", "setblock -2 0 0 chest")
				r.putIn(bob, chest, "coal")
				try(r, ada)
				r.stores(ada, chest, "")
				r.stores(ada, beside, "")
				if coal := carried(ada, "coal"); coal != 1 {
					t.Errorf("she has %d coal", coal)
				}
				r.replay()
			})
		})
	}
}

func TestSphereReachesBeyondTheCellsThatItsPlayerHoldsAndIsUndoneFromAnywhere(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		ada := r.join(client.Config{Name: "ada"})
		sphere := func(centre terrain.BlockPos) error {
			return wait(func(done func(error)) { ada.Sphere(centre, 8, "brick", done) })
		}
		r.refused(sphere(at(66, 0, 0)), "the sphere tool reaches 64 m")
		r.check(sphere(at(62, 0, 0)))
		r.has(at(70, 0, 0), "brick")
		r.run("tp ada 5000 0 0")
		r.pass(20 * time.Second)
		r.check(wait(ada.Undo))
		r.has(at(70, 0, 0), "air")
		r.replay()
	})
}

// putIn has a player put an item in a chest.
func (r *rig) putIn(c *client.Client, chest terrain.BlockPos, item string) {
	r.Helper()
	r.check(wait(func(done func(error)) { c.Conjure(0, item, done) }))
	r.check(operate(c, chest))
	r.check(wait(func(done func(error)) { c.Move(0, game.FirstChestSlot, 1, done) }))
	r.check(wait(c.CloseChest))
}

// stores checks the names of what a player finds in a chest.
func (r *rig) stores(c *client.Client, chest terrain.BlockPos, want string) {
	r.Helper()
	r.check(operate(c, chest))
	var found []string
	for _, stack := range c.Game().Chest {
		if stack.Count > 1 {
			found = append(found, fmt.Sprint(stack.Count, " ", stack.Item))
		} else if stack.Count > 0 {
			found = append(found, stack.Item)
		}
	}
	r.check(wait(c.CloseChest))
	if got := strings.Join(found, ", "); got != want {
		r.Errorf("the chest at %v holds %q; want %q", chest, got, want)
	}
}

func TestFillKeepsARailsSlopeAsSetblockDoes(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("setblock 5 0 0 rail:east")
		slope := r.run("getstate 5 0 0")
		r.run("fill 0 0 0 0 0 1 rail:east")
		r.has(at(0, 0, 0), slope)
	})
}
