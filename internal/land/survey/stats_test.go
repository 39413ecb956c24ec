package survey

import (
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
