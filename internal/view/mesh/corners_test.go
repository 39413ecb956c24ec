package mesh

import (
	"maps"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestPiecesOfAQuadAreItsFaces(t *testing.T) {
	for lod := range terrain.LOD(3) {
		whole := groups(new(Mesher).Mesh(built(5, lod, "stone", "air", "brick"), Options{}), GroupFaces, GroupCaps)
		var pieces []Quad
		for _, q := range whole {
			pieces = q.Cut(pieces, 3)
		}
		for _, q := range pieces {
			if u, v := q.Size(); max(u, v) > 3 {
				t.Fatalf("a piece is %d by %d", u, v)
			}
		}
		alike := func(a, b Quad) bool { return a.Look == b.Look && a.Light == b.Light }
		if len(pieces) <= len(whole) || !maps.EqualFunc(unitFaces(t, pieces), unitFaces(t, whole), alike) {
			t.Errorf("at level %d, %d pieces differ from their %d quads", lod, len(pieces), len(whole))
		}
	}
}

// alone returns the mesh of a cell with some blocks in a row along x, in empty space.
func alone(lod terrain.LOD, names ...string) *Mesh {
	return new(Mesher).Mesh(prepared(lod, func(x, y, z int32) *terrain.Cell {
		var cell terrain.Cell
		for i, name := range names {
			if b, _ := terrain.BlockNamed(name); x == 0 && y == 0 && z == 0 {
				cell.Set(4+i, 5, 6, b)
			}
		}
		return &cell
	}), Options{})
}

func TestCornersOfWholeAndPartFaces(t *testing.T) {
	for name, height := range map[string]int{"stone": 16, "slab": 8} {
		tops := 0
		for _, q := range alone(0, name).Quads {
			if q.Face() != Up {
				continue
			}
			tops++
			y := 80 + height
			if want := [4][3]int{{64, y, 96}, {80, y, 96}, {64, y, 112}, {80, y, 112}}; q.Corners() != want {
				t.Errorf("the top of %s has the corners %v, want %v", name, q.Corners(), want)
			}
		}
		if tops != 1 {
			t.Errorf("%s has %d tops", name, tops)
		}
	}
}

func TestALogShowsThroughTheLeavesThatTouchIt(t *testing.T) {
	behind := groups(alone(0, "leaves", "log", "leaves", "leaves"), GroupBehindLeaves, GroupPlants)
	if len(behind) != 2 || behind[0].Face() != West || behind[1].Face() != East || behind[0].Block().String() != "log" {
		t.Errorf("behind the leaves are %+v", behind)
	}
}

func TestOnlyAFarWoodHasCrowns(t *testing.T) {
	for lod, want := range map[terrain.LOD]int{2: 0, 3: 3, 6: 0} {
		var crowns []Quad
		for _, q := range alone(lod, "leaves", "leaves", "grass", "leaves").Quads {
			crowns = q.Crowns(crowns, lod)
		}
		if len(crowns) != want {
			t.Errorf("level %d has %d crowns, want %d", lod, len(crowns), want)
		}
	}
}
