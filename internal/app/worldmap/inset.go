package worldmap

import (
	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/ui"
)

// Inset is a little map of the way between two marks.
type Inset struct {
	ui   *ui.UI
	land land
}

// NewInset returns one, which must be closed.
func (m *Map) NewInset() *Inset { return &Inset{m.Deck.UI, land{keeper: m.Keeper}} }

// Draw draws it at the closest zoom that has both marks.
func (i *Inset) Draw(r ui.Rect, from, to marks.Mark) {
	u := i.ui
	v := &view{rect: r, middle: from.Pos.Add(to.Pos).Mul(0.5), scale: float64(u.Scale())}
	for v.zoom < widestZoom && !r.Inset(50, 2*marks.Edge).Contains(v.pointOf(to.Pos)) {
		v.zoom++
	}
	u.Clip(r, func() {
		i.land.draw(u, v)
		drawDots(u, v, from.Pos, to.Pos)
		drawMarks(&marks.Marker{UI: u, Room: r}, v, []marks.Mark{to, from}, from.Pos)
	})
	u.Outline(r, 0, 1, ui.White.Faded(0.4))
}

// Close lets go of its land.
func (i *Inset) Close() { i.land.close() }
