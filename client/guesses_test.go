package client

import (
	"slices"
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestGuessShowsAllOfAThingsPartsOrNone(t *testing.T) {
	first, away := terrain.BlockPos{X: 5, Y: 5, Z: 5}, protocol.Vec{}
	for name, second := range map[string]terrain.BlockPos{
		"door:east": first.Offset(0, 1, 0), "sunflower": first.Offset(0, 1, 0), "red_bed:east": first.Offset(1, 0, 0),
	} {
		block, _ := terrain.BlockNamed(name)
		w := cells{held: map[terrain.CellPos]*held{}}
		w.put(&protocol.CellData{Cell: new(terrain.Cell).Pack()}, nil)
		want := func(what string, changed []terrain.BlockPos, places ...terrain.BlockPos) {
			t.Helper()
			if !slices.Equal(changed, places) {
				t.Errorf("%s: %s changed %v, and not %v", name, what, changed, places)
			}
		}
		want("placing", w.addGuesses(1, first, block, away), first, second)
		want("digging the second part", w.addGuesses(2, second, terrain.Air, away), first, second)
		want("refusing the dig", w.dropGuesses(2), first, second)
		want("refusing the block", w.dropGuesses(1), first, second)
		if block.Solid() {
			feet := protocol.Standing(second)
			feet[0] -= protocol.Metre / 10 // a door is at the edge of its place
			want("placing into the player", w.addGuesses(3, first, block, feet))
		}
		w.addGuesses(4, second, terrain.Paint(0), away)
		want("placing with no room", w.addGuesses(5, first, block, away))
	}
}
