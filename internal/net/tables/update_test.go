package tables

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/creatures"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func withOrb(light uint8) *game.Catalogue {
	orb := terrain.Definition{Name: "orb", Shape: terrain.ShapeCube, Light: light}
	return must(game.NewCatalogue(game.Additions{Blocks: []game.AddedBlock{{Definition: orb}}}))
}

// numbered returns the content of a server in another process, which has some number for its one added block.
func numbered(catalogue *game.Catalogue, number terrain.Block) *Content {
	t := &protocol.Tables{Catalogue: catalogue.Tables(false), Creatures: creatures.Shown()}
	t.Catalogue.Blocks[0].Number, t.Catalogue.Items[0].Item.Block = number, number
	return must(decode(Encode(t)))
}

func TestCellsMayComeBeforeOrAfterTheTablesThatNumberThem(t *testing.T) {
	const oldNumber, newNumber = terrain.MaxBlocks - 3, terrain.MaxBlocks - 2
	bright := withOrb(9)
	earlier, later := numbered(withOrb(1), oldNumber), numbered(bright, newNumber)
	blocks := later.Succeed(earlier)
	for _, content := range []*Content{earlier, later} {
		for _, number := range []terrain.Block{oldNumber, newNumber} {
			if got := blocks.Block(translated(content, number)); got != bright.AddedBlocks()[0] {
				t.Errorf("the number %d became %+v", number, got.Info())
			}
		}
	}
}

func TestOffersAreTheSameWhateverNamesTheProcessHasMetSince(t *testing.T) {
	first := must(NewOffer(withOrb(1), creatures.Shown()))
	must(terrain.Unknown("met_since"))
	again, other := must(NewOffer(withOrb(1), creatures.Shown())), must(NewOffer(withOrb(2), creatures.Shown()))
	if !first.Same(again) || first.Same(other) {
		t.Errorf("the same content gives %v, and other content %v", first.Same(again), first.Same(other))
	}
}
