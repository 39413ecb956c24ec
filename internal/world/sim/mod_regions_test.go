package sim

import (
	"testing"

	"terrace.example/terrace/internal/world/mods"
)

func TestFindBlocksGivesThoseInABoxWithTheModsOwnChanges(t *testing.T) {
	r := withListener(t, Config{}, `
		terrace.add_block{name = "gem", colour = "#ff0000", groups = {"shiny"}}
		local function show(found, more)
			local words = {}
			for i, f in ipairs(found) do words[i] = f.block .. "@" .. f.x .. "," .. f.y .. "," .. f.z end
			table.sort(words)
			print(table.concat(words, " "), more)
		end
		terrace.add_command{name = "find", run = function()
			show(terrace.find_blocks(3, 3, 3, -3, 0, -3, {"brick", "log"}))
			terrace.set_block(-3, 0, 2, "gem")
			show(terrace.find_blocks(3, 3, 3, -3, 0, -3, {"brick", "group:shiny"}))
			local found, more = terrace.find_blocks(-9, -9, -9, 9, 9, 9, "air", 5)
			print(#found, more, terrace.find_blocks(0, 0, 0, 500, 0, 0, "air"))
			found, more = terrace.find_blocks(-9, 0, -9, 9, 9, 9, "air")
			print(#found, more)
		end}`)
	r.join(at(0, 0, 0))
	r.set(-3, 0, 2, "brick")
	r.set(3, 3, -1, "brick")
	r.set(4, 3, -1, "brick")
	r.set(1, 1, 1, "log:x")
	r.obeys("find")
	r.hasPrinted("brick@-3,0,2 brick@3,3,-1 log@1,1,1 false", "brick@3,3,-1 gem@-3,0,2 false",
		"5 true nil", "1024 true")
}

func TestAFillOutlastsAReloadThatFailsAndOneThatWorks(t *testing.T) {
	const script = `terrace.add_command{name = "go", run = function()
		for y = 1, 3 do terrace.fill(0, y, 0, 9, y, 9, "brick", {done = logs("done")}) end
	end}`
	r := withListener(t, Config{}, script)
	due := func(y int32) uint64 {
		t.Helper()
		r.ticks(1)
		b := r.DueModBulk()
		if b == nil || b.Box.Min.Y != y {
			t.Fatalf("got %+v, want the fill at a height of %d", b, y)
		}
		return b.Ticket
	}
	r.obeys("go")
	first := due(1)
	r.do(ChangeMods{HaltMods})
	r.do(ModBulkDone{Ticket: first, Blocks: 100})
	r.ticks(1)
	r.do(ChangeMods{ResumeMods})
	second := due(2)
	r.hasPrinted("done 100")

	r.do(ChangeMods{HaltMods})
	r.do(SwapMods{Mods: []mods.Source{{Name: "other", Files: map[string]string{"init.lua": ""}}}, Since: r.ModTime()})
	r.do(ModBulkDone{Ticket: second, Blocks: 100})
	if due(3) == second {
		t.Error("a ticket was used again")
	}
	r.hasPrinted()
}

// BenchmarkPricesOfBoxes gives the time that each call takes for an instruction that it is charged.
func BenchmarkPricesOfBoxes(b *testing.B) {
	for _, call := range [][2]string{
		{"find none", `terrace.find_blocks(-31, -31, -31, 31, 31, 31, "brick")`},
		{"find few", `terrace.find_blocks(-31, -31, -31, 31, 31, 31, "glass")`},
		{"find many", `terrace.find_blocks(-31, -31, -31, 31, 31, 31, "air", 100)`},
		{"add_box", `terrace.remove_box(terrace.add_box(0, 0, 0, 511, 9, 511, {}))`},
		{"may_build", `terrace.may_build("p", 0, 0, 0)`},
		{"carried", `terrace.carried("p")`},
		{"date", `terrace.date()`},
	} {
		b.Run(call[0], func(b *testing.B) {
			r := withListener(b, Config{}, `terrace.every(0, function() for i = 1, 10 do `+call[1]+` end end)`)
			r.join(at(0, 0, 0))
			for i := range int32(8) {
				r.set(i&1*2-1, i&2-1, i&4/2-1, "glass")
			}
			before := r.ModStatuses()[0].Instructions
			for b.Loop() {
				r.mods.Tick()
				r.mods.Turn(0)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(r.ModStatuses()[0].Instructions-before), "ns/instruction")
			r.ticks(1)
		})
	}
}
