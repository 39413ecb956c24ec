package marks

import (
	"image"
	"math"
	"slices"

	"terrace.example/terrace/internal/app/ui"
)

// Marker draws the marks of one pass, and keeps their labels apart.
type Marker struct {
	UI *ui.UI
	// Room is where labels may lie, and Taken is what they must keep off.
	Room  ui.Rect
	Taken []ui.Rect
}

// Emblem draws a mark's emblem, standing on a point, and returns its place.
func (k *Marker) Emblem(m Mark, x, y, edge, opacity float32) ui.Rect {
	r := ui.Rect{X: x - edge/2, Y: y - edge, W: edge, H: edge}
	paint := func(edge int) image.Image { return EmblemPicture(edge, m.Kind.shape) }
	k.UI.Picture(r, m.Kind.picture, 0, m.Kind.Colour.Faded(opacity), paint)
	return r
}

// Arrow draws an arrowhead that is turned some degrees from pointing up.
func (k *Marker) Arrow(r ui.Rect, degrees float64, tint ui.Colour) {
	const turns = 32
	turn := int32(math.Round(degrees/360*turns)) & (turns - 1)
	paint := func(edge int) image.Image { return arrowPicture(edge, float64(turn)*360/turns) }
	k.UI.Picture(r, "arrow", turn, tint, paint)
}

// Label writes some words over a place, or under it if there is no room. If both are taken, those of places that are
// together are listed one above another, and after a few are left out.
func (k *Marker) Label(text string, over ui.Rect, colour ui.Colour) {
	const mostListed, padding = 4, 14
	style := ui.Note.In(colour).At(ui.Middle)
	r, pitch := over.Centre(k.UI.Measure(text, style)+padding, style.Leading()), -style.Leading()-1
	r.X, r.Y = max(min(r.X, k.Room.Right()-r.W), k.Room.X), over.Y+pitch
	if r.Y < k.Room.Y {
		r.Y, pitch = over.Bottom()+1, -pitch
	}
	under := r
	under.Y = over.Bottom() + 1
	isFree := func(r ui.Rect) bool { return !slices.ContainsFunc(k.Taken, r.Overlaps) }
	if !isFree(r) && isFree(under) && under.Bottom() <= k.Room.Bottom() {
		r = under
	}
	for range mostListed {
		if isFree(r) {
			k.Taken = append(k.Taken, r)
			k.UI.Tag(r.X+r.W/2, r.Y, text, style)
			return
		}
		r.Y += pitch
	}
}
