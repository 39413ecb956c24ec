package ui

// Scroll is how far down a list is.
type Scroll float32

// Notch is how far a notch of the wheel scrolls.
const Notch = 48

// OverList reports whether the last pass had the pointer on the content of a list that scrolls.
func (u *UI) OverList() bool { return u.overList }

// List shows part of some content that may be taller than its rectangle. It follows the wheel, its
// bar and the focus. Draw is given the whole content's rectangle. A list inside it scrolls first.
func (u *UI) List(id string, r Rect, at *Scroll, height float32, draw func(content Rect)) {
	const barWidth = 8
	spare, offset := max(height-r.H, 0), float32(*at)
	whole := r
	if spare > 0 {
		bar, thumb := r.CutRight(barWidth, Gap/2), max(r.H*r.H/height, 24)
		u.overList = u.overList || u.Over(r)
		if u.Over(bar.Inset(-Gap/2, 0)) && u.Pressed(MouseLeft) {
			u.held = id
		}
		if _, y := u.Pointer(); u.held == id {
			offset = (y - bar.Y - thumb/2) / (bar.H - thumb) * spare
		}
		offset = min(max(offset, 0), spare)
		u.Box(bar, barWidth/2, Well)
		u.Box(Rect{bar.X, bar.Y + offset/spare*(bar.H-thumb), bar.W, thumb}, barWidth/2, Dim.Faded(0.7))
	} else {
		offset = 0
	}
	first := len(u.controls)
	u.Clip(r, func() { draw(Rect{r.X, r.Y - offset, r.W, height}) })
	if i := u.index(u.focus); u.reveal && i >= first {
		focused := u.controls[i].rect
		offset += min(focused.Y-r.Y, 0) + max(focused.Bottom()-r.Bottom(), 0)
		u.reveal = false
	}
	*at = Scroll(u.scrolled(whole, offset, spare))
}

// scrolled returns where the wheel or a key takes a list. It leaves the event if the list cannot go that way.
func (u *UI) scrolled(r Rect, offset, spare float32) float32 {
	var by float32
	switch e := u.event; {
	case e.Kind == Wheel && u.Over(r):
		by = -Notch * e.Notches
	case e.Kind == Press && e.Key == PageUp:
		by = Notch - r.H
	case e.Kind == Press && e.Key == PageDown:
		by = r.H - Notch
	}
	to := min(max(offset+by, 0), spare)
	if by != 0 && to != offset {
		u.Take()
	}
	return to
}
