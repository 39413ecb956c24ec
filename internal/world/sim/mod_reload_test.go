package sim

import (
	"fmt"
	"testing"
	"time"

	"terrace.example/terrace/internal/world/mods"
	"terrace.example/terrace/protocol"
)

// BenchmarkSwapMods times all that a reload does on the lane in one go. There are 1,000 players, far apart, and each
// has a block of the mod's nearby.
func BenchmarkSwapMods(b *testing.B) {
	versions := map[string][2]string{
		"script": {`colour = "#102030"`, `colour = "#102030"`},
		"colour": {`colour = "#102030"`, `colour = "#302010"`},
		"shape":  {`shape = "cube"`, `shape = "slab"`},
	}
	for _, changed := range []string{"script", "colour", "shape"} {
		sources := func(version int) []mods.Source {
			const script = `terrace.add_block{name = "shifty", %s}; terrace.on("join", function() end)`
			files := map[string]string{"init.lua": fmt.Sprintf(script, versions[changed][version%2])}
			return []mods.Source{{Name: "m", Files: files}}
		}
		b.Run(changed, func(b *testing.B) {
			r := newRig(b, Config{Mods: sources(0)})
			for i := range int32(1000) {
				place := at(i%32*200, 0, i/32*200)
				r.do(Join{Name: fmt.Sprint("p", i), Body: protocol.Body{Pos: protocol.Standing(place)}})
			}
			r.ticks(2)
			for _, e := range r.entities {
				if near := e.Body.Pos.Block().Offset(2, 0, 0); e.Player != nil {
					r.cell(near.Cell(0)).ground.Set(near, r.catalogue.AddedBlocks()[0])
				}
			}
			least := time.Hour
			for version := 1; b.Loop(); version++ {
				b.StopTimer()
				r.ticks(2)
				r.Apply(ChangeMods{HaltMods})
				swap, _ := r.Frozen().LoadMods(SwapMods{Mods: sources(version)}, func() {})
				b.StartTimer()
				before := b.Elapsed()
				r.Apply(swap)
				least = min(least, b.Elapsed()-before)
			}
			b.ReportMetric(least.Seconds()*1000, "least-ms")
			b.ReportMetric(float64(r.CellsLoaded()), "cells")
		})
	}
}
