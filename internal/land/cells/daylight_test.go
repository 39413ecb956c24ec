package cells

import (
	"math/rand/v2"
	"testing"

	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

func TestDaylightFollowsRoofsAndShafts(t *testing.T) {
	r := newRig(t, runtime.Config{})
	r.fill(t, "air", 3, -100, 4, 3, -1, 4)
	r.fill(t, "stone", 0, 5000, 0, 1, 5000, 0)
	r.fill(t, "glass", 0, 900, 0, 31, 900, 31)
	open := terrain.OpenSky
	open[0] &^= 3
	for y, want := range map[int32]terrain.Skylight{156: terrain.OpenSky, 0: open, -1: open, -3: {4: 1 << 3}, -5: {}} {
		if got := r.get(terrain.CellPos{Y: y}).Sky; got != want {
			t.Errorf("cell %d has daylight %x", y, got)
		}
	}
	if y, err := r.Surface(1, 0); y != 5000 || err != nil {
		t.Errorf("the surface is at %d: %v", y, err)
	}
}

func TestSlabsAndStairsStopDaylight(t *testing.T) {
	r := newRig(t, runtime.Config{})
	for x, name := range []string{"slab", "slab:upper", "stairs", "ladder"} {
		r.fill(t, name, int32(x), 40, 0, int32(x), 40, 0)
	}
	want := terrain.OpenSky
	want[0] &^= 0b0111
	if got := r.get(terrain.CellPos{}).Sky; got != want {
		t.Errorf("the cell under them has daylight %x", got)
	}
}

func TestEditBesideATallColumnMakesFewCells(t *testing.T) {
	r := newRig(t, runtime.Config{})
	r.fill(t, "brick", 5, 10, 5, 5, 1000*terrain.CellSize, 5)
	r.get(terrain.CellPos{})
	for _, y := range []int32{0, 1, 500 * terrain.CellSize} {
		r.fill(t, "brick", 2, y, 2, 2, y, 2)
		r.gen.made = nil
		if sky := r.get(terrain.CellPos{Y: -1}).Sky; sky[2]&(1<<2) != 0 || len(r.gen.made) > 2*bandCells {
			t.Errorf("after an edit at %d, %d cells were made, and the daylight is %x", y, len(r.gen.made), sky)
		}
	}
}

func TestDaylightInATallColumnFollowsEveryEdit(t *testing.T) {
	const cells = 5 * bandCells
	r, random := newRig(t, runtime.Config{}), rand.New(rand.NewPCG(1, 1))
	r.fill(t, "glass", 0, 0, 0, 0, cells*terrain.CellSize-1, 0)
	roofs := map[terrain.BlockPos]bool{}
	for range 150 {
		at := terrain.BlockPos{X: 1 + random.Int32N(31), Y: random.Int32N(cells) * terrain.CellSize}
		for old := range roofs {
			if old.X == at.X {
				at = old
			}
		}
		if roofs[at] {
			delete(roofs, at)
			r.fill(t, "air", at.X, at.Y, 0, at.X, at.Y, 0)
		} else {
			roofs[at] = true
			r.fill(t, "stone", at.X, at.Y, 0, at.X, at.Y, 0)
		}
		y, want := random.Int32N(cells), terrain.OpenSky
		for roof := range roofs {
			if roof.Cell(0).Y > y {
				want[0] &^= 1 << roof.X
			}
		}
		if got := r.get(terrain.CellPos{Y: y}).Sky; got != want {
			t.Fatalf("cell %d has daylight %x, want %x", y, got, want)
		}
	}
}
