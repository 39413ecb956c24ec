package hud

import (
	"slices"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// mostTextLines is how many lines are drawn in one place, of all the mods' texts together.
const mostTextLines = 3

var (
	titleText    = ui.Style{Size: 44, Bold: true, Shadow: true, Align: ui.Middle}
	subtitleText = ui.Style{Size: 22, Shadow: true, Align: ui.Middle}
)

// textLine is one line of a mod's text.
type textLine struct {
	text  string
	style ui.Style
}

// textLines wraps the texts that are in one place.
func textLines(u *ui.UI, items []protocol.DisplayItem, kind protocol.DisplayKind, width float32) (lines []textLine) {
	for _, item := range items {
		if item.Kind != kind || item.Text == "" || len(lines) >= mostTextLines {
			continue
		}
		style := textStyle(u, &item, width).In(legible(item.Colour))
		for _, text := range u.Wrap(item.Text, width, style) {
			lines = append(lines, textLine{text, style})
		}
	}
	if len(lines) > mostTextLines {
		lines[mostTextLines-1].text += " …"
		lines = lines[:mostTextLines]
	}
	return lines
}

func textStyle(u *ui.UI, item *protocol.DisplayItem, width float32) ui.Style {
	switch item.Kind {
	case protocol.TitleText:
		style := titleText
		if u.Measure(item.Text, style) > width {
			style.Size = 30
		}
		return style
	case protocol.SubtitleText:
		return subtitleText
	default:
		return middle
	}
}

// drawModDisplay draws the sidebars and all the texts but those over the hotbar, clear of some places.
func (p *play) drawModDisplay(taken []ui.Rect) {
	u, items := p.ui, p.client.Display()
	if len(items) == 0 {
		return
	}
	for _, pad := range p.pads {
		taken = append(taken, pad.place)
	}
	taken = append(taken, drawSidebars(u, sidebarsOf(items), taken))
	taken = append(taken, drawTexts(u, items, screen.Margin, taken, protocol.TopText))
	drawTexts(u, items, 0.24*u.Bounds().H, taken, protocol.TitleText, protocol.SubtitleText)
}

// drawTexts draws those of some kinds down the middle from y, and returns their place. To keep clear of what is taken
// they become narrower and, if that is not enough, move down. They are left out if they would reach the hotbar.
func drawTexts(u *ui.UI, items []protocol.DisplayItem, y float32, taken []ui.Rect, kinds ...protocol.DisplayKind) ui.Rect {
	const widest, narrowest, narrowing = 900, 280, 80
	room := u.Bounds().Inset(2*screen.Margin, 0)
	lowest := room.Bottom() - 2*hotbarEdge
	for width := min(room.W, widest); ; {
		var lines []textLine
		for _, kind := range kinds {
			lines = append(lines, textLines(u, items, kind, width)...)
		}
		place := placeOfLines(u, lines, y)
		obstacle := slices.IndexFunc(taken, place.Overlaps)
		switch {
		case place.Bottom() > lowest:
			return ui.Rect{}
		case obstacle < 0:
			drawTextLines(u, place, lines)
			return place
		case width-narrowing >= narrowest:
			width -= narrowing
		default:
			width, y = min(room.W, widest), taken[obstacle].Bottom()+ui.Gap
		}
	}
}

// placeOfLines returns the room that some take, in the middle and from y down.
func placeOfLines(u *ui.UI, lines []textLine, y float32) ui.Rect {
	place := ui.Rect{Y: y}
	for _, line := range lines {
		place.W = max(place.W, u.Measure(line.text, line.style)+2*ui.Gap)
		place.H += line.style.Leading()
	}
	place.X = (u.Bounds().W - place.W) / 2
	return place
}

func drawTextLines(u *ui.UI, r ui.Rect, lines []textLine) {
	for _, line := range lines {
		strip := r.CutTop(line.style.Leading(), 0)
		if line.style.Shadow {
			u.Text(strip, line.text, line.style)
		} else {
			u.Tag(strip.X+strip.W/2, strip.Y, line.text, line.style)
		}
	}
}

// drawHotbarTexts draws them at the bottom of some room, which it cuts them from.
func (p *play) drawHotbarTexts(room *ui.Rect, width float32) {
	lines := textLines(p.ui, p.client.Display(), protocol.HotbarText, width)
	if len(lines) > 0 {
		drawTextLines(p.ui, room.CutBottom(float32(len(lines))*middle.Leading(), 4), lines)
	}
}
