package terrain

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// layeredCell returns sloping layers with specks in them. A fifth of its palette has been painted over.
func layeredCell(blocks int) *Cell {
	random, cell := rand.New(rand.NewPCG(1, uint64(blocks))), NewCell(Air)
	for b := range Block(blocks) {
		cell.Set(0, 0, 0, b)
	}
	for column := range Columns {
		x, z := column%CellSize, column/CellSize
		for y := range min(14+x/3+z/5, CellSize) {
			cell.Set(x, y, z, Block(1+(y+x/4)/6))
		}
	}
	for range 400 {
		cell.Set(random.IntN(CellSize), random.IntN(CellSize), random.IntN(CellSize), Block(random.IntN(blocks*4/5)))
	}
	return cell
}

func BenchmarkCell(b *testing.B) {
	for _, blocks := range []int{10, 25, 50} {
		cell, found := layeredCell(blocks), new(Mask)
		run := func(name string, work func()) {
			b.Run(fmt.Sprintf("%s/%d blocks", name, blocks), func(b *testing.B) {
				for b.Loop() {
					work()
				}
			})
		}
		run("Find", func() { cell.Find(found, 3) })
		run("Select", func() { cell.Select(found, func(b Block) bool { return b%3 == 0 }) })
		run("Gaps", func() { cell.Gaps() })
		run("Pack", func() { cell.Pack() })
		run("Fill", func() { cell.Fill(found, 3) })
	}
}
