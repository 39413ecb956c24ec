package sim

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// withListener returns a world with one mod, in which log prints its arguments as one line.
func withListener(t fataler, config Config, script string) *rig {
	const prelude = `function logs(word) return function(...) print(word, ...) end end `
	config.Mods = []mods.Source{{Name: "m", Files: map[string]string{"init.lua": prelude + script}}}
	return newRig(t, config)
}

// printedSince returns the lines that mods have printed since it was last called, and fails if one has failed.
func (r *rig) printedSince() (lines []string) {
	r.t.Helper()
	r.catchUp()
	for _, e := range r.log {
		switch {
		case e.Kind != Reported:
		case e.Report.Kind == mods.Printed:
			lines = append(lines, e.Report.Text)
		case e.Report.Kind == mods.Failed || e.Report.Kind == mods.Stopped:
			r.t.Fatalf("the mod failed: %s", e.Report.Text)
		}
	}
	r.log = nil
	return lines
}

func (r *rig) hasPrinted(want ...string) {
	r.t.Helper()
	if got := r.printedSince(); !slices.Equal(got, want) {
		r.t.Fatalf("the mod printed %q, want %q", got, want)
	}
}

// obeys runs one of the mod's commands for the console.
func (r *rig) obeys(command string) {
	r.do(ModCommand{Ticket: 1, Name: command})
	r.catchUp()
}

func TestModsHearOfDamageDeathAndRespawnAndStopFriendlyFire(t *testing.T) {
	r := withListener(t, pvpWorld, `
		terrace.before("damage", function(player, amount, cause, attacker) return attacker ~= "friend" end)
		for _, event in ipairs{"damage", "death", "shutdown"} do terrace.on(event, logs(event)) end
		terrace.on("respawn", function(player) terrace.teleport(player, 9.5, 0, 9.5) end)`)
	p, friend, foe := r.join(at(0, 0, 0)), r.joinAs("friend", at(1, 0, 0)), r.joinAs("foe", at(0, 0, 1))
	r.want(r.strikeAt(friend, p), "")
	if healthLost(p) != 0 || p.Player.fightingUntil > r.tick {
		t.Errorf("a blow that was refused took %d, or began a fight", healthLost(p))
	}
	r.want(r.strikeAt(foe, p), "") // at once, so the friend's blow has earned no mercy
	r.hasPrinted("damage p 1 player foe nil")
	r.do(injury{p, game.MaxHealth - 2})
	r.ticks(mercyTicks)
	r.printedSince()
	r.want(r.strikeAt(foe, p), "")
	r.hasPrinted("damage p 1 player foe nil", "death p player foe nil")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Respawn}), "")
	r.ticks(2)
	if got := p.Body.Pos.Block(); got != at(9, 0, 9) {
		t.Errorf("they came back at %v", got)
	}
	r.do(Suspend{})
	r.hasPrinted("shutdown")
}

func TestUnansweredDamageStopsPlayersBlowsAndNothingElse(t *testing.T) {
	for name, script := range map[string]string{
		"failing": `terrace.before("damage", function() error("oops") end)`,
		"endless": `terrace.before("damage", function() while true do end end)`,
		"stopped": `terrace.before("damage", print) error("oops")`,
	} {
		r := withListener(t, pvpWorld, script)
		p, foe := r.join(at(0, 0, 0)), r.joinAs("foe", at(1, 0, 0))
		r.want(r.strikeAt(foe, p), "")
		for range 10 { // which is more than a tick's allowance has room for
			r.do(injury{p, 1})
		}
		if healthLost(p) != 10 {
			t.Errorf("with a %s mod they lost %d, want 10", name, healthLost(p))
		}
	}
}

func TestDamageAndDeedsDoNotDrainEachOthersAllowances(t *testing.T) {
	r := withListener(t, pvpWorld, `
		local function slow() for i = 1, 15000 do end end
		terrace.before("chat", slow)
		terrace.before("damage", function(_, _, cause) slow() return cause == "player" end)`)
	p, foe := r.join(at(0, 0, 0)), r.joinAs("foe", at(1, 0, 0))
	for range 12 {
		r.do(injury{foe, 1})
	}
	if lost := healthLost(foe); lost == 0 || lost == 12 {
		t.Fatalf("%d of 12 points were done, so the allowance did not run out midway", lost)
	}
	talk := Say{By: p.ID, Say: protocol.Say{Text: "hello"}}
	r.want(r.refusal(talk), "")
	for range 12 {
		r.do(talk)
	}
	r.want(r.refusal(talk), mods.Busy)
	r.want(r.strikeAt(foe, p), "")
	if healthLost(p) != 1 {
		t.Errorf("the blow took %d", healthLost(p))
	}
}

func TestOnlyRewordChangesChat(t *testing.T) {
	r := withListener(t, Config{}, `
		terrace.before("chat", function() return "oops" end)
		terrace.before("chat", function() return true, "oops" end)
		terrace.before("chat", function() return {text = "oops"} end)
		terrace.before("chat", function(_, text) terrace.reword((text:gsub("darn", "****"))) end)
		terrace.before("chat", function(_, text) terrace.reword("[red] " .. text) end)
		terrace.on("chat", function(_, text) print(text, (pcall(terrace.reword, "late"))) end)`)
	events := r.do(Say{By: r.join(at(0, 0, 0)).ID, Say: protocol.Say{Text: "darn it"}})
	if events[0].Kind != Said || events[0].Text != "[red] **** it" {
		t.Errorf("got %+v", events[0])
	}
	r.hasPrinted("[red] **** it false")
}

func TestModsHearOfCraftingAndMayRefuseIt(t *testing.T) {
	r := withListener(t, pvpWorld, `
		terrace.before("craft", function(player) return player ~= "thief", "not you" end)
		terrace.on("craft", logs("made"))`)
	planks := slices.IndexFunc(r.catalogue.Recipes(), func(r game.Recipe) bool { return r.Makes.Item == "planks" })
	for name, refusal := range map[string]string{"p": "", "thief": "not you"} {
		e := r.joinAs(name, at(0, 0, 0))
		r.do(Give{e.ID, "log", 1})
		r.want(r.deed(e, protocol.Act{Deed: protocol.Craft, Number: uint16(planks)}), refusal)
		if kept := carried(e, "log") == 1; kept != (refusal != "") {
			t.Errorf("%s has %d logs", name, carried(e, "log"))
		}
	}
	r.hasPrinted("made p planks 4")
}

func TestModReadsAndChangesAPlayerAndSeesThatAtOnce(t *testing.T) {
	r := withListener(t, pvpWorld, `
		terrace.on("death", logs("death"))
		terrace.add_command{name = "tend", run = function()
			terrace.hurt("p", 7) terrace.heal("p", 2) terrace.feed("p", -3) terrace.give("p", "stick", 2)
			print(terrace.health("p"), terrace.food("p"), terrace.mode("p"), terrace.held("p"))
			print(terrace.carried("p").stick, terrace.carried("p").log, terrace.look("p"))
			print(terrace.health("nobody"), terrace.heal("nobody", 1))
		end}
		terrace.add_command{name = "kill", run = function()
			terrace.set_block(3, 0, 3, "brick")
			print(terrace.hurt("p", 1000, "was smitten"), terrace.heal("p", 5), terrace.health("p"))
		end}`)
	p := r.join(at(0, 0, 0))
	r.do(Give{p.ID, "log", 3})
	r.obeys("tend")
	r.hasPrinted("15 17 survival log 3", "2 3 0 0 -1", "nil false")
	if v := p.Player.Vitals(); v.Health != 15 || v.Food != 17 {
		t.Errorf("their vitals are %+v", v)
	}
	r.obeys("kill")
	if author := r.unsaved[len(r.unsaved)-1].Author; author != "mod:m" || p.Player.death != "was smitten" {
		t.Errorf("the record is by %s, and the player %s", author, p.Player.death)
	}
	r.hasPrinted("true false 0", "death p mod nil nil")
}

func TestBoxesTellOfThoseWhoComeAndGo(t *testing.T) {
	r := withListener(t, Config{}, `
		local calls = {on_enter = logs("in"), on_leave = logs("out")}
		local small = terrace.add_box(-1, 0, -1, -40, 3, 1, calls)
		terrace.add_box(-9000, 0, -9000, -30, 9, 9000, calls)
		terrace.add_command{name = "swap", run = function()
			terrace.remove_box(small)
			terrace.add_box(-2, 0, 0, -2, 0, 0, calls)
		end}
		terrace.add_command{name = "fail", run = function() terrace.remove_box(2) error("oops") end}`)
	p := r.join(at(0, 0, 0))
	goTo := func(x int32) {
		r.do(Teleport{p.ID, protocol.Standing(at(x, 0, 0))})
		r.ticks(2)
	}
	r.hasPrinted()
	goTo(-35)
	r.hasPrinted("in p 1", "in p 2")
	goTo(-2)
	r.hasPrinted("out p 2")
	r.obeys("fail")
	r.log = nil
	r.obeys("swap")
	r.ticks(2)
	r.hasPrinted("in p 3")
	goTo(-35)
	r.hasPrinted("out p 3", "in p 2")
	r.do(Remove{p.ID})
	r.hasPrinted("out p 2")
}

func TestBoxesThatWouldSlowEveryTickAreRefused(t *testing.T) {
	for box, want := range map[string]string{
		"0, 0, 0, 1, 1, 1":                       "65 at most 64 boxes over one square",
		"0, 0, 0, 9000, 1, 9000":                 "17 at most 16",
		"i * 32, 0, 0, i * 32, 0, 0":             "8193 at most 8192 boxes",
		"i * 512, 0, 0, i * 512 + 511, 255, 511": "513 at most 131072 squares",
	} {
		lines := withListener(t, Config{}, `for i = 1, 9000 do
			local ok, why = pcall(terrace.add_box, `+box+`, {})
			if not ok then print(i, why:match("at most.*")) break end
		end`).printedSince()
		if len(lines) != 1 || !strings.HasPrefix(lines[0], want) {
			t.Errorf("%s: got %q, want %q", box, lines, want)
		}
	}
}

func TestSealedBoxKeepsOutWaterAndSwitches(t *testing.T) {
	r := withListener(t, Config{}, `terrace.add_box(2, -5, -20, 9, 5, 20, {sealed = true})`)
	p := r.join(at(0, 0, 10))
	r.set(0, 0, 0, "water")
	r.set(2, 0, 12, "door")
	r.set(1, 0, 12, "lever")
	r.want(r.deed(p, protocol.Act{Deed: protocol.Operate, At: at(1, 0, 12)}), "")
	r.ticks(40)
	r.has(2, 0, 0, "air")
	if outside, _ := r.block(at(-2, 0, 0)); outside.Liquid() == terrain.Air {
		t.Errorf("the water did not flow outside the box either: %v", outside)
	}
	if door, _ := r.block(at(2, 0, 12)); door.Info().Open {
		t.Error("a lever outside has opened the door")
	}
}

// BenchmarkBoxes is a tick of 1,000 players who stand in none of a mod's boxes, in one each, and in the most.
func BenchmarkBoxes(b *testing.B) {
	for _, each := range []int{0, 1, 80} {
		b.Run(fmt.Sprint(each), func(b *testing.B) {
			r := withListener(b, Config{}, fmt.Sprintf(`
				for i = 1, 8000 do terrace.add_box(i * 32, 0, 0, i * 32 + 9, 9, 9, {}) end
				for i = 1, %d do terrace.add_box(0, 0, 0, 9, 9, i > 64 and 9999 or 9, {}) end`, each))
			r.hasPrinted()
			for b.Loop() {
				for id := range protocol.EntityID(1000) {
					r.mods.Locate(id, "p", at(1, 1, 1))
				}
			}
		})
	}
}

func TestSealedBoxKeepsOutATreeFromBoneMeal(t *testing.T) {
	r := withListener(t, Config{}, `terrace.add_box(1, -5, -20, 9, 20, 20, {sealed = true})`)
	p := r.join(at(-4, 0, 0))
	r.set(0, 0, 0, "sapling")
	r.armWith(p, "bone_meal")
	r.want(r.deed(p, protocol.Act{Deed: protocol.UseItem, At: at(0, 0, 0)}), "")
	r.has(0, 0, 0, "log")
	for y := range int32(10) {
		r.has(1, y, 0, "air")
	}
}
