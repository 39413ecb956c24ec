package mesh

import (
	"testing"

	"terrace.example/terrace/terrain"
)

// filled is a box of one block, by its name and two corners.
type filled struct {
	name     string
	from, to [3]int32
}

// site returns the cells of some boxes, moved by an offset on every axis. Later boxes replace earlier ones.
func site(t *testing.T, offset int32, boxes ...filled) *Neighbourhood {
	return prepared(0, func(x, y, z int32) *terrain.Cell {
		var cell terrain.Cell
		var mask terrain.Mask
		origin := terrain.BlockPos{X: offset, Y: offset, Z: offset}
		for _, b := range boxes {
			block, known := terrain.BlockNamed(b.name)
			if !known {
				t.Fatalf("there is no block %s", b.name)
			}
			from, to := origin.Offset(b.from[0], b.from[1], b.from[2]), origin.Offset(b.to[0], b.to[1], b.to[2])
			terrain.BoxOf(from, to).Mask(&mask, terrain.CellPos{X: x, Y: y, Z: z})
			cell.Fill(&mask, block)
		}
		return &cell
	})
}

// litFace is a face of a cube, or a part of one.
type litFace struct {
	unitFace
	light uint32
}

func litFaces(t *testing.T, n *Neighbourhood) (faces []litFace) {
	m := new(Mesher).Mesh(n, Options{})
	for f, quad := range unitFaces(t, groups(m, GroupFaces, GroupCaps)) {
		faces = append(faces, litFace{f, quad.Light})
	}
	for _, quad := range groups(m, GroupModels, GroupPlants) {
		p := [3]int{int(quad.Place & 31), int(quad.Place >> 5 & 31), int(quad.Place >> 10 & 31)}
		faces = append(faces, litFace{unitFace{p, Face(quad.Place >> faceShift)}, quad.Light})
	}
	return faces
}

// rooms has closed rooms whose air is from 1 to 5 on every axis.
var rooms = map[string][]filled{
	"a roof of slabs":       {{"slab", [3]int32{0, 6, 0}, [3]int32{6, 6, 6}}},
	"a roof of upper slabs": {{"slab:upper", [3]int32{0, 6, 0}, [3]int32{6, 6, 6}}},
	"a roof of stairs":      {{"stairs:east", [3]int32{0, 6, 0}, [3]int32{6, 6, 6}}},
	"a floor of slabs":      {{"slab", [3]int32{1, 0, 1}, [3]int32{5, 0, 5}}},
	"a wall of slabs":       {{"slab", [3]int32{0, 1, 1}, [3]int32{0, 5, 5}}},
	"walls of stairs": {
		{"stairs:east", [3]int32{0, 1, 0}, [3]int32{0, 6, 6}}, {"stairs:east", [3]int32{6, 1, 0}, [3]int32{6, 6, 6}},
	},
}

func inRoom(p [3]int, offset int32) bool {
	return min(p[0], p[1], p[2]) >= int(offset)+1 && max(p[0], p[1], p[2]) <= int(offset)+5
}

// eachRoom meshes every room, with one more box, in the middle of the cell and against its borders.
func eachRoom(t *testing.T, more filled, check func(name string, inside bool, f litFace)) {
	for name, cuts := range rooms {
		for _, offset := range []int32{-1, 10, size - 6} {
			boxes := []filled{{"stone", [3]int32{}, [3]int32{6, 6, 6}}, {"air", [3]int32{1, 1, 1}, [3]int32{5, 5, 5}}}
			boxes = append(append(boxes, cuts...), more)
			n := site(t, offset, boxes...)
			for _, f := range litFaces(t, n) {
				if front := beside(f.at, f.face); !n.block(front).StopsLight() {
					check(name, inRoom(front, offset), f)
				}
			}
		}
	}
}

func TestRoomOfSlabsOrStairsKeepsLightOut(t *testing.T) {
	eachRoom(t, filled{"lamp", [3]int32{3, 8, 3}, [3]int32{3, 8, 3}}, func(name string, inside bool, f litFace) {
		if inside != (f.light == 0) {
			t.Fatalf("with %s, %v has light %08x; it is inside: %v", name, f.unitFace, f.light, inside)
		}
	})
}

func TestRoomOfSlabsOrStairsKeepsLampLightIn(t *testing.T) {
	eachRoom(t, filled{"lamp", [3]int32{3, 3, 3}, [3]int32{3, 3, 3}}, func(name string, inside bool, f litFace) {
		for corner := range 4 {
			if lamp := f.light >> (16 + 4*corner) & 15; inside && lamp < 8 || !inside && lamp > 0 {
				t.Fatalf("with %s, %v has light %08x; it is inside: %v", name, f.unitFace, f.light, inside)
			}
		}
	})
}

func TestSlabsAndStairsInTheOpenAreInFullDaylight(t *testing.T) {
	for _, offset := range []int32{-2, 10, size - 4} {
		n := site(t, offset,
			filled{"stone", [3]int32{-40, -40, -40}, [3]int32{40, 2, 40}},
			filled{"stone", [3]int32{2, 3, -40}, [3]int32{2, 9, 40}},
			filled{"slab", [3]int32{3, 3, -40}, [3]int32{5, 3, 40}},
			filled{"stairs:east", [3]int32{1, 3, -40}, [3]int32{1, 3, 40}})
		for _, f := range litFaces(t, n) {
			if f.light != daylight {
				t.Fatalf("at offset %d, %v has light %08x", offset, f.unitFace, f.light)
			}
		}
	}
}

func TestWallOfANicheIsLitFromTheCellBeyond(t *testing.T) {
	// The slab is just outside the cell, and opens only on a tunnel that leads away from it.
	n := site(t, 0,
		filled{"stone", [3]int32{-32, -32, -32}, [3]int32{63, 63, 63}},
		filled{"air", [3]int32{-5, 5, 5}, [3]int32{-2, 5, 5}},
		filled{"lamp", [3]int32{-6, 5, 5}, [3]int32{-6, 5, 5}},
		filled{"slab", [3]int32{-1, 5, 5}, [3]int32{-1, 5, 5}})
	if faces := litFaces(t, n); len(faces) != 1 || faces[0].light != 11*0x1111<<16 {
		t.Errorf("the faces are %+v", faces)
	}
}

func TestShutInHollowTakesTheLightOfTheOneBesideIt(t *testing.T) {
	// Both slabs are outside the cell, so the light comes from three blocks beyond it.
	n := site(t, 0,
		filled{"stone", [3]int32{-32, -32, -32}, [3]int32{63, 63, 63}},
		filled{"air", [3]int32{-5, 5, 5}, [3]int32{-3, 5, 5}},
		filled{"lamp", [3]int32{-6, 5, 5}, [3]int32{-6, 5, 5}},
		filled{"slab", [3]int32{-2, 5, 5}, [3]int32{-1, 5, 5}})
	if faces := litFaces(t, n); len(faces) != 1 || faces[0].light != 12*0x1111<<16 {
		t.Errorf("the faces are %+v", faces)
	}
}

func TestStairsHaveNoFaceInsideThem(t *testing.T) {
	for _, name := range []string{"stairs:north", "stairs:east", "stairs:south", "stairs:west"} {
		m := new(Mesher).Mesh(site(t, 5, filled{name: name}), Options{})
		var areas [Sides]uint32
		for _, q := range groups(m, GroupModels, GroupPlants) {
			areas[q.Place>>faceShift] += (q.Place>>widthShift&31 + 1) * (q.Place>>heightShift&31 + 1)
		}
		if areas[Up] != sixteenths*sixteenths || areas[Down] != sixteenths*sixteenths {
			t.Errorf("%s have faces of %v square sixteenths", name, areas)
		}
	}
}

func TestHollowsAreAsBrightAsAPlainFloodBesideThem(t *testing.T) {
	kinds := map[[2]uint32]bool{}
	for seed := range uint64(4) {
		n := built(seed+1, 0,
			"stone", "stone", "stone", "slab", "slab:upper", "stairs:east", "air", "air", "air", "lamp")
		sky, lamp := floodPlainly(n, false), floodPlainly(n, true)
		for f, quad := range unitFaces(t, groups(new(Mesher).Mesh(n, Options{}), GroupFaces, GroupCaps)) {
			p := beside(f.at, f.face)
			if !n.block(p).StopsLight() {
				continue
			}
			var want [2]uint32
			shutIn := true
			for _, face := range openSides[n.block(p).String()] {
				next := beside(p, face)
				want = [2]uint32{max(want[0], sky[next]), max(want[1], lamp[next])}
				shutIn = shutIn && n.block(next).StopsLight()
			}
			if shutIn {
				continue
			}
			kinds[want] = true
			if quad.Light != (want[0]|want[1]<<16)*0x1111 {
				t.Fatalf("%v has light %08x, want %v", f, quad.Light, want)
			}
			if n.holder(p) != n[Centre] {
				continue
			}
			if gotSky, gotLamp := n.LightAt(p[0], p[1], p[2]); [2]uint32{uint32(gotSky), uint32(gotLamp)} != want {
				t.Fatalf("a figure at %v has light %d and %d, want %v", p, gotSky, gotLamp, want)
			}
		}
	}
	if len(kinds) < 10 {
		t.Fatalf("only %d kinds of light were tested", len(kinds))
	}
}

var openSides = map[string][]Face{
	"slab":        {West, East, Up, North, South},
	"slab:upper":  {West, East, Down, North, South},
	"stairs:east": {West, Up, North, South},
}

func TestFacesAlongAFloorShareTheLightAtTheirCorners(t *testing.T) {
	n := site(t, 5,
		filled{"stone", [3]int32{}, [3]int32{14, 4, 4}}, filled{"air", [3]int32{1, 1, 1}, [3]int32{13, 3, 3}},
		filled{"lamp", [3]int32{0, 1, 1}, [3]int32{0, 3, 3}})
	faces := unitFaces(t, groups(new(Mesher).Mesh(n, Options{}), GroupFaces, GroupCaps))
	for x := 6; x < 18; x++ {
		_, right := faces[unitFace{[3]int{x, 6, 5}, South}].LightAt(1)
		_, left := faces[unitFace{[3]int{x + 1, 6, 5}, South}].LightAt(0)
		if right != left || right == 0 {
			t.Errorf("after x = %d the light steps from %d to %d", x, right, left)
		}
	}
}
