package boards

import (
	"slices"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

const (
	sidebarPitch, sidebarPadding = 20, 8
	// The sidebars are as wide as their longest line, within these.
	leastSidebarWidth, mostSidebarWidth = 130, 260
	// valueGap is the least space between a line's text and its value.
	valueGap = 16
)

var sidebarText = ui.Style{Size: 15, Shadow: true}

// sidebarsOf returns the rows of each mod's: its title, if it has one, and its lines.
func sidebarsOf(items []protocol.DisplayItem) (sidebars [][]protocol.DisplayItem) {
	for _, item := range items {
		if item.Kind > protocol.SidebarLine || item.Kind == protocol.SidebarTitle && item.Text == "" {
			continue
		}
		if len(sidebars) == 0 || sidebars[len(sidebars)-1][0].Mod != item.Mod {
			sidebars = append(sidebars, nil)
		}
		last := &sidebars[len(sidebars)-1]
		*last = append(*last, item)
	}
	return sidebars
}

func rowStyle(row *protocol.DisplayItem) ui.Style {
	style := sidebarText.In(ui.Legible(row.Colour))
	if row.Kind == protocol.SidebarTitle {
		style.Bold, style.Align = true, ui.Middle
	}
	return style
}

func sidebarHeight(rows int) float32 { return float32(rows)*sidebarPitch + 2*sidebarPadding }

// drawSidebars stacks them at the right, in the longest stretch that nothing else has taken. It returns their place.
func drawSidebars(u *ui.UI, sidebars [][]protocol.DisplayItem, taken []ui.Rect) ui.Rect {
	if len(sidebars) == 0 {
		return ui.Rect{}
	}
	room := u.Bounds().Inset(screen.Margin, screen.Margin)
	sidebars = shorten(sidebars, room.H) // so that no more is measured than could be drawn
	width := min(sidebarWidth(u, sidebars), 0.42*room.W)
	column := longestStretch(room.CutRight(width, 0), taken)
	place := column
	for _, rows := range shorten(sidebars, column.H) {
		drawSidebar(u, column.CutTop(sidebarHeight(len(rows)), ui.Gap), rows)
	}
	place.H = max(column.Y-place.Y-ui.Gap, 0)
	return place
}

func sidebarWidth(u *ui.UI, sidebars [][]protocol.DisplayItem) float32 {
	const step = 10 // so that it does not shiver as values change
	width := float32(leastSidebarWidth)
	for _, row := range slices.Concat(sidebars...) {
		style := rowStyle(&row)
		needed := u.Measure(row.Text, style) + 2*sidebarPadding
		if row.Value != "" {
			needed += valueGap + u.Measure(row.Value, style)
		}
		width = max(width, needed)
	}
	return min(float32(int(width/step+1))*step, mostSidebarWidth)
}

// longestStretch returns the longest part of a column that is clear of some rectangles.
func longestStretch(column ui.Rect, taken []ui.Rect) ui.Rect {
	for i, r := range taken {
		if !r.Overlaps(column) {
			continue
		}
		above, below := column, column
		above.H = r.Y - ui.Gap - column.Y
		below.CutTop(r.Bottom()-column.Y, ui.Gap)
		above, below = longestStretch(above, taken[i+1:]), longestStretch(below, taken[i+1:])
		if above.H >= below.H {
			return above
		}
		return below
	}
	return column
}

// shorten fits sidebars in a height. The longest lose their last lines first, and then the last are left out.
func shorten(sidebars [][]protocol.DisplayItem, height float32) (fitted [][]protocol.DisplayItem) {
	const fewestRows = 3
	heightWith := func(most int) (sum float32) {
		for _, rows := range sidebars {
			sum += sidebarHeight(min(len(rows), most)) + ui.Gap
		}
		return sum - ui.Gap
	}
	most := int(height / sidebarPitch)
	for most > fewestRows && heightWith(most) > height {
		most--
	}
	most = max(most, fewestRows)
	for _, rows := range sidebars {
		if len(rows) > most {
			ellipsis := rows[most-1]
			ellipsis.Text, ellipsis.Value = "…", ""
			rows = append(rows[:most-1:most-1], ellipsis)
		}
		height -= sidebarHeight(len(rows))
		if height < 0 {
			break
		}
		height -= ui.Gap
		fitted = append(fitted, rows)
	}
	return fitted
}

func drawSidebar(u *ui.UI, r ui.Rect, rows []protocol.DisplayItem) {
	u.Box(r, 8, ui.Shade)
	r = r.Inset(sidebarPadding, sidebarPadding)
	for _, row := range rows {
		line, style := r.CutTop(sidebarPitch, 0), rowStyle(&row)
		if row.Value != "" {
			width := min(u.Measure(row.Value, style), 0.6*line.W)
			u.Text(line.CutRight(width, valueGap/2), row.Value, style.At(ui.Right))
		}
		u.Text(line, row.Text, style)
	}
}
