package ui

const (
	// PickerRow is the height of each of a picker's rows.
	PickerRow = 34
	// PickerRim is the space around them all.
	PickerRim = 4
)

// Picker is a list in which one row is chosen.
type Picker struct {
	Chosen int

	scroll Scroll
	// revealed is the row that it last scrolled to, counted from 1.
	revealed int
}

// Picker draws a picker of some rows, and lets the pointer or the arrow keys choose one. Draw is called for each row
// that shows.
func (u *UI) Picker(id string, r Rect, p *Picker, rows int, draw func(i int, row Rect)) {
	if u.focus == id {
		p.Chosen = u.stepped(p.Chosen, rows)
	}
	inner := r.Inset(PickerRim, PickerRim)
	if p.revealed != p.Chosen+1 {
		p.revealed = p.Chosen + 1
		top := float32(p.Chosen) * PickerRow
		p.scroll = min(max(p.scroll, Scroll(top+PickerRow-inner.H)), Scroll(top))
	}
	u.Box(r, Radius, Well.Faded(0.6))
	u.List(id+" bar", inner, &p.scroll, float32(rows)*PickerRow, func(content Rect) {
		first := max(int((inner.Y-content.Y)/PickerRow), 0)
		content.CutTop(float32(first)*PickerRow, 0)
		for i := first; i < rows && content.Y < inner.Bottom(); i++ {
			row := content.CutTop(PickerRow, 0)
			u.pickerRow(id, row, p, i)
			draw(i, row.Inset(Gap, 0))
		}
	})
	u.touch(id, r)
	edge := Slate
	if u.focus == id && u.keyboard {
		edge = Gold
	}
	u.Outline(r, Radius, 1, edge)
}

// stepped returns the row that a key leads to from another.
func (u *UI) stepped(row, rows int) int {
	switch {
	case u.Pressed(ArrowUp):
		row--
	case u.Pressed(ArrowDown):
		row++
	case u.Pressed(Home):
		row = 0
	case u.Pressed(End):
		row = rows - 1
	}
	return max(min(row, rows-1), 0)
}

func (u *UI) pickerRow(id string, row Rect, p *Picker, i int) {
	if u.Over(row) && u.Pressed(MouseLeft) {
		p.Chosen = i
		u.held, u.focus = id, id
		u.keyboard = false
		u.click()
	}
	if i == p.Chosen {
		u.Box(row, Radius, Slate)
		u.Box(row.CutLeft(3, 0).Inset(0, Radius), 1, Gold)
	} else if u.Over(row) && u.held == "" {
		u.Box(row, Radius, Slate.Faded(0.45))
	}
}
