package mesh

import (
	"testing"

	"terrace.example/terrace/terrain"
)

func named(t testing.TB, name string) terrain.Block {
	b, known := terrain.BlockNamed(name)
	if !known {
		t.Fatalf("there is no block %s", name)
	}
	return b
}

// voxels returns the coat at each sixteenth of a block, with a border of air.
func voxels(b terrain.Block) *[sixteenths + 2][sixteenths + 2][sixteenths + 2]terrain.Block {
	var coats [sixteenths + 2][sixteenths + 2][sixteenths + 2]terrain.Block
	for _, p := range piecesOf(b) {
		for x := p.Box.Min[0]; x < p.Box.Max[0]; x++ {
			for y := p.Box.Min[1]; y < p.Box.Max[1]; y++ {
				for z := p.Box.Min[2]; z < p.Box.Max[2]; z++ {
					coats[x+1][y+1][z+1] = p.Coat
				}
			}
		}
	}
	return &coats
}

func TestEverySurfaceCoversWhatShowsOnceInItsCoat(t *testing.T) {
	for b := range terrain.Block(terrain.BuiltInBlocks()) {
		if !isModel(b) || b.Shape() == terrain.ShapeLace {
			continue
		}
		coats := voxels(b)
		for face, facets := range SurfaceOf(b) {
			axis, u, v := face/2, faceAxes[face/2][0], faceAxes[face/2][1]
			var drawn [sixteenths]stencil
			for _, f := range facets {
				depth := depthOf(f.Box, Face(face))
				for i := range int(f.Box.Max[u]-f.Box.Min[u]) * int(f.Box.Max[v]-f.Box.Min[v]) {
					var p [3]int
					width := int(f.Box.Max[u] - f.Box.Min[u])
					p[axis], p[u], p[v] = depth, int(f.Box.Min[u])+i%width, int(f.Box.Min[v])+i/width
					front := beside(p, Face(face))
					hidden := coats[front[0]+1][front[1]+1][front[2]+1] != terrain.Air
					twice, wrong := drawn[depth][p[v]]>>p[u]&1 != 0, coats[p[0]+1][p[1]+1][p[2]+1] != f.Coat
					if !hidden && (twice || wrong) || hidden && (isCut(b) || b.Shape() == terrain.ShapeGlazing) {
						t.Fatalf("%v at %v, face %d: hidden %v, twice %v, wrong %v", b, p, face, hidden, twice, wrong)
					}
					drawn[depth][p[v]] |= 1 << p[u]
				}
			}
			for depth := range drawn {
				bare := sliceOf(piecesOf(b), Face(face), depth)
				bare.remove(sliceOf(piecesOf(b), Face(face), depth+Normals[face][axis]))
				bare.remove(drawn[depth])
				if bare != (stencil{}) {
					t.Fatalf("%v has a hole in face %d at depth %d", b, face, depth)
				}
			}
		}
	}
}

func TestLanternHasItsCoatsAndItsOwnLight(t *testing.T) {
	coats := map[terrain.Block]bool{}
	for _, q := range alone(0, "lantern").Quads {
		coats[q.Block()] = true
		if _, lamp := q.LightAt(0); lamp < terrain.MaxLight-2 {
			t.Errorf("%+v has the light %d", q, lamp)
		}
	}
	if len(coats) != 2 || !coats[named(t, "lamp")] || !coats[named(t, "dark_iron_block")] {
		t.Errorf("its coats are %v", coats)
	}
}

// count returns how many of a group's quads look one way.
func count(m *Mesh, group int, face Face) (n int) {
	for _, q := range groups(m, group, group+1) {
		if q.Face() == face {
			n++
		}
	}
	return n
}

func TestFacesThatANeighbourHidesAreLeftOut(t *testing.T) {
	const pane, redPane = "pane:to_east,to_west", "red_pane:to_east,to_west"
	for _, c := range []struct {
		row         []string
		group, want int // how many quads of the group look east
	}{
		{[]string{"slab", "stone"}, GroupModels, 0},
		{[]string{"slab", "brick_slab"}, GroupModels, 1},
		{[]string{"slab", "slab:upper"}, GroupModels, 2},
		{[]string{"slab", "glass"}, GroupModels, 1},
		{[]string{"red_carpet", "blue_carpet", "slab"}, GroupModels, 1},
		{[]string{"slab", "copper_grate"}, GroupModels, 1},
		{[]string{pane, pane, redPane}, GroupClear, 1},
		{[]string{pane, "glass"}, GroupClear, 1},
		{[]string{"copper_grate", "copper_grate"}, GroupLace, 1},
	} {
		if got := count(alone(0, c.row...), c.group, East); got != c.want {
			t.Errorf("%v has %d quads that look east, want %d", c.row, got, c.want)
		}
	}
}

func TestWindowHasNoFaceBetweenItsPanes(t *testing.T) {
	m := new(Mesher).Mesh(site(t, 5,
		filled{"pane:to_east,to_west", [3]int32{}, [3]int32{0, 1, 0}},
		filled{"pane:to_east", [3]int32{0, 2, 0}, [3]int32{0, 2, 0}}), Options{})
	// The top pane has a post and an arm, and leaves one arm of the next bare.
	if up, north := count(m, GroupClear, Up), count(m, GroupClear, North); up != 3 || north != 3 {
		t.Errorf("%d quads look up, and %d north", up, north)
	}
}

func TestVineIsOneSheetForEachWall(t *testing.T) {
	for name, want := range map[string]int{"vine:to_north": 1, "vine:to_north,to_east": 2, "lily_pad": 1} {
		if m := alone(0, name); len(m.Quads) != want || int(m.Count(GroupLace)) != want {
			t.Errorf("%s has groups that start at %v", name, m.Starts)
		}
	}
}

func TestCarpetDarkensTowardAWall(t *testing.T) {
	for _, q := range groups(alone(0, "stone", "red_carpet"), GroupModels, GroupBehindLeaves) {
		if q.Face() == Up && (q.Occlusion(0) == 0 || q.Occlusion(1) != 0) {
			t.Errorf("its top is %+v", q)
		}
	}
}

func TestLavaIsOpaqueAndApartFromWater(t *testing.T) {
	m := alone(0, "lava", "lava", "lava:4", "water:4")
	if count(m, GroupModels, East) != 1 || count(m, GroupModels, Up) < 2 || count(m, GroupClear, West) != 1 {
		t.Errorf("the groups start at %v", m.Starts)
	}
	for _, q := range groups(m, GroupModels, GroupBehindLeaves) {
		if !IsLava(q.Block()) || q.Look&Wet != 0 {
			t.Errorf("%+v is among the lava", q)
		}
	}
}

func TestCoarseLevelsShowOnlyWhatIsBroad(t *testing.T) {
	for name, want := range map[string][2]int32{ // opaque and clear quads
		"wall": {Sides, 0}, "red_carpet": {Sides, 0}, "stairs": {Sides, 0}, "lava:3": {Sides, 0},
		"copper_grate": {Sides, 0}, "pane": {0, Sides}, "fence": {}, "lantern": {}, "vine": {},
	} {
		var got [2]int32
		if m := alone(1, name); m != nil {
			got = [2]int32{m.Starts[GroupCaps], m.Count(GroupClear)}
		}
		if got != want {
			t.Errorf("at level 1, %s has %v quads, want %v", name, got, want)
		}
	}
}

// crowded returns a cell that has a block wherever the sum of the coordinates is a multiple of a number.
func crowded(b terrain.Block, every int) *Neighbourhood {
	var cell terrain.Cell
	for i := range size * size * size {
		if x, y, z := i%size, i/size%size, i/size/size; (x+y+z)%every == 0 {
			cell.Set(x, y, z, b)
		}
	}
	return prepared(0, func(x, y, z int32) *terrain.Cell {
		if x == 0 && y == 0 && z == 0 {
			return &cell
		}
		return new(terrain.Cell)
	})
}

func TestCrowdedCellIsBoundedAndLosesNoCorner(t *testing.T) {
	var m Mesher
	for _, name := range []string{"lantern", "rail:north", "stairs", "iron_bars:to_east,to_west", "pane:to_east"} {
		for _, every := range []int{1, 2, 3} {
			quads := m.Mesh(crowded(named(t, name), every), Options{}).Quads
			var blocks terrain.Mask
			for _, q := range quads {
				x, y, z := q.origin()
				blocks[z*size+x] |= 1 << y
			}
			// The last block is there in each, unless it is every other one.
			last := blocks[terrain.Columns-1]>>(size-1) != 0 || every == 2
			if len(quads) > maxModelQuads || blocks[0]&1 == 0 || !last {
				t.Errorf("%s at one place in %d has %d quads, in %d blocks", name, every, len(quads), blocks.Count())
			}
		}
	}
}

func TestThousandLanternsKeepAllTheirPieces(t *testing.T) {
	got, one := new(Mesher).Mesh(crowded(named(t, "lantern"), size), Options{}), alone(0, "lantern")
	if len(got.Quads) != terrain.Columns*len(one.Quads) {
		t.Errorf("they have %d quads, and one has %d", len(got.Quads), len(one.Quads))
	}
}

func BenchmarkFittings(b *testing.B) {
	for _, c := range []struct {
		name, block string
		every       int
	}{
		{"1024_fences", "fence:to_east,to_west", size}, {"1024_lanterns", "lantern", size},
		{"16384_lanterns", "lantern", 2}, {"32768_lanterns", "lantern", 1}, {"32768_rails", "rail", 1},
	} {
		n := crowded(named(b, c.block), c.every)
		b.Run(c.name, func(b *testing.B) {
			var m Mesher
			quads := 0
			for b.Loop() {
				quads = len(m.Mesh(n, Options{}).Quads)
			}
			b.ReportMetric(float64(quads), "quads")
		})
	}
}
