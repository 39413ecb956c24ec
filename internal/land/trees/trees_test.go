package trees

import (
	"fmt"
	"testing"

	"terrace.example/terrace/internal/land/canvas"
)

var branching = []*Species{Oak, GreatOak, Birch, DarkOak, Cherry, Acacia, Willow, JungleTree, Kapok, Giant, Snag}

func TestTreesHaveBranchesAndNoTwoShapesAreAlike(t *testing.T) {
	for _, species := range branching {
		shapes := map[string]bool{}
		for variant := range variants {
			st := species.stamp(variant, 0)
			shapes[fmt.Sprint(st.layers)] = true
			branches := 0
			for _, c := range st.layers[wood] {
				if lowest(c.bits) > roots {
					branches++
				}
			}
			if branches < 2 {
				t.Errorf("shape %d of %v has wood above the ground in %d columns", variant, species, branches)
			}
		}
		if len(shapes) < variants {
			t.Errorf("%v has only %d shapes", species, len(shapes))
		}
	}
}

func TestTreesKeepTheirHeightAtEveryLevel(t *testing.T) {
	for _, species := range []*Species{Oak, Birch, Spruce, Pine, Kapok, Giant, Acacia} {
		for variant := range variants {
			fine := species.stamp(variant, 0).top
			for lod := uint8(1); lod <= MaxLOD; lod++ {
				if off := species.stamp(variant, lod).top<<lod - fine; max(off, -off) > 2<<lod {
					t.Errorf("shape %d of %v is %d m high, and %d m off at level %d", variant, species, fine, off, lod)
				}
			}
		}
	}
}

func TestATreeIsWholeAcrossBordersInEveryTurn(t *testing.T) {
	painted := func(x, z, floor int32, luck canvas.Luck) (count int) {
		var cell canvas.Cell
		var free canvas.Mask
		for i := range free {
			free[i] = ^uint32(0)
		}
		cell.Reset(canvas.Air)
		Paint(&cell, &free, []Tree{Kapok.Plant(x, 20, z, 0, luck)}, floor)
		for i := range canvas.Columns * canvas.Size {
			if cell.At(i%canvas.Size, i/canvas.Columns, i/canvas.Size%canvas.Size) != canvas.Air {
				count++
			}
		}
		return count
	}
	for turn := range canvas.Luck(len(turns)) {
		luck, inside, parts := turn*variants, 0, 0
		for _, floor := range []int32{0, canvas.Size} {
			inside += painted(16, 16, floor, luck)
			for corner := range int32(4) {
				parts += painted(corner%2*canvas.Size, corner/2*canvas.Size, floor, luck)
			}
		}
		if parts != inside || inside < 300 {
			t.Errorf("in turn %d a tree has %d blocks, but %d when it stands at a corner", turn, inside, parts)
		}
	}
}
