package chart

import (
	"testing"

	"terrace.example/terrace/terrain"
)

func BenchmarkChart(b *testing.B) {
	k := NewKeeper(joined(b, terrain.Recipe{Seed: "42"}, terrain.View{Metres: 4096, Detail: 12}))
	k.followWorld()
	levels := k.config.Client.View().Coarsest() + 1
	// A look goes through the levels in turn, and all that it sees is new.
	b.Run("look", func(b *testing.B) {
		b.ReportAllocs()
		for level := terrain.LOD(0); b.Loop(); level = (level + 1) % levels {
			for pos := range k.chart.tiles {
				if pos.Level == level {
					k.chart.put(pos, nil)
				}
			}
			k.chart.add(k.overview(level), level, noPause)
		}
		b.ReportMetric(float64(k.chart.size)/float64(len(k.chart.tiles)), "B/tile")
	})
	b.Run("sheet", func(b *testing.B) {
		at := k.config.Client.Self().Predicted.Pos.Block()
		k.chart.visit(at)
		for b.Loop() {
			(&painter{chart: k.chart}).paint(PosOf(at.X, at.Z, 1), noPause)
		}
	})
}
