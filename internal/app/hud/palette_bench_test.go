package hud

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
)

func BenchmarkPaletteSearch(b *testing.B) {
	for b.Loop() {
		offered(game.BuiltIn(), groundTab, "s")
	}
}

func BenchmarkListingRecipes(b *testing.B) {
	bag := game.Inventory{{Item: "planks", Count: 9}, {Item: "wool", Count: 2}, {Item: "cobblestone", Count: 9}}
	for b.Loop() {
		listedRecipes(game.BuiltIn(), &bag, []string{"workbench"}, everyShelf, "")
	}
}

func BenchmarkIcon(b *testing.B) {
	items := game.BuiltIn().Items()
	for i := 0; b.Loop(); i++ {
		texture.Icon(game.BuiltIn(), items[i*37%len(items)], 48)
	}
}
