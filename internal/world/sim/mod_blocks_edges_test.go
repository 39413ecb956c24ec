package sim

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/manifest"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/internal/world/schedule"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestModThatLoadsCanHaveAnotherKeepThingsWithBlocks(t *testing.T) {
	sources := hookSources(`
		t.add_block{name = "clock", slots = 1, on_timer = function(x, y, z) print(t.block_data(x, y, z)) end}
		t.export{build = function()
			t.set_block_timer(3, 0, 0, 1)
			t.set_block(2, 0, 0, "clock")
			t.set_block_data(2, 0, 0, "wound up")
			return t.set_block_timer(2, 0, 0, 1), t.block_timer(2, 0, 0), t.get_slots(2, 0, 0)
		end}`, `print(t.use("m0").build())`)
	sources[1].Manifest.Dependencies = []manifest.Dependency{{Name: "m0"}}
	r := openHookRig(t, Config{Mode: game.Creative, Mods: sources}, newDisk(BuiltIn))
	r.ticks(30)
	r.printed("true 1 nil", "wound up")
}

func TestModThatStopsWhileItIsAskedAboutASlotRefusesTheMove(t *testing.T) {
	r := newHookRig(t, game.Survival, `
		local hoard = {}
		t.add_block{name = "bin", slots = 2,
			can_put = function(_, x, y, z, slot)
				if slot == 1 then hoard[#hoard + 1] = ("x"):rep(100000) end
				return false
			end,
			on_use = function(player, x, y, z) t.show_form(player, {fields = {{slots = {x, y, z}}}}) end}`)
	r.set(2, 0, 0, "bin")
	r.do(Give{r.p.ID, "coal", 3})
	r.want(r.click(2, 0), "")
	r.ticks(2)
	for r.ModStatuses()[0].Fault == "" {
		if r.shift(r.p, 0, game.Across) == "" || r.tick > 1000 {
			t.Fatal("the mod neither refuses nor stops")
		}
		r.ticks(1)
	}
	if r.p.Player.chest != nil || carried(r.p, "coal") != 3 {
		t.Errorf("the player has %d coal, or the slots are still open", carried(r.p, "coal"))
	}
}

func TestCallThatCountsAChestAndRemovesItCannotShareItsItemsWithAPlayer(t *testing.T) {
	for _, patience := range []int{0, modPatience + 1} {
		r := newHookRig(t, game.Survival, `
			command("stock", function() return t.add_to_slots(2, 0, 0, "coal", 10) end)
			command("pack", function()
				t.give("p", "coal", t.count_in_slots(2, 0, 0, "coal"))
				t.set_block(2, 0, 0, "air")
			end)`)
		r.set(2, 0, 0, "chest")
		r.answers("stock", "true")
		r.want(r.click(2, 0), "")
		r.do(ModCommand{Ticket: 1, Name: "pack"})
		r.turn()
		r.do(Act{r.p.ID, protocol.Act{Deed: protocol.MoveStack, From: game.FirstChestSlot, To: 5, Number: 64}})
		r.slow = true
		r.ticks(patience)
		r.slow = false
		r.ticks(2)
		if carried(r.p, "coal") != 10 {
			t.Errorf("after %d ticks the player has %d coal", patience, carried(r.p, "coal"))
		}
	}
}

func TestDeedThatWasNotSavedEarnsNothingFromItsCallback(t *testing.T) {
	deeds := map[string]func(hookRig) Command{
		"dig": func(r hookRig) Command {
			return Edit{By: r.p.ID, Edit: protocol.Edit{At: at(2, 0, 0), Block: "air"}}
		},
		"place": func(r hookRig) Command {
			return Edit{By: r.p.ID, Edit: protocol.Edit{At: at(2, 1, 0), Block: "pot"}}
		},
		"eat": func(r hookRig) Command { return Act{r.p.ID, protocol.Act{Deed: protocol.Eat}} },
		"kill": func(r hookRig) Command {
			return Act{r.p.ID, protocol.Act{Deed: protocol.Strike, Target: r.NewestID()}}
		},
	}
	for name, deed := range deeds {
		for _, failure := range []string{"never", "before the call", "after the call"} {
			r := newHookRig(t, game.Creative, `
				local function pay() t.give("p", "gold_ingot") end
				t.add_block{name = "pot", on_dig = pay, on_place = pay}
				t.add_item{name = "berry", food = 1, on_eat = pay}
				t.add_creature{name = "moth", health = 1, aims = {}, on_death = pay}`)
			r.set(2, 0, 0, "pot")
			r.want(r.deed(r.p, protocol.Act{Deed: protocol.Conjure, Item: "berry"}), "")
			r.do(Summon{"moth", protocol.Standing(at(0, 0, 2))})
			r.ticks(10)
			r.do(deed(r))
			if failure == "after the call" {
				r.turn()
			}
			if failure != "never" {
				r.failToSave()
			}
			r.ticks(2)
			if paid := carried(r.p, "gold_ingot") > 0; paid != (failure == "never") {
				t.Errorf("when the write of a %s fails %s, whether it is paid for is %v", name, failure, paid)
			}
		}
	}
}

func TestFormAndCreatureAnswerOnlyOnceTheirCallIsSaved(t *testing.T) {
	for _, failure := range []string{"", "the disk is full"} {
		r := newHookRig(t, game.Survival, `
			local function pay() t.give("p", "coal") end
			t.add_creature{name = "trader", aims = {}, on_use = pay}
			command("shop", function() return t.show_form("p", {fields = {{button = "buy"}}}, pay) end)`)
		r.do(Summon{"trader", protocol.Standing(at(0, 0, 2))})
		r.answers("shop", "true")
		r.log = nil
		r.do(Act{r.p.ID, protocol.Act{ID: 1, Deed: protocol.Tend, Target: r.NewestID()}})
		r.do(AnswerForm{r.p.ID, protocol.FormAnswer{ID: 2, Form: 1, Button: "buy"}})
		r.catchUp()
		if failure != "" {
			r.failToSave()
		}
		r.ticks(2)
		var confirmed protocol.RequestID
		for _, e := range r.log {
			if e.Kind == Confirmed && e.Record.By == r.p && e.Reason == failure {
				confirmed += e.Record.Request
			}
		}
		if early := r.count(Done) + r.count(Refused); early > 0 || confirmed != 1+2 {
			t.Errorf("%d answers did not wait for the disk, and those that did add up to %d", early, confirmed)
		}
	}
}

func TestBlockThatWouldLoseItsItemsOrItsGuardIsRefused(t *testing.T) {
	for _, fields := range []string{
		`slots = 1, replaceable = true`, `slots = 1, shape = "vine"`, `slots = 1, shape = "tall_plant"`,
		`slots = 1, shape = "door"`, `can_dig = print, replaceable = true`,
	} {
		r := newRig(t, Config{Mods: hookSources(`t.add_block{name = "bin", ` + fields + `}`)})
		if fault := r.ModStatuses()[0].Fault; !strings.Contains(fault, "cannot") {
			t.Errorf("with %s, the fault is %q", fields, fault)
		}
	}
}

func TestSlotsOfAModThatIsAwayStayShut(t *testing.T) {
	r := newHookRig(t, game.Survival, `t.add_block{name = "safe", slots = 1, can_take = function() return false end}`,
		`command("stock", function() return t.add_to_slots(2, 0, 0, "coal", 10) end)
		command("peek", function() return t.show_form("p", {fields = {{slots = {2, 0, 0}}}}) end)`)
	r.set(2, 0, 0, "safe")
	r.answers("stock", "true")
	r.want(r.click(2, 0), "")
	for _, step := range []ModStep{DrainMods, RetireMods, HaltMods} {
		r.do(ChangeMods{step})
		r.catchUp()
	}
	r.do(SwapMods{Mods: r.config.Mods[1:], Since: r.ModTime()})
	r.want(r.shift(r.p, game.FirstChestSlot, game.Across), "nothing in that slot")
	r.answers("peek", "true")
	r.want(r.shift(r.p, game.FirstChestSlot, game.Across), "nothing in that slot")
}

func TestSlotsAreKnownHoweverAScriptNamesTheFunction(t *testing.T) {
	r := newHookRig(t, game.Survival,
		`command("count", function() return t["count_in_s" .. "lots"](2, 0, 0, "coal") end)`)
	r.set(2, 0, 0, "chest")
	r.reopen(r.config.Mods).answers("count", "0")
}

func TestTimerAndTheTickOfItsShapeBothRun(t *testing.T) {
	for _, seconds := range []float64{0.25, 4} { // sooner and later than the button springs back
		r := newHookRig(t, game.Creative, fmt.Sprintf(
			`t.add_block{name = "fuse", shape = "button", timer = %g, on_timer = function() print("rung") end}`,
			seconds))
		r.set(2, 0, 0, "fuse:floor")
		r.want(r.click(2, 0), "")
		r = r.reopen(r.config.Mods)
		r.ticks(100)
		r.printed("rung")
		r.has(2, 0, 0, "fuse")
	}
}

func TestModThatHasAllItsTimersLeavesOthersTheirs(t *testing.T) {
	const script = `t.add_block{name = "clock%d", on_timer = print}
		command("start%[1]d", function()
			t.set_block(2, %[1]d, 0, "clock%[1]d")
			return (pcall(t.set_block_timer, 2, %[1]d, 0, 60))
		end)`
	r := newHookRig(t, game.Creative, fmt.Sprintf(script, 0), fmt.Sprintf(script, 1))
	for i := range int32(mods.MaxBlockTimers) { // out of any player's sight
		timer := schedule.Timer{Period: 1, Mod: "m0"}
		r.schedule.Add(&scheduledTick{At: at(2048+i%512*2, 5, i/512*2), Due: protocol.DayTicks, Timer: timer})
	}
	r.answers("start0", "false")
	r.answers("start1", "true")
	if timers := r.reopen(r.config.Mods).schedule.Timers("m1"); timers != 1 {
		t.Errorf("after a restart the mod has %d timers", timers)
	}
}

func TestTimerDoesNotPassToABlockThatABulkEditPutsThere(t *testing.T) {
	r := newHookRig(t, game.Creative, `
		t.add_block{name = "seed", timer = 1, on_timer = print}
		t.add_block{name = "bomb", on_timer = print}
		command("left", function() return t.block_timer(2, 0, 0) end)`)
	r.set(2, 0, 0, "seed")
	r.ticks(1)
	r.disk.blocks[at(2, 0, 0)], _ = r.catalogue.BlockNamed("bomb")
	r = r.reopen(r.config.Mods)
	r.answers("left", "nil")
	r.ticks(30)
	r.printed()
	if timers := r.schedule.Timers("m0"); timers > 0 {
		t.Errorf("the mod still has %d timers", timers)
	}
}

// clearingOfMemos gives some blocks a memo each, and returns the box of those and a bulk edit that drops them all.
func clearingOfMemos(r hookRig, count int32) (terrain.Box, Bulk) {
	var bulk Bulk
	for i := range count {
		place := at(1+i%64, -1-i/64/64, i/64%64)
		key := contents.MemoKey("m0", place)
		r.upkeep.memos.read(Datum{key, contents.EncodeMemo(contents.Memo{Block: "grass", Value: []byte("x")})})
		bulk.Data = append(bulk.Data, PlacedDatum{place, Datum{Key: key}})
	}
	return terrain.BoxOf(at(1, -64, 0), at(64, -1, 63)), bulk
}

func TestBulkEditOfMuchDataShowsItOverSlicesAndKeepsItsPlacesUntilThen(t *testing.T) {
	for _, next := range []string{"tick", "pause"} {
		r := newHookRig(t, game.Creative, "")
		box, bulk := clearingOfMemos(r, 4*sliceData)
		r.do(Reserve{Box: &box})
		r.do(bulk)
		r.save(len(r.unsaved))
		r.do(Reserve{})
		if left := len(r.upkeep.memos.byPlace); left != 3*sliceData {
			t.Errorf("one command has left %d memos", left)
		}
		r.want(r.edit(r.p, 1, -1, 0, "air"), beingFilled)
		if next == "pause" {
			r.do(Pause{true})
		} else {
			r.ticks(1)
		}
		if left := len(r.upkeep.memos.byPlace); left > 0 {
			t.Errorf("a %s has left %d memos", next, left)
		}
		r.set(1, -1, 0, "air")
	}
}

// BenchmarkBulkEditOfMemos measures the commands that take in a fill over all the memos that a mod may have.
func BenchmarkBulkEditOfMemos(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		r := newHookRig(b, game.Creative, "")
		_, bulk := clearingOfMemos(r, 1<<18)
		runtime.GC()
		b.StartTimer()
		r.Apply(bulk)
		r.Apply(Saved{r.revision})
	}
}
