package hud

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/texture"
)

func BenchmarkIcon(b *testing.B) {
	items := game.BuiltIn().Items()
	for i := 0; b.Loop(); i++ {
		texture.Icon(game.BuiltIn(), items[i*37%len(items)], 48)
	}
}
