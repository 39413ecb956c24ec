package hud

import (
	"testing"

	"terrace.example/terrace/game"
)

func TestPaletteOffersEveryBlockAndPaint(t *testing.T) {
	catalogue := game.BuiltIn()
	if len(offered(catalogue, blocksTab, "")) < 60 || len(offered(catalogue, paintsTab, "")) != 256 {
		t.Error("the palette is short")
	}
}
