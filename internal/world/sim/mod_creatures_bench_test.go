package sim

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// zooCrowd spawns as many as it is told of a creature with the costliest aims, and calls them all to one place.
const zooCrowd = `
	terrace.add_creature{name = "ox", size = 4, health = 100, on_touch = function() end, aims = {
		{aim = "scatter", range = 24}, {aim = "follow", food = "apple", range = 24}, {aim = "hunt", range = 24},
	}}
	ids = {}
	terrace.every(0.05, function()
		for i = 1, math.min(32, %d - #ids) do
			local heap = math.floor(#ids / 256)
			ids[#ids + 1] = terrace.spawn_creature("ox", heap %% 2 * 40 - 20, 0, math.floor(heap / 2) * 40 - 20)
		end
	end)
	function some() return ids[math.random(#ids)] end
	terrace.after(4, function() terrace.every(0.05, function() %s end) end)`

// BenchmarkModsCreatures measures a tick beside a mod that does its worst with creatures. Input waits for one command
// at most, so it reports a slow one too.
func BenchmarkModsCreatures(b *testing.B) {
	for _, c := range []struct {
		name  string
		count int
		work  string
	}{
		{"herding", 1024, `for i = 1, 100 do terrace.walk_creature(some(), 0, 0, 0, 600) end`},
		{"searching", 256, `terrace.creatures_near(0, 0, 0, 64)`},
		{"respawning", 128, `for i = 1, 40 do terrace.remove_creature(terrace.spawn_creature("ox", -20, 0, -20)) end`},
		{"wounding", 256, `for i = 1, 100 do c = some() terrace.hurt_creature(c, 1) terrace.heal_creature(c, 1) end`},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := newRig(b, Config{Mode: game.Creative, Mods: zooMods(fmt.Sprintf(zooCrowd, c.count, c.work))})
			r.join(at(0, 60, 0))
			r.ticks(20 * protocol.TicksPerSecond)
			r.wantNoModToFail()
			var times []time.Duration
			timed := func(c Command) time.Duration {
				began := time.Now()
				r.do(c)
				times = append(times, time.Since(began))
				return times[len(times)-1]
			}
			turns, used := time.Duration(0), r.ModStatuses()[0].Instructions
			for b.Loop() {
				for end := r.tick + 1; r.tick < end; {
					timed(Slice{})
				}
				for ; len(r.later) > 0; r.later = r.later[1:] {
					turns += timed(r.later[0])
				}
				r.deliver()
				r.save(len(r.unsaved))
				r.log = r.log[:0]
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)*9/10].Microseconds()), "µs/p90-command")
			b.ReportMetric(float64(turns)/float64(r.ModStatuses()[0].Instructions-used), "ns/instruction")
		})
	}
}
