package server_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var rollbackGames = flag.Int("rollbacks", 6, "how many seeded games TestRollbackGivesBackEverything plays")

// saved is what a rollback must give back, as the disk has it.
type saved struct {
	// blocks is the digest of how the blocks differ from the generated ones.
	blocks uint64
	chests map[string]string
	// items counts those in inventories, in chests and on the ground, less what is owed.
	items map[string]int
	debts int
}

func (r *rig) saved() saved {
	r.Helper()
	r.run("getblock 0 0 0") // which waits for the disk
	world, err := store.Location{Dir: r.config.World}.Read(r.Context())
	r.check(err)
	defer func() { r.check(world.Close()) }()
	data, err := world.Data("")
	r.check(err)
	s := saved{blocks: world.Info().Digest, chests: map[string]string{}, items: map[string]int{}}
	type count struct {
		Item  string
		Count int
	}
	for _, d := range data {
		var holds struct{ Slots []count }
		sign := 1
		switch kind, _, _ := strings.Cut(d.Key, "/"); kind {
		case "player":
			r.check(json.Unmarshal(d.Value, &holds))
		case "chest":
			s.chests[d.Key] = string(d.Value)
			r.check(json.Unmarshal(d.Value, &holds.Slots))
		case "drop":
			r.check(json.Unmarshal([]byte("["+string(d.Value)+"]"), &holds.Slots))
		case "debt":
			s.debts++
			sign = -1
			r.check(json.Unmarshal(d.Value, &holds.Slots))
		}
		for _, c := range holds.Slots {
			s.items[c.Item] += sign * c.Count
		}
	}
	maps.DeleteFunc(s.items, func(_ string, count int) bool { return count == 0 })
	return s
}

func (r *rig) same(when string, got, want saved) {
	r.Helper()
	if got.blocks != want.blocks {
		r.Errorf("%s, the blocks differ", when)
	}
	if !maps.Equal(got.chests, want.chests) {
		r.Errorf("%s, the chests hold %v; want %v", when, got.chests, want.chests)
	}
	if !maps.Equal(got.items, want.items) {
		r.Errorf("%s, there are %v; want %v", when, got.items, want.items)
	}
}

func operate(c *client.Client, at terrain.BlockPos) error {
	return wait(func(done func(error)) { c.Operate(at, done) })
}

func moveStack(c *client.Client, from, to game.Slot, count int) error {
	return wait(func(done func(error)) { c.Move(from, to, count, done) })
}

// stock has the player ada put some gold in a new chest.
func (r *rig) stock(ada *client.Client, chest terrain.BlockPos, gold int) {
	r.Helper()
	r.run(fmt.Sprintf("setblock %d %d %d chest", chest.X, chest.Y, chest.Z))
	r.run(fmt.Sprint("give ada gold_ingot ", gold))
	r.pass(time.Second)
	r.check(operate(ada, chest))
	for slot, stack := range ada.Game().Inventory {
		if stack.Item == "gold_ingot" {
			r.check(moveStack(ada, game.Slot(slot), game.FirstChestSlot+game.Slot(gold%7), gold))
		}
	}
}

// vandalise does one deed at random. Many are refused, which is as good.
func vandalise(c *client.Client, random *rand.Rand, chests []terrain.BlockPos) {
	pick := random.IntN
	near := at(int32(pick(7)-3), int32(pick(5)-1), int32(pick(7)-3))
	slot := func() game.Slot { return game.Slot(pick(8)) + game.FirstChestSlot*game.Slot(pick(2)) }
	switch chest := chests[pick(len(chests))]; pick(12) {
	case 0, 1, 2:
		_ = edit(c, near, []string{"sand", "water", "water", "door", "chest", "torch"}[pick(6)])
	case 3, 4, 5:
		_ = edit(c, near.Offset(0, -near.Y/2, 0), "air")
	case 6:
		_ = edit(c, chest, []string{"air", "chest"}[pick(2)])
	case 7:
		_ = operate(c, []terrain.BlockPos{near, at(0, 0, -2)}[pick(2)])
	case 8, 9:
		_ = operate(c, chest)
		for range 4 {
			_ = moveStack(c, slot(), slot(), 1+pick(9))
		}
	case 10:
		_ = wait(func(done func(error)) { c.Throw(slot(), 1+pick(9), done) })
	case 11:
		_ = wait([]func(func(error)){c.Undo, c.Undo, c.Redo}[pick(3)])
	}
}

func TestRollbackGivesBackEverything(t *testing.T) {
	for seed := range uint64(*rollbackGames) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, server.Config{Mode: game.Mode(seed % 2)}, func(r *rig) { rollBackSeededGame(r, seed) })
		})
	}
}

func rollBackSeededGame(r *rig, seed uint64) {
	r.run("fill 2 -2 -3 3 -1 -1 water", "fill -3 0 -3 -2 0 -1 dirt", "fill -3 1 -3 -2 3 -1 sand",
		"setblock -2 4 -2 torch", "setblock 0 0 -2 door")
	chests := []terrain.BlockPos{at(2, 0, 2), at(-2, 0, 2), at(0, 0, 3)}
	owner := r.join(client.Config{Name: "ada"})
	r.stock(owner, chests[0], 40)
	r.stock(owner, chests[1], 9)
	r.run("tp ada 90 0 0")
	vandal := r.join(client.Config{Name: "Vandal"})
	for _, item := range []string{"sand", "water", "door", "chest", "torch"} {
		r.run("give vandal " + item + " 9")
	}
	before := r.saved()

	random := rand.New(rand.NewPCG(seed, 1))
	for range 60 {
		vandalise(vandal, random, chests)
		r.pass(time.Duration(random.IntN(300)) * time.Millisecond)
	}
	if seed%3 == 0 { // the vandal is then away, and collects or pays on coming back
		r.restart()
	}
	if r.run("rollback vandal 1h") == "0" {
		r.Fatal("the vandal changed nothing")
	}
	if seed%3 == 0 {
		r.same("before the vandal is back", r.saved(), before)
		r.join(client.Config{Name: "Vandal"})
	}
	r.pass(10 * time.Second)
	after := r.saved()
	r.same("after the rollback", after, before)
	if after.debts > 0 {
		r.Error("something is still owed")
	}
	r.expect("rollback vandal 1h", "0")
	r.pass(2 * time.Second)
	r.same("after a second rollback", r.saved(), before)
	r.run("unrollback vandal 1h", "rollback vandal 1h")
	r.pass(5 * time.Second)
	r.same("after undoing and repeating it", r.saved(), before)
}

func TestFloodIsItsMakersAndGoesWithTheirRollback(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		vandal, other := r.join(client.Config{Name: "Vandal"}), r.join(client.Config{Name: "b"})
		r.check(edit(vandal, at(2, 0, 0), "water"))
		r.check(edit(vandal, at(3, 0, 1), "water"))
		r.pass(4 * time.Second)
		if who := r.run("who 6 0 0"); !strings.HasPrefix(who, "vandal changed air to water:") {
			r.Errorf("who gave %q", who)
		}
		r.check(edit(other, at(-2, -1, 0), "air")) // the flood runs into this hole because of b
		r.pass(2 * time.Second)
		r.expect("getblock -2 -1 0", "water")
		r.run("rollback vandal 1h")
		r.pass(4 * time.Second)
		for _, place := range []string{"2 0 0", "3 0 0", "6 0 0", "-2 -1 0"} {
			r.expect("getblock "+place, "air")
		}
	})
}

func TestChestsContentsGoAndComeWithItByEveryWayOfChangingIt(t *testing.T) {
	ways := map[string]string{"setblock 2 0 2 brick": "console", "fill 0 0 1 40 3 4 air": "console", "": "b"}
	for command, author := range ways {
		simulate(t, server.Config{}, func(r *rig) {
			r.stock(r.join(client.Config{Name: "ada"}), at(2, 0, 2), 30)
			r.restart()
			r.pass(time.Minute)
			before := r.saved()
			if command == "" {
				r.check(edit(r.join(client.Config{Name: "b"}), at(2, 0, 2), "air"))
			} else {
				r.run(command)
			}
			if chests := r.saved().chests; len(chests) != 0 {
				r.Errorf("%q left %v", command, chests)
			}
			r.run("rollback " + author + " 30s")
			r.same(command, r.saved(), before)
			ada := r.join(client.Config{Name: "ada"})
			r.check(operate(ada, at(2, 0, 2)))
			if chest := ada.Game().Chest; game.Count(chest[:], "gold_ingot") != 30 {
				r.Errorf("after %q it opens with %v", command, chest)
			}
		})
	}
}

func TestTheftIsReturnedBesideWhatOthersHaveDoneAndIsOwedUntilItIsPaid(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		ada, thief, chest := r.join(client.Config{Name: "ada"}), r.join(client.Config{Name: "b"}), at(2, 0, 2)
		r.stock(ada, chest, 28)
		r.check(operate(thief, chest))
		r.check(moveStack(thief, game.FirstChestSlot, 0, 20))
		r.run("give ada coal 5")
		r.check(moveStack(ada, 0, game.Across, 5))
		r.check(wait(func(done func(error)) { thief.Throw(0, 8, done) }))
		r.pass(3 * time.Second)
		r.run("tp ada 0.5 0 -2")
		r.pass(2 * time.Second) // ada has picked up what was thrown
		before := r.saved()
		r.run("rollback b 1h")
		r.pass(2 * time.Second)
		after, has, inChest := r.saved(), thief.Game().Inventory, ada.Game().Chest
		gold, coal := game.Count(inChest[:], "gold_ingot"), game.Count(inChest[:], "coal")
		if gold != 28 || coal != 5 || has != (game.Inventory{}) {
			r.Errorf("the chest holds %v, and the thief %v", inChest, has)
		}
		if !maps.Equal(after.items, before.items) || after.debts != 1 {
			r.Errorf("there were %v, and are %v with %d debts", before.items, after.items, after.debts)
		}
		r.run("give b gold_ingot 10")
		r.pass(2 * time.Second)
		if has := thief.Game().Inventory; game.Count(has[:], "gold_ingot") != 2 || r.saved().debts != 0 {
			r.Errorf("given 10 while owing 8, the thief has %v", has)
		}
	})
}

func TestRollbackHoldsUpOnlyItsOwnCells(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		r.run("setblock 4000 0 4000 brick", "setblock -4000 0 -4000 brick")
		r.restart()
		a := r.join(client.Config{Name: "a"})
		r.disk.readDelay.Store(int64(5 * time.Second))
		done := make(chan string, 1)
		go func() { done <- r.run("rollback console 1h") }()
		r.pass(time.Second)
		r.check(edit(a, at(2, 0, 2), "brick"))
		if len(done) > 0 {
			r.Fatal("the rollback was not slow enough to test")
		}
		if blocks := <-done; blocks != "2" {
			r.Errorf("it restored %s blocks", blocks)
		}
	})
}

func TestRatesFollowTheAccountAndTheSizeOfTheDeed(t *testing.T) {
	simulate(t, server.Config{}, func(r *rig) {
		a := r.join(client.Config{Name: "a"})
		for say(a, "again") == nil {
			continue
		}
		a, err := r.try(client.Config{Name: "A", Key: keyOf("a")})
		r.check(err)
		r.refused(say(a, "again"), "too fast")

		r.pass(time.Second)
		r.check(wait(func(done func(error)) { a.Sphere(at(0, 4, 4), game.MaxSphere, "glass", done) }))
		began := time.Now()
		const presses, blocks = 400, 1700
		for range presses / 2 {
			r.check(wait(a.Undo))
			r.check(wait(a.Redo))
		}
		// The first 500,000 blocks are the burst, and the rest come at 60,000 a second.
		if took := time.Since(began); took < (presses*blocks-500_000)*time.Second/60_000 {
			r.Errorf("%d presses took only %v of simulated time", presses, took)
		}
	})
}

func TestSummonedCreatureIsSeenByItsIDAndIsThereAfterARestart(t *testing.T) {
	simulate(t, recorded(t, server.Config{}), func(r *rig) {
		r.fails("summon shep 0 0 0", "scorpion, sheep, spider")
		r.fails("summon sheep 0 2e9 0", "outside the world")
		sheep := func(c *client.Client) (ids []string) {
			r.pass(2 * time.Second)
			for _, e := range c.Entities(nil) {
				if e.Kind == protocol.Sheep {
					ids = append(ids, fmt.Sprint(e.ID))
				}
			}
			return ids
		}
		id := r.run("summon Sheep 3.5 0 0.5")
		a := r.join(client.Config{Name: "a"})
		r.refused(say(a, "/summon pig 0 0 0"), "admin privilege")
		if ids := sheep(a); len(ids) != 1 || ids[0] != id {
			r.Errorf("summon gave %s, and the player sees %v", id, ids)
		}
		r.restart()
		if ids := sheep(r.join(client.Config{Name: "a"})); len(ids) != 1 {
			r.Errorf("after a restart the player sees %v", ids)
		}
		r.replay()
	})
}

func TestStopKeepsABreathAndWhatIsMoving(t *testing.T) {
	simulate(t, server.Config{Mode: game.Survival}, func(r *rig) {
		r.run("fill 9 -5 -1 11 -2 1 water")
		a := r.join(client.Config{Name: "a"})
		r.run("tp a 10.5 -5 0.5")
		r.pass(8 * time.Second)
		r.run("setblock 100 25 0 sand")
		r.pass(time.Second)
		air := a.Game().Air
		r.restart()
		if now := r.join(client.Config{Name: "a"}).Game().Air; now > air {
			r.Errorf("it stopped with %d s of air, and has %d", air, now)
		}
		r.pass(4 * time.Second)
		r.expect("getblock 100 0 0", "sand")
	})
}
