package boards

import (
	"slices"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// mostTextLines is how many lines are drawn in one place, of all the mods' texts together.
const mostTextLines = 3

// footRoom is the height that texts leave free for the hotbar and the vitals.
const footRoom = 100

var (
	titleText    = ui.Style{Size: 44, Bold: true, Shadow: true, Align: ui.Middle}
	subtitleText = ui.Style{Size: 22, Shadow: true, Align: ui.Middle}
	plainText    = ui.Body.At(ui.Middle)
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
		style := textStyle(u, &item, width).In(ui.Legible(item.Colour))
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
		return plainText
	}
}

// drawTexts draws those of some kinds down the middle from y, and returns their place. To keep clear of what is taken
// they become narrower and, if that is not enough, move down. If no place is clear, they stay where they began.
func drawTexts(
	u *ui.UI, items []protocol.DisplayItem, y float32, taken []ui.Rect, kinds ...protocol.DisplayKind,
) ui.Rect {
	const narrowest, narrowing = 280, 80
	widest, lowest := min(u.Bounds().W-4*screen.Margin, 900), u.Bounds().H-footRoom
	lay := func(width, top float32) (lines []textLine, place ui.Rect) {
		for _, kind := range kinds {
			lines = append(lines, textLines(u, items, kind, width)...)
		}
		return lines, placeOfLines(u, lines, top)
	}
	width, top := widest, y
	lines, place := lay(width, top)
	for slices.ContainsFunc(taken, place.Overlaps) && place.Bottom() <= lowest {
		width -= narrowing
		if width < narrowest {
			width, top = widest, taken[slices.IndexFunc(taken, place.Overlaps)].Bottom()+ui.Gap
		}
		lines, place = lay(width, top)
	}
	if place.Bottom() > lowest {
		lines, place = lay(widest, y)
	}
	drawTextLines(u, place, lines)
	return place
}

// placeOfLines returns the room that some take, in the middle and from y down.
func placeOfLines(u *ui.UI, lines []textLine, y float32) ui.Rect {
	place := ui.Rect{Y: y}
	for _, line := range lines {
		place.W = max(place.W, u.Measure(line.text, line.style)+line.style.Size)
		place.H += line.style.Leading()
	}
	place.X = (u.Bounds().W - place.W) / 2
	return place
}

// drawTextLines draws large lines on one faint panel, and small ones each on a strip, as the game's own are.
func drawTextLines(u *ui.UI, r ui.Rect, lines []textLine) {
	if len(lines) > 0 && lines[0].style.Size > ui.Body.Size {
		u.Box(r, 10, ui.Shade.Faded(0.6))
	}
	for _, line := range lines {
		strip := r.CutTop(line.style.Leading(), 0)
		if line.style.Size > ui.Body.Size {
			u.Text(strip, line.text, line.style)
		} else {
			u.Tag(strip.X+strip.W/2, strip.Y, line.text, line.style)
		}
	}
}
