package hud

import (
	"fmt"
	"strings"
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

func TestPaletteOffersEveryBlockAndPaint(t *testing.T) {
	catalogue := game.BuiltIn()
	if len(offered(catalogue, blocksTab, "")) < 60 || len(offered(catalogue, paintsTab, "")) != 256 {
		t.Error("the palette is short")
	}
}

func TestPaintsAreLaidOutWithAShadeToEachRow(t *testing.T) {
	for i, name := range offered(game.BuiltIn(), paintsTab, "") {
		row := i / paletteAcross
		grey := strings.HasPrefix(name, "paint_grey_")
		if grey != (row == 0) || !grey && !strings.HasSuffix(name, fmt.Sprint("_", row)) {
			t.Errorf("%s is in row %d", name, row)
		}
	}
}

func TestSearchPutsAnExactMatchFirstAndTakesEitherSpellingOfGrey(t *testing.T) {
	for search, want := range map[string]string{"Grey Wool": "grey_wool", "wool gray li": "light_grey_wool"} {
		if found := offered(game.BuiltIn(), toolsTab, search); len(found) == 0 || found[0] != want {
			t.Errorf("%q finds %v", search, found)
		}
	}
}

func TestPaletteGivesByClicksByDigitsAndOnClosing(t *testing.T) {
	r := newRig(t, game.Creative)
	has := func(slot game.Slot, item string) {
		t.Helper()
		r.Until("had "+item, func() bool { return r.state.Inventory[slot].Item == item })
	}
	r.Press("E")
	r.Click("Paints", "paint_red_1", slotID(2))
	has(2, "paint_red_1")
	r.Point("paint_red_2")
	r.Hold("4")
	r.Write("4") // the same key, which must not go into the search
	has(3, "paint_red_2")
	r.Click(slotID(2), "paint_red_1") // puts it back
	has(2, "")
	r.Click("paint_red_3")
	r.Press(ui.Escape)
	has(0, "paint_red_3")
	r.Press("E")
	if !r.Has("paint_red_3") {
		t.Error("the palette did not open as it was left")
	}
}
