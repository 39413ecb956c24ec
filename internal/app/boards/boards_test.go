package boards

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

func TestLongSidebarIsShortenedToLeaveRoomForAShortOne(t *testing.T) {
	long, short := make([]protocol.DisplayItem, 16), make([]protocol.DisplayItem, 2)
	fitted := shorten([][]protocol.DisplayItem{long, short}, sidebarHeight(5)+ui.Gap+sidebarHeight(2))
	if len(fitted) != 2 || len(fitted[0]) != 5 || fitted[0][4].Text != "…" || long[4].Text != "" {
		t.Errorf("got %v", fitted)
	}
}

func TestSidebarsAndTextsKeepOffWhatIsTaken(t *testing.T) {
	u := ui.New(nil)
	rapid.Check(t, func(t *rapid.T) {
		number := func(least, most int) float32 { return float32(rapid.IntRange(least, most).Draw(t, "number")) }
		u.Resize(int(number(720, 1400)), 720, 1)
		var taken []ui.Rect
		for range int(number(0, 3)) {
			taken = append(taken, ui.Rect{X: number(0, 1300), Y: number(0, 150), W: number(1, 400), H: number(1, 99)})
		}
		items := []protocol.DisplayItem{{Text: strings.Repeat("word ", int(number(1, 12)))}}
		items[0].Kind = protocol.TitleText
		for i := range int(number(0, 40)) {
			key := protocol.DisplayKey{Mod: uint8(i / 12), Kind: protocol.SidebarLine}
			items = append(items, protocol.DisplayItem{DisplayKey: key, Text: "line"})
		}
		u.Pass(ui.Event{}, func() {
			sidebars := drawSidebars(u, sidebarsOf(items), taken)
			title := drawTexts(u, items, 100, taken, protocol.TitleText)
			hides := slices.ContainsFunc(taken, sidebars.Overlaps) || slices.ContainsFunc(taken, title.Overlaps)
			if hides || title.H == 0 || sidebars.H > 0 && sidebars.Bottom() > u.Bounds().H {
				t.Fatalf("the sidebars are at %v, and the title at %v", sidebars, title)
			}
		})
	})
}
