package boards

import (
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// Draw draws the sidebars and all the texts but those over the hotbar. It keeps clear of the places that are taken, and
// returns those with its own added.
func Draw(u *ui.UI, items []protocol.DisplayItem, taken []ui.Rect) []ui.Rect {
	if len(items) == 0 {
		return taken
	}
	// A slim screen has no room for texts beside the sidebars, so there the sidebars make way.
	if !u.IsSlim() {
		taken = append(taken, drawSidebars(u, sidebarsOf(items), taken))
	}
	taken = append(taken, drawTexts(u, items, screen.Margin, taken, protocol.TopText))
	taken = append(taken, drawTexts(u, items, 0.18*u.Bounds().H, taken, protocol.TitleText, protocol.SubtitleText))
	if u.IsSlim() {
		taken = append(taken, drawSidebars(u, sidebarsOf(items), taken))
	}
	return taken
}

// DrawAtHotbar draws the texts that go over the hotbar. It cuts their place from the bottom of some room.
func DrawAtHotbar(u *ui.UI, items []protocol.DisplayItem, room *ui.Rect, width float32) {
	lines := textLines(u, items, protocol.HotbarText, width)
	if len(lines) > 0 {
		drawTextLines(u, room.CutBottom(float32(len(lines))*plainText.Leading(), 4), lines)
	}
}
