package ui

import (
	"image"
	"image/color"
	"math"
)

// Look is what a button's colour says of it.
type Look uint8

// The looks.
const (
	Plain Look = iota
	Primary
	Danger
	// Quiet is for the rows of a list.
	Quiet
	// Disabled cannot be used.
	Disabled
)

var looks = [...]Colour{
	Plain:    Slate,
	Primary:  Green,
	Danger:   Red,
	Quiet:    Slate.Faded(0.45),
	Disabled: Slate.Faded(0.35),
}

// Button draws a button, and reports whether it was used.
func (u *UI) Button(r Rect, label string, look Look) bool {
	return u.NamedButton(label, r, label, look)
}

// NamedButton is a [UI.Button] whose label is not its ID. With no label, it is a surface to draw on.
func (u *UI) NamedButton(id string, r Rect, label string, look Look) (used bool) {
	style := Body.At(Middle)
	if look == Disabled {
		u.Box(r, Radius, looks[look])
		style.Colour = Dim.Faded(0.6)
	} else {
		used = u.used(id, r)
		u.face(id, r, looks[look])
	}
	if label != "" {
		u.Text(r.Inset(Gap/2, 0), label, style)
	}
	return used
}

// Choice draws options side by side, and reports whether the chosen one changed.
func (u *UI) Choice(r Rect, chosen *int, options ...string) (changed bool) {
	for i, option := range options {
		look, part := Quiet, r.Part(i, len(options))
		if i == *chosen {
			look = Plain
		}
		used := u.Button(part, option, look)
		if used && i != *chosen {
			*chosen = i
			changed = true
		}
		if look == Plain {
			u.Box(part.CutBottom(3, 0).Inset(Radius, 0), 1, Gold)
		}
	}
	return changed
}

// Switch draws a row that turns something on or off, and reports whether it did.
func (u *UI) Switch(r Rect, label string, on *bool) bool {
	changed := u.NamedButton(label, r, "", Quiet)
	if changed {
		*on = !*on
	}
	r = r.Inset(12, 0)
	track := r.CutRight(42, Gap).Centre(42, 22)
	u.Text(r, label, Body)
	knob, colour, state := Rect{track.X, track.Y, track.H, track.H}, Well, "Off"
	if *on {
		knob.X, colour, state = track.Right()-track.H, Green, "On"
	}
	u.Text(r, state, Note.At(Right))
	u.Box(track, track.H/2, colour)
	u.Box(knob.Inset(3, 3), track.H/2, Ink)
	return changed
}

// Checkbox draws a box with a label beside it, and lets it be ticked.
func (u *UI) Checkbox(id string, r Rect, label string, on *bool) {
	const edge = 22
	used := u.NamedButton(id, r, "", Quiet)
	if used {
		*on = !*on
	}
	r = r.Inset(Gap, 0)
	box := r.CutLeft(edge, 10).Centre(edge, edge)
	u.Text(r, label, Body)
	if *on {
		u.Box(box, 4, Green)
		u.Picture(box, "tick", 0, Ink, tickMark)
	} else {
		u.Box(box, 4, Well)
		u.Outline(box, 4, 1, Dim.Faded(0.6))
	}
}

// tickMark paints two white strokes that meet at a right angle.
func tickMark(edge int) image.Image {
	const cornerX, cornerY, short, long, halfWidth = 0.42, 0.7, 0.26, 0.5, 0.065
	picture, size := image.NewNRGBA(image.Rect(0, 0, edge, edge)), float64(edge)
	for y := range edge {
		for x := range edge {
			right, up := (float64(x)+0.5)/size-cornerX, cornerY-(float64(y)+0.5)/size
			// These are measured along the two strokes.
			a, b := (up-right)/math.Sqrt2, (up+right)/math.Sqrt2
			distance := min(math.Hypot(a-min(max(a, 0), short), b), math.Hypot(b-min(max(b, 0), long), a))
			cover := min(max((halfWidth-distance)*size+0.5, 0), 1)
			picture.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * cover)})
		}
	}
	return picture
}

// Slider draws a row that picks a step from 0 to last, by the pointer or the arrow keys, and
// returns the step. Value says what the present one means.
func (u *UI) Slider(r Rect, label, value string, step, last int) int {
	row := r.Inset(12, 0)
	shown := row.CutRight(72, 14)
	track := row.CutRight(row.W/2, Gap)
	x, _ := u.Pointer()
	pressed := u.touch(label, r)
	if pressed && x < track.X-Gap { // a click on the label moves nothing
		u.held = ""
	}
	switch {
	case u.held == label:
		step = int(math.Round(float64((x - track.X) / track.W * float32(last))))
	case u.focus == label && u.Pressed(ArrowLeft):
		step--
	case u.focus == label && u.Pressed(ArrowRight):
		step++
	}
	step = min(max(step, 0), last)
	u.face(label, r, looks[Quiet])
	u.Text(row, label, Body)
	u.Text(shown, value, Body.In(Gold).At(Right))
	track = track.Centre(track.W, 6)
	u.Meter(track, float32(step)/float32(last), Green)
	u.Box(Rect{track.X + track.W*float32(step)/float32(last), track.Y, 0, track.H}.Centre(16, 16), 8, Ink)
	return step
}

// Meter draws a bar that is partly full.
func (c *Canvas) Meter(r Rect, part float32, colour Colour) {
	c.Box(r, r.H/2, Well)
	r.W *= min(max(part, 0), 1)
	c.Box(r, r.H/2, colour)
}

// Panel draws the surface that a screen lies on, and returns the room inside it.
func (c *Canvas) Panel(r Rect) Rect {
	const radius = 10
	c.Box(r, radius, Surface)
	c.Outline(r, radius, 1, White.Faded(0.12))
	return r.Inset(Padding, Padding)
}
