package canvas

import (
	"fmt"
	"testing"
)

// manyBlocks is enough for nine planes.
var manyBlocks = func() (blocks []Block) {
	for i := range 300 {
		blocks = append(blocks, Named(fmt.Sprint("block_", i)))
	}
	return blocks
}()

func TestPaintAndFillChangeOnlyTheirPlacesAsThePaletteGrows(t *testing.T) {
	var cell Cell
	var want [2][Size]Block
	cell.Reset(Air)
	for n, block := range manyBlocks {
		x, bits := n%2, uint32(n+1)*0x9e3779b9
		if n%3 == 0 {
			cell.Fill(&Mask{bits * uint32(1-x), bits * uint32(x)}, block)
		} else {
			cell.Paint(x, bits, block)
		}
		for y := range Size {
			if bits>>y&1 == 1 {
				want[x][y] = block
			}
			if got := [2]Block{cell.At(0, y, 0), cell.At(1, y, 0)}; got != [2]Block{want[0][y], want[1][y]} {
				t.Fatalf("after %d blocks, height %d has %v", n+1, y, got)
			}
		}
	}
}

func BenchmarkPaintEveryColumn(b *testing.B) {
	var cell Cell
	cell.Reset(Air)
	for b.Loop() {
		for column := range Columns {
			cell.Paint(column*37%Columns, 6, manyBlocks[column%24])
		}
	}
}
