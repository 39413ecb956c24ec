package sim

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// hookRig is a world with one player, p, and mods whose scripts each have these helpers.
type hookRig struct {
	*rig
	p *Entity
}

const hookHelpers = `local t = terrace
local function command(name, run) t.add_command{name = name, run = function() return tostring(run()) end} end
`

func hookSources(scripts ...string) (sources []mods.Source) {
	for i, script := range scripts {
		files := map[string]string{"init.lua": hookHelpers + script}
		sources = append(sources, mods.Source{Name: fmt.Sprint("m", i), Files: files})
	}
	return sources
}

func newHookRig(t fataler, mode game.Mode, scripts ...string) hookRig {
	return openHookRig(t, Config{Mode: mode, Mods: hookSources(scripts...)}, newDisk(BuiltIn))
}

func openHookRig(t fataler, config Config, from *disk) hookRig {
	r := open(t, config, from)
	for _, status := range r.ModStatuses() {
		r.want(status.Fault, "")
	}
	return hookRig{r, r.join(at(0, 0, 0))}
}

// reopen saves all, and starts again with some mods.
func (r hookRig) reopen(sources []mods.Source) hookRig {
	r.do(Suspend{})
	r.save(len(r.unsaved))
	return openHookRig(r.t, Config{Mode: r.config.Mode, Mods: sources}, r.disk)
}

// answers fails unless a mod's command gives a reply.
func (r hookRig) answers(command, want string) {
	r.t.Helper()
	ticket, from := uint64(len(r.log)), len(r.log)
	r.do(ModCommand{Ticket: ticket, Name: command})
	r.ticks(2)
	i := slices.IndexFunc(r.log[from:], func(e Event) bool { return e.Kind == Reported && e.Report.Ticket == ticket })
	if i < 0 {
		r.t.Fatalf("%s has no answer", command)
	}
	if got := r.log[from+i].Report.Text; got != want {
		r.t.Fatalf("%s gives %q; want %q", command, got, want)
	}
}

// printed fails unless the mods have printed just some lines since it was last called, and nothing has gone wrong.
func (r hookRig) printed(want ...string) {
	r.t.Helper()
	r.ticks(1)
	var got []string
	for _, e := range r.log {
		if e.Kind == Reported && e.Report.Ticket == 0 {
			got = append(got, e.Report.Text)
		}
	}
	r.log = []Event{{}}
	if !slices.Equal(got, want) {
		r.t.Fatalf("the mods have reported %q; want %q", got, want)
	}
}

// click has the player use a block that is level with their feet.
func (r hookRig) click(x, z int32) string {
	return r.deed(r.p, protocol.Act{Deed: protocol.Operate, At: at(x, 0, z)})
}

func (r hookRig) shift(by *Entity, from, to game.Slot) string {
	return r.deed(by, protocol.Act{Deed: protocol.MoveStack, From: from, To: to, Number: game.MaxStack})
}

// turn gives a mod one turn, in which it makes calls or applies their effects, but not both.
func (r hookRig) turn() {
	i := slices.IndexFunc(r.later, func(c Command) bool { return c == ModTurn{} })
	r.later = slices.Delete(r.later, i, i+1)
	r.do(ModTurn{})
}

func TestBlocksCallbacksHearOfItsWholeLife(t *testing.T) {
	r := newHookRig(t, game.Creative, `
		local keep = true
		t.add_block{name = "probe", states = {"off", "on"},
			on_add = function(...) print("add", ...) end,
			on_place = function(player, x, y, z) print("place", player) t.set_block_data(x, y, z, {n = 7}) end,
			on_use = function(player, x, y, z) t.set_state(x, y, z, "on") keep = false end,
			on_step = function(...) print("step", ...) end,
			can_dig = function() return not keep, "it is stuck" end,
			on_dig = function(player, x, y, z, data)
				print("dig", player, data.n, t.block_data(x, y, z).n, t.get_block(x, y, z))
			end}
		command("data", function() return t.block_data(2, 0, 0) end)`)
	r.want(r.edit(r.p, 2, 0, 0, "probe"), "")
	r.printed("place p", "add 2 0 0")
	r.want(r.edit(r.p, 2, 0, 0, "air"), "it is stuck")
	r.want(r.deed(r.p, protocol.Act{Deed: protocol.Sphere, At: at(2, 0, 0), Item: "air", Number: 1}), "")
	r.want(r.click(2, 0), "")
	r.has(2, 0, 0, "probe:on")
	r.do(Teleport{r.p.ID, protocol.Standing(at(2, 1, 0))})
	r.ticks(40)
	r.printed("step p 2 0 0")
	r.want(r.edit(r.p, 2, 0, 0, "air"), "")
	r.printed("dig p 7 7 air")
	r.answers("data", "nil")
}

func TestUseIsAnsweredOnceWhateverBecomesOfItsCall(t *testing.T) {
	r := newHookRig(t, game.Creative, `
		t.add_block{name = "probe", on_use = function(player, x, y, z)
			if x == 1 then t.set_block_data(x, y, z, (t.block_data(x, y, z) or 0) + 1) end
			if x == 2 then return false, "sold out" end
			if x == 3 then error("oops") end
		end}
		command("count", function() return t.block_data(1, 0, 2) end)`)
	for x := range int32(4) {
		r.set(x, 0, 2, "probe")
	}
	r.ticks(1)
	answers := func() (all []string) {
		for _, e := range r.log {
			if e.Kind == Done || e.Kind == Refused || e.Kind == Confirmed && e.Record.By != nil {
				all = append(all, e.Reason)
			}
		}
		r.log = []Event{{}}
		return all
	}
	expect := func(want ...string) {
		t.Helper()
		if got := answers(); !slices.EqualFunc(got, want, strings.Contains) {
			t.Fatalf("the answers are %q; want %q", got, want)
		}
	}
	answers()
	r.click(0, 2)
	expect("")
	r.click(2, 2)
	expect("sold out")
	r.click(3, 2)
	expect("oops")
	r.click(1, 2)
	expect()
	r.failToSave()
	r.ticks(1)
	expect("the disk is full")
	r.do(Act{r.p.ID, protocol.Act{Deed: protocol.Operate, At: at(0, 0, 2)}})
	r.do(Edit{Edit: protocol.Edit{At: at(0, 0, 2), Block: "air"}})
	r.catchUp()
	expect("the probe has gone")

	const burst = 100
	for range burst {
		r.do(Act{r.p.ID, protocol.Act{Deed: protocol.Operate, At: at(1, 0, 2)}})
	}
	if owed := r.mods.Owes(r.p.ID); owed > maxOwedUses {
		t.Errorf("one player has %d uses in the mod's queue", owed)
	}
	r.ticks(20)
	expect(make([]string, burst)...)
	r.answers("count", fmt.Sprint(burst))
}

func TestOnlyWhatIsPublicWorksInAnothersArea(t *testing.T) {
	r := newHookRig(t, game.Creative, `
		local function use(player, x) print("use", x) end
		t.add_block{name = "private", on_use = use}
		t.add_block{name = "shop", on_use = function(...) t.open_slots(...) end, public = true, slots = 1}
		t.add_block{name = "postbox", slots = 1, public_slots = true}
		t.add_item{name = "wand", on_use = use}
		t.add_item{name = "lens", on_use = use, public = true}
		t.before("use", function(player, x, y, z) return z ~= 3, "claimed" end)`)
	r.set(0, 0, 2, "private")
	r.set(1, 0, 2, "shop")
	r.set(2, 0, 2, "postbox")
	r.set(2, 0, 3, "postbox")
	r.want(r.click(1, 2), "")
	if b := r.Belongings(r.p); b.ChestSize != 1 || b.ChestOffer == 0 {
		t.Errorf("open_slots shows %d slots, as offer %d", b.ChestSize, b.ChestOffer)
	}
	r.deed(r.p, protocol.Act{Deed: protocol.CloseChest})
	r.do(protect("owner", terrain.BoxOf(at(-9, -9, 1), at(9, 9, 9))))
	r.want(r.click(0, 2), "protected")
	r.want(r.click(1, 2), "")
	if r.p.Player.chest != nil {
		t.Error("a visitor has the shop's stock open")
	}
	r.want(r.click(2, 3), "claimed")
	r.want(r.click(2, 2), "")
	r.want(r.shift(r.p, 1, game.Across), "")
	for item, refusal := range map[string]string{"wand": "protected", "lens": ""} {
		r.deed(r.p, protocol.Act{Deed: protocol.Conjure, Item: item})
		r.want(r.deed(r.p, protocol.Act{Deed: protocol.UseItem, At: at(0, 0, 2)}), refusal)
	}
	r.printed("use 0")
}

func TestItemIsUsedInTheAirAndEaten(t *testing.T) {
	r := newHookRig(t, game.Survival, `t.add_item{name = "berry", food = 1,
		on_use = function(...) print("use", ...) end, on_eat = function(...) print("eat", ...) end}`)
	r.do(Give{r.p.ID, "berry", 2})
	r.want(r.deed(r.p, protocol.Act{Deed: protocol.UseItem, Number: protocol.InTheAir}), "")
	r.want(r.deed(r.p, protocol.Act{Deed: protocol.UseItem, At: at(1, -1, 0)}), "")
	r.want(r.deed(r.p, protocol.Act{Deed: protocol.Eat}), "")
	r.printed("use p", "use p 1 -1 0", "eat p")
	if carried(r.p, "berry") != 1 {
		t.Errorf("the player has %d berries", carried(r.p, "berry"))
	}
}

func TestBlockDataIsEachModsOwnAndFollowsItsBlock(t *testing.T) {
	r := newHookRig(t, game.Creative, `
		t.set_block(900, 5, 0, "brick")
		t.set_block_data(900, 5, 0, "from loading")
		command("far", function() return t.block_data(900, 5, 0) end)
		command("write", function()
			t.set_block_data(2, -1, 0, "on grass")
			t.set_block(2, 3, 0, "sand")
			t.set_block_data(2, 3, 0, "on sand")
			return t.block_data(2, 3, 0)
		end)
		command("read", function() return ("%s, %s"):format(t.block_data(2, -1, 0), t.block_data(2, 0, 0)) end)
		command("renew", function()
			t.set_block(2, 0, 0, "air")
			t.set_block(2, 0, 0, "sand")
			t.set_block_data(2, -1, 0, "doomed")
			t.set_block(2, -1, 0, "stone")
			return t.block_data(2, 0, 0)
		end)
		command("fail", function() t.set_block_data(2, -1, 0, nil) t.set_block_data(0, 0, 0, ("x"):rep(17000)) end)`,
		`command("other", function() return t.block_data(2, -1, 0) end)`)
	r.answers("write", "on sand")
	r.answers("other", "nil")
	r.answers("fail", "the mod m0 failed: mods/m0/init.lua:21: a block's data takes at most 16 KiB; "+
		"keep the rest with terrace.set")
	r.ticks(20)
	r = r.reopen(nil).reopen(r.config.Mods)
	r.answers("far", "from loading")
	r.answers("read", "on grass, on sand")
	r.do(ModCommand{Ticket: 1, Name: "renew"})
	r.catchUp()
	r.failToSave()
	r.answers("read", "on grass, on sand")
	r.answers("renew", "nil")
	r.answers("read", "nil, nil")
	for key := range r.disk.data {
		if contents.IsMemoKey(key) && key != contents.MemoKey("m0", at(900, 5, 0)) {
			t.Errorf("the disk still has %s", key)
		}
	}
}

func TestSlotsHeedTheirRulesAndSpillEvenWhileTheModIsAway(t *testing.T) {
	r := newHookRig(t, game.Survival, `
		t.add_block{name = "bin", slots = 2, dig_seconds = 0.05,
			can_put = function(_, x, y, z, slot, item) return item == "coal" or slot == 2, "coal only" end,
			can_take = function(_, x, y, z, slot) return slot == 1, "that stays" end,
			on_slots = function(player, x, y, z)
				local slots = t.get_slots(x, y, z)
				print(player, #slots, slots[1].item, slots[1].count, slots[2].item)
			end}`,
		`command("feed", function() return t.add_to_slots(2, 0, 0, "coal", 60) end)`)
	r.set(2, 0, 0, "bin")
	r.do(Give{r.p.ID, "coal", 3})
	r.do(Give{r.p.ID, "dirt", 5})
	r.want(r.click(2, 0), "")
	r.want(r.shift(r.p, 1, game.FirstChestSlot), "coal only")
	r.want(r.shift(r.p, 1, game.FirstChestSlot+2), "no place for")
	r.want(r.shift(r.p, 1, game.Across), "")
	r.want(r.shift(r.p, 0, game.Across), "")
	r.want(r.shift(r.p, game.FirstChestSlot+1, game.Across), "that stays")
	r.want(r.deed(r.p, protocol.Act{Deed: protocol.Throw, From: game.FirstChestSlot + 1, Number: 1}), "that stays")
	r.printed("p 2 nil 0 dirt", "p 2 coal 3 dirt")
	r.answers("feed", "true")
	r.answers("feed", "false")
	r.printed("nil 2 coal 63 dirt")

	r.ticks(1)
	r.disk.blocks[at(2, 0, 0)], _ = terrain.Unknown("bin")
	r = r.reopen(nil)
	r.want(r.edit(r.p, 2, 0, 0, "air"), "")
	r.do(Teleport{r.p.ID, protocol.Standing(at(2, 0, 1))})
	r.ticks(200)
	if carried(r.p, "coal") != 63 || carried(r.p, "dirt") != 5 {
		t.Errorf("the bin has spilled %v", r.p.Player.Possessions())
	}
}

func TestPlayerAndQueuedCallNeverBothGetAChestsItems(t *testing.T) {
	for _, patience := range []int{0, modPatience + 1} {
		r := newHookRig(t, game.Survival, `
			command("stock", function() return t.add_to_slots(2, 0, 0, "coal", 10) end)
			command("left", function() return t.count_in_slots(2, 0, 0, "coal") end)
			command("pay", function() return t.take_from_slots(2, 0, 0, "coal", 6) and t.give("p", "coal", 6) end)`)
		r.set(2, 0, 0, "chest")
		r.answers("stock", "true")
		r = r.reopen(r.config.Mods)
		r.answers("left", "10") // though nobody has opened it
		r.want(r.click(2, 0), "")
		r.do(ModCommand{Ticket: 1, Name: "pay"})
		r.turn()
		r.do(Act{r.p.ID, protocol.Act{Deed: protocol.MoveStack, From: game.FirstChestSlot, To: 5, Number: 64}})
		r.slow = true
		r.ticks(patience) // for which the mod gets no turn
		r.slow = false
		r.ticks(2)
		isAbandoned := func(e Event) bool { return e.Kind == Reported && e.Report.Kind == mods.Abandoned }
		if abandoned := slices.ContainsFunc(r.log, isAbandoned); abandoned != (patience > 0) {
			t.Errorf("after %d ticks, whether the call was abandoned is %v", patience, abandoned)
		}
		r.answers("left", "0")
		if carried(r.p, "coal") != 10 {
			t.Errorf("after %d ticks the player has %d coal", patience, carried(r.p, "coal"))
		}
	}
}

func TestTimerIsKeptUntilItsCallIsSaved(t *testing.T) {
	r := newHookRig(t, game.Creative, `
		local broken = true
		t.add_block{name = "clock", states = {"off", "on"}, on_timer = function(x, y, z, elapsed)
			if broken then error("oops") end
			print(math.floor(elapsed))
		end}
		command("mend", function() broken = false end)
		command("start", function()
			t.set_block(2, 0, 0, "clock")
			return t.set_block_timer(2, 0, 0, 2) and not t.set_block_timer(2, -1, 0, 2) and t.block_timer(2, 0, 0)
		end)
		command("left", function() return t.block_timer(2, 0, 0) end)`)
	sources := r.config.Mods
	r.answers("start", "2")
	r.set(2, 0, 0, "clock:on")
	r.ticks(45)
	r.printed("mods/m0/init.lua:6: oops")

	clock := r.disk.blocks[at(2, 0, 0)]
	r.disk.blocks[at(2, 0, 0)], _ = terrain.Unknown("clock:on")
	r = r.reopen(nil)
	r.ticks(60)
	r.disk.blocks[at(2, 0, 0)] = clock
	r = r.reopen(sources)
	r.printed("mods/m0/init.lua:6: oops")
	r.answers("mend", "nil")
	r.slow = true
	for r.timerAt(at(2, 0, 0)) != nil {
		r.ticks(1)
		r.catchUp()
	}
	r.failToSave()
	r.slow = false
	r.ticks(retryTicks + 2)
	r.printed("65", "70") // the first call was not saved
	r.answers("left", "nil")
}

// fieldOfTimers sows 100 × 100 blocks that grow in a second, and has a block that feeds on its own changes.
const fieldOfTimers = `
	local grown, flips, row = 0, 0, 0
	t.add_block{name = "crop", states = {"young", "ripe"}, timer = 1,
		on_timer = function(x, y, z) grown = grown + 1 t.set_state(x, y, z, "ripe") end}
	t.add_block{name = "flipper", states = {"off", "on"}, on_neighbour = function(x, y, z)
		flips = flips + 1
		t.set_state(x, y, z, t.has_state(x, y, z, "on") and "off" or "on")
	end}
	t.add_block{name = "bell", on_use = function() print("rung") end}
	command("sow", function()
		for i = 0, 499 do t.set_block(i % 100 - 50, 5, row + math.floor(i / 100) - 50, "crop") end
		row = row + 5
	end)
	command("grown", function() return grown end)
	command("flipping", function() return flips > 100 end)`

func TestFieldOfTimersAndAnEndlessChainLoseNothingAndLetPlayersPast(t *testing.T) {
	r := newHookRig(t, game.Creative, fieldOfTimers)
	r.set(2, 0, 0, "bell")
	r.set(0, 2, 3, "flipper")
	r.set(1, 2, 3, "flipper")
	for range 20 {
		r.answers("sow", "nil")
	}
	for tick := 0; r.schedule.Timers("m0") > 0; tick++ {
		if tick > 200 {
			t.Fatalf("%d timers are left", r.schedule.Timers("m0"))
		}
		r.log = nil
		r.ticks(1)
		r.want(r.click(2, 0), "")
		if r.mods.Owes(r.p.ID) > 0 {
			t.Fatal("a use has to wait for the next tick")
		}
	}
	r.answers("grown", "10000")
	r.answers("flipping", "true")
}

// BenchmarkFieldOfTimers measures one crop's tick, call and record, with the rig's own work.
func BenchmarkFieldOfTimers(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		r := newHookRig(b, game.Creative, strings.Replace(fieldOfTimers, "timer = 1", "timer = 3", 1))
		for range 20 {
			r.answers("sow", "nil")
		}
		b.StartTimer()
		for r.schedule.Timers("m0") > 0 {
			r.log = nil
			r.ticks(1)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/10_000, "ns/crop")
}

func TestRandomTicksReachAModsBlocks(t *testing.T) {
	r := newHookRig(t, game.Creative, `
		local calls = 0
		t.add_block{name = "mould", on_random = function(x, y, z) calls = calls + 1 end}
		command("spread", function() for i = 0, 899 do t.set_block(i % 30, 9, math.floor(i / 30), "mould") end end)
		command("some", function() return calls > 10 and calls < 80 end)`)
	r.answers("spread", "nil")
	r.ticks(60)
	r.answers("some", "true")
}
