package terrain

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func Example() {
	gen, _ := NewGenerator(Recipe{Generator: "flat"})
	var cell Cell
	at := BlockPos{X: 100, Y: -1, Z: -40}
	gen.Generate(&cell, at.Cell(0))
	fmt.Println(cell.At(at.Local(0)))

	loader, loads := SurroundingsLoader{View: View{Metres: 16, Detail: 8}}, 0
	for event := range loader.Update(BlockPos{}) {
		if event.Kind == Load {
			loads++
		}
	}
	fmt.Println(loads)
	// Output:
	// grass
	// 8
}

func generator(t testing.TB, recipe Recipe) Generator {
	t.Helper()
	gen, err := NewGenerator(recipe)
	if err != nil {
		t.Fatal(err)
	}
	return gen
}

func dense(c *Cell) []Block {
	out := make([]Block, 0, Columns*CellSize)
	for i := range Columns * CellSize {
		out = append(out, c.At(i/CellSize%CellSize, i%CellSize, i/Columns))
	}
	return out
}

func TestCellAgreesWithAPlainArrayAndSurvivesPacking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var cell, unpacked Cell
		want := make([]Block, Columns*CellSize)
		corner := rapid.Custom(func(t *rapid.T) BlockPos {
			c := rapid.SliceOfN(rapid.Int32Range(0, CellSize-1), 3, 3).Draw(t, "corner")
			return BlockPos{c[0], c[1], c[2]}
		})
		var mask Mask
		for i := range rapid.IntRange(0, 30).Draw(t, "boxes") {
			box, b := BoxOf(corner.Draw(t, "a"), corner.Draw(t, "b")), Block((i*7+2)%BlockCount())
			box.Mask(&mask, CellPos{})
			cell.Fill(&mask, b)
			for z := box.Min.Z; z <= box.Max.Z; z++ {
				for x := box.Min.X; x <= box.Max.X; x++ {
					for y := box.Min.Y; y <= box.Max.Y; y++ {
						want[(z*CellSize+x)*CellSize+y] = b
					}
				}
			}
		}
		if err := cell.Pack().Unpack(&unpacked); err != nil || !slices.Equal(dense(&unpacked), want) {
			t.Fatalf("the cell differs from the array: %v", err)
		}
		cell.Select(&mask, Block.Solid)
		for i, b := range want {
			if (mask[i/CellSize]>>(i%CellSize)&1 == 1) != b.Solid() {
				t.Fatalf("Select is wrong at %d", i)
			}
		}
	})
}

func FuzzUnpack(f *testing.F) {
	f.Add(slices.Repeat([]byte{opRuns + 1, 0, 5, 2}, Columns))
	f.Add(append([]byte{opRuns, 1}, slices.Repeat([]byte{2 * maxSlide}, Columns-1)...))
	f.Add([]byte{1})
	f.Fuzz(func(t *testing.T, codes []byte) {
		for _, body := range [][]byte{codes, compressor().EncodeAll(codes, nil)} {
			var cell, again Cell
			if (Packed{[]Block{Air, stone, dirt}, body}).Unpack(&cell) != nil {
				continue
			}
			if err := cell.Pack().Unpack(&again); err != nil || !slices.Equal(dense(&cell), dense(&again)) {
				t.Fatalf("repacking changed the cell: %v", err)
			}
		}
	})
}

func TestNegativeCoordinatesRoundDown(t *testing.T) {
	for at, want := range map[int32][2]int{
		0:     {0, 0},
		-1:    {-1, 31},
		-32:   {-1, 0},
		-33:   {-2, 31},
		Edge:  {31250000, 0},
		-Edge: {-31250000, 0},
	} {
		p := BlockPos{at, at, at}
		x, y, z := p.Local(0)
		inWorld := p.InWorld() && p.Cell(MaxLOD).InWorld()
		if p.Cell(0).X != int32(want[0]) || x != want[1] || y != x || z != x || !inWorld {
			t.Errorf("%d is in cell %v at %d,%d,%d", at, p.Cell(0), x, y, z)
		}
	}
	if (BlockPos{Y: -Edge - 1}).InWorld() || (CellPos{X: 31250001}).InWorld() || (CellPos{LOD: MaxLOD + 1}).InWorld() {
		t.Error("past the edge counts as in the world")
	}
}
