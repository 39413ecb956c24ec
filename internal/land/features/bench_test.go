package features

import (
	"fmt"
	"testing"

	"terrace.example/terrace/terrain"
)

// dearest returns as many as a world may have of a feature, which is given a name of its own each time.
func dearest(feature func(name string) Feature) (all []Feature) {
	one := feature("")
	most := min(MaxWork/one.Work(), MaxVolume/max(one.Volume(), 1), MaxStructures)
	for i := range most {
		all = append(all, feature(fmt.Sprint("dear_", i)))
	}
	return all
}

// BenchmarkColumn makes the surface cells of a column of hills 2, and at level 0 the two under them.
func BenchmarkColumn(b *testing.B) {
	anywhere := func(f Feature) Feature {
		f.FromY, f.ToY = -terrain.Edge, terrain.Edge
		return f
	}
	shrine, tower := hall("brick", Size{7, 6, 7}), hall("brick", Size{16, 16, 16})
	for _, world := range []struct {
		name     string
		features []Feature
	}{
		{"bare", nil},
		{"example", []Feature{anywhere(ore("tin", 6)), plant("fern2", 150), structure("a", 300, shrine)}},
		{"ores", dearest(func(name string) Feature { return anywhere(ore(name, 240)) })},
		{"plants", dearest(func(name string) Feature { return plant(name, 1) })},
		{"dense_structures", dearest(func(name string) Feature { return structure(name, 16, tower) })},
		{"sparse_structures", dearest(func(name string) Feature { return structure(name, 512, tower) })},
	} {
		for _, lod := range []terrain.LOD{0, 1, 2, 4} {
			b.Run(fmt.Sprint(world.name, "/level", lod), func(b *testing.B) {
				gen := over(must(terrain.NewGenerator(recipes[2])), Ledger{}.Next(world.features, nil))
				var cell terrain.Cell
				for i := int32(0); b.Loop(); i++ {
					column := terrain.ColumnPos{X: i % 32, Z: i / 32, LOD: lod}
					low, high := gen.Bounds(column)
					if lod == 0 {
						low -= 2
					}
					for y := low; y <= high; y++ {
						gen.Generate(&cell, column.Cell(y))
					}
				}
			})
		}
	}
}
