package hills2

import (
	"fmt"
	"testing"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/noise"
)

// BenchmarkSurface makes the cells that the surface passes through, in runs of columns that are scattered widely.
func BenchmarkSurface(b *testing.B) {
	for lod := range uint8(9) {
		b.Run(fmt.Sprint("lod", lod), func(b *testing.B) {
			g, cell, n, cells := New(42, noise.Best()), new(canvas.Cell), int32(0), 0
			for b.Loop() {
				n++
				column := canvas.ColumnPos{X: n/64*97%1500 + n%8, Z: n/64*61%1400 + n/8%8, LOD: lod}
				for y, high := g.Bounds(column); y <= high; y++ {
					g.Generate(cell, canvas.CellPos{X: column.X, Y: y, Z: column.Z, LOD: lod})
					cells++
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(cells), "µs/cell")
		})
	}
}

func BenchmarkUnderground(b *testing.B) {
	g, cell, n := New(42, noise.Best()), new(canvas.Cell), int32(0)
	for b.Loop() {
		n++
		g.Generate(cell, canvas.CellPos{X: n / 64 * 7, Y: -3 - n%64})
	}
}

func BenchmarkSpawn(b *testing.B) {
	seed := uint64(0)
	for b.Loop() {
		seed++
		New(seed, noise.Best()).Spawn()
	}
}

// BenchmarkColumn makes what docs/performance.md counts: columns of five cells, from y = −32 to 127.
func BenchmarkColumn(b *testing.B) {
	g, cell, n := New(42, noise.Best()), new(canvas.Cell), int32(0)
	for b.Loop() {
		n++
		for y := int32(-1); y < 4; y++ {
			g.Generate(cell, canvas.CellPos{X: n/256*197%1500 + n%16, Y: y, Z: n/256*161%1400 + n/16%16})
		}
	}
}
