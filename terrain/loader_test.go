package terrain

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func layer(c, centre CellPos) int32 {
	return max(c.X-centre.X, centre.X-c.X, c.Y-centre.Y, centre.Y-c.Y, c.Z-centre.Z, centre.Z-c.Z)
}

func TestSurroundingsComeOnceInLayers(t *testing.T) {
	centre, seen, last := CellPos{-1, 40, 7, 2}, map[CellPos]bool{}, int32(0)
	for c := range SurroundingsIter(centre, 4) {
		if seen[c] || layer(c, centre) < last {
			t.Fatalf("%v is repeated or out of order", c)
		}
		seen[c], last = true, layer(c, centre)
	}
	if len(seen) != 9*9*9 || last != 4 {
		t.Fatalf("%d cells out to layer %d", len(seen), last)
	}
}

func TestLoaderBalancesOrdersAndCoversExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		metres, detail := rapid.IntRange(MinView, MaxView).Draw(t, "view"), 4*rapid.IntRange(2, 3).Draw(t, "detail")
		loader := SurroundingsLoader{View: View{metres, detail}}
		start := rapid.SampledFrom([]int32{0, -33, Edge - 100_000}).Draw(t, "start")
		viewer, held := BlockPos{start, -start, start}, map[CellPos]bool{}
		apply := func(e Event) {
			if held[e.Cell] == (e.Kind == Load) {
				t.Fatalf("unbalanced %+v", e)
			}
			held[e.Cell] = true
			if e.Kind == Unload {
				delete(held, e.Cell)
			}
		}
		stride := rapid.OneOf(rapid.Int32Range(-45, 45), rapid.Int32Range(-3000, 3000))
		for range 3 {
			viewer = viewer.Offset(stride.Draw(t, "x"), stride.Draw(t, "y"), stride.Draw(t, "z"))
			last := int32(0)
			for e := range loader.Update(viewer) {
				apply(e)
				if e.Kind == Load {
					if layer(e.Cell, viewer.Cell(e.Cell.LOD)) < last {
						t.Fatalf("%v loads after a farther cell", e.Cell)
					}
					last = layer(e.Cell, viewer.Cell(e.Cell.LOD))
				}
			}
			// Whichever finer cells are missing, the coarsest level is there to stand in.
			missing, clipmap, drawn := rapid.Int32Range(2, 400).Draw(t, "missing"), loader.Clipmap(), map[CellPos]bool{}
			for _, c := range clipmap.Drawn(nil, func(c CellPos) bool {
				return held[c] && (c.LOD == loader.View.Coarsest() || (c.X*31+c.Y*17+c.Z)%missing != 0)
			}) {
				drawn[c] = true
			}
			checkCover(t, drawn, viewer, int64(loader.View.Metres))
		}
		for e := range loader.Clear() {
			apply(e)
		}
		if len(held) != 0 {
			t.Fatalf("%d cells were never unloaded", len(held))
		}
	})
}

func checkCover(t *rapid.T, drawn map[CellPos]bool, viewer BlockPos, view int64) {
	random := rand.NewPCG(0, 0)
	for i := range uint64(600) {
		luck, reach := random.Uint64(), view>>(i%8)
		offset := func(shift int) int64 { return int64(luck>>shift&0xfffff)%(2*reach+1) - reach }
		x, y, z := offset(0), offset(20), offset(40)
		if i < 6 {
			ends := [3]int64{}
			ends[i/2] = view * (int64(i%2)*2 - 1)
			x, y, z = ends[0], ends[1], ends[2]
		}
		p, covers := BlockPos{viewer.X + int32(x), viewer.Y + int32(y), viewer.Z + int32(z)}, 0
		for lod := range MaxLOD + 1 {
			if drawn[p.Cell(lod)] {
				covers++
			}
		}
		if covers > 1 || covers == 0 && x*x+y*y+z*z <= view*view {
			t.Fatalf("%v is covered %d times", p, covers)
		}
	}
}

func TestPacingOverABorderLoadsNothing(t *testing.T) {
	loader := SurroundingsLoader{View: View{4096, 8}}
	loader.Update(BlockPos{X: 31})(func(Event) bool { return true })
	for i := range int32(20) {
		for e := range loader.Update(BlockPos{X: 26 + i%2*12}) {
			t.Fatalf("pacing caused %+v", e)
		}
	}
}

func TestTwiceTheDistanceAddsOneLevel(t *testing.T) {
	for metres, want := range map[int]LOD{64: 0, 4096: 6, 8192: 7, 16384: 8, 32768: 9, 65536: 10} {
		if got := (View{metres, 8}).Coarsest(); got != want {
			t.Errorf("%d m needs level %d, want %d", metres, got, want)
		}
	}
}
