package hud

import (
	"testing"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
)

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

func TestDigitOverAFoundItemTakesItUnlessItIsPartOfAName(t *testing.T) {
	r := newRig(t, game.Creative)
	digit := func(key string) {
		r.Hold(ui.Key(key))
		r.Write(key)
		r.Release(ui.Key(key))
	}
	r.Press("E")
	r.Write("paint red ")
	r.Point("paint_red_1")
	digit("3")
	if r.Has("paint_red_1") {
		t.Error("the first digit did not go into the search")
	}
	r.Point("paint_red_3")
	digit("4")
	r.Until("had it", func() bool { return r.state.Inventory[3].Item == "paint_red_3" })
	if !r.Has("paint_red_3") || r.state.Inventory[2].Item == "paint_red_1" {
		t.Errorf("a digit did both things: the hotbar has %v, and the screen says %s", r.state.Inventory[:4], r.Frame())
	}
}

func TestIconsOfATabAppearARowAtATime(t *testing.T) {
	r := newRig(t, game.Creative)
	c := &paletteScreen{carrier: carrier{play: r.play}, pictured: map[string]bool{}}
	var counts []int
	c.open(func() ui.Rect {
		panel := c.draw()
		counts = append(counts, len(c.pictured))
		return panel
	}, nil)
	r.Until("drew every icon", func() bool { return c.offers != nil && len(c.pictured) == len(c.offers) })
	if counts[0] != maxNewIcons || counts[1] != 2*maxNewIcons {
		t.Errorf("the passes showed %v icons", counts)
	}
}
