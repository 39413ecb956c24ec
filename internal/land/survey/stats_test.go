package survey

import (
	"fmt"
	"testing"

	"terrace.example/terrace/terrain"
)

func TestBlockOfAMissingModIsCountedWhenItIsMetLate(t *testing.T) {
	box := terrain.Box{Max: terrain.BlockPos{X: 32}}
	var total, late Tally
	total.Add(terrain.CellPos{}, terrain.NewCell(terrain.Air), box)
	unknown, err := terrain.Unknown("met_late")
	if err != nil {
		t.Fatal(err)
	}
	late.Add(terrain.CellPos{X: 1}, terrain.NewCell(unknown), box)
	total.merge(&late)
	if got := total.Stats().Blocks; got[unknown.Info().Name] != 1 || got["air"] != 32 {
		t.Errorf("got %v", got)
	}
}

func BenchmarkTally(b *testing.B) {
	box := terrain.Box{Max: terrain.BlockPos{X: 31, Y: 31, Z: 31}}
	for _, blocks := range []int{10, 25, 50} {
		// Every fifth block is painted over by the next.
		cell := terrain.NewCell(terrain.Air)
		for block := range blocks {
			cell.Set(block*4/5%32, block*4/5/32, 0, terrain.Block(block))
		}
		b.Run(fmt.Sprint(blocks, " blocks"), func(b *testing.B) {
			var tally Tally
			for b.Loop() {
				tally.Add(terrain.CellPos{}, cell, box)
			}
		})
	}
}
