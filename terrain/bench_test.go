package terrain

import (
	"fmt"
	"testing"
)

func BenchmarkSurfaceColumn(b *testing.B) {
	gen := generator(b, Recipe{Seed: "42"})
	for _, lod := range []LOD{0, 1, 2, 3, 6} {
		for _, pack := range []bool{false, true} {
			b.Run(fmt.Sprintf("lod%d/pack=%v", lod, pack), func(b *testing.B) {
				var cell Cell
				n, cells, bytes := int32(0), 0, 0
				for b.Loop() {
					n++
					column := ColumnPos{n % 1000 * 7, n / 1000 * 5, lod}
					low, high := gen.Bounds(column)
					for y := low; y <= high; y++ {
						gen.Generate(&cell, column.Cell(y))
						if pack {
							bytes += len(cell.Pack().Body)
						}
						cells++
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(cells), "µs/cell")
				b.ReportMetric(float64(bytes)/float64(cells), "B/cell")
			})
		}
	}
}
