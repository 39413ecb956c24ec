package survey

import (
	"fmt"
	"maps"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

func TestBlockOfAMissingModIsCountedWhenItIsMetLate(t *testing.T) {
	box := terrain.Box{Max: terrain.BlockPos{X: 32}}
	var total, late tally
	total.add(terrain.CellPos{}, terrain.NewCell(terrain.Air), box)
	unknown, err := terrain.Unknown("met_late")
	if err != nil {
		t.Fatal(err)
	}
	late.add(terrain.CellPos{X: 1}, terrain.NewCell(unknown), box)
	total.merge(&late)
	if got := total.stats(game.BuiltIn()).Blocks; got[unknown.Info().Name] != 1 || got["air"] != 32 {
		t.Errorf("got %v", got)
	}
}

func TestAModsBlockIsCountedApartFromABuiltInOneOfItsName(t *testing.T) {
	ruby := game.AddedBlock{Definition: terrain.Definition{Name: "ruby_ore", Shape: terrain.ShapeCube}}
	catalogue, err := game.NewCatalogue(game.Additions{Blocks: []game.AddedBlock{ruby}})
	if err != nil {
		t.Fatal(err)
	}
	builtIn, _ := terrain.BlockNamed("ruby_ore")
	cell := terrain.NewCell(builtIn)
	cell.Set(0, 0, 0, catalogue.AddedBlocks()[0])
	var sum tally
	sum.add(terrain.CellPos{}, cell, terrain.Box{Max: terrain.BlockPos{X: 2}})
	if got := sum.stats(catalogue).Blocks; !maps.Equal(got, map[string]int64{"ruby_ore": 1, "terrace:ruby_ore": 2}) {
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
			var sum tally
			for b.Loop() {
				sum.add(terrain.CellPos{}, cell, box)
			}
		})
	}
}
