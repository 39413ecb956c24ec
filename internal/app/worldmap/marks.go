package worldmap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

// shownMark is a mark as it has been drawn on a map.
type shownMark struct {
	marks.Mark
	place ui.Rect
	// offMap is set if it is an arrow at the edge.
	offMap bool
}

// drawMarks draws some marks on a map, with the first on top. Each that is off the map has an arrow at the edge,
// and its distance from a place.
func drawMarks(k *marks.Marker, v *view, all []marks.Mark, from mgl64.Vec3) []shownMark {
	shown := make([]shownMark, len(all))
	for i, m := range slices.Backward(all) {
		x, y, offMap := v.pointToward(m.Pos)
		if offMap {
			step := m.Pos.Sub(v.middle)
			degrees := marks.BearingOf(step[0], step[2])
			sin, cos := math.Sincos(mgl64.DegToRad(degrees))
			k.Arrow(ui.Rect{X: x + 20*float32(sin), Y: y - 20*float32(cos)}.Centre(20, 20), degrees, m.Kind.Colour)
			y += marks.Edge / 2
		}
		shown[i] = shownMark{m, k.Emblem(m, x, y, marks.Edge, 1), offMap}
		k.Taken = append(k.Taken, shown[i].place)
	}
	for _, s := range shown {
		if s.offMap {
			k.Label(s.LabelFrom(from), s.place.Inset(0, -ui.Gap), s.Kind.Colour)
		} else {
			k.Label(s.Name, s.place, s.Kind.Colour)
		}
	}
	return shown
}

// pointToward returns where a place is drawn or, if it is off the map, the point near the edge on the way to it.
func (v *view) pointToward(pos mgl64.Vec3) (x, y float32, offMap bool) {
	const rim = 32
	x, y = v.pointOf(pos)
	if v.rect.Inset(marks.Edge/2, marks.Edge/2).Contains(x, y-marks.Edge/2) {
		return x, y, false
	}
	middleX, middleY := v.pointOf(v.middle)
	east, south := x-middleX, y-middleY
	part := min((v.rect.W/2-rim)/max(east, -east, 1), (v.rect.H/2-rim)/max(south, -south, 1))
	return middleX + part*east, middleY + part*south, true
}

// drawDots draws a dotted line between two places, as far as it is on a map.
func drawDots(u *ui.UI, v *view, from, to mgl64.Vec3) {
	const pitch, mostDots = 9, 200
	step := to.Sub(from)
	step[1] = 0
	dots := step.Len() / v.metres() / pitch
	for i := 2.0; i < min(dots, mostDots); i++ {
		x, y := v.pointOf(from.Add(step.Mul(i / dots)))
		u.Fill(ui.Rect{X: x, Y: y}.Centre(4, 4), ui.Black.Faded(0.45))
		u.Fill(ui.Rect{X: x, Y: y}.Centre(2, 2), ui.White)
	}
}

// drawScale draws a bar of a round length in the lower left corner of a map.
func drawScale(k *marks.Marker, v *view) {
	const longest = 130
	metres := math.Pow(10, math.Floor(math.Log10(longest*v.metres())))
	for _, times := range []float64{5, 2} {
		if metres*times <= longest*v.metres() {
			metres *= times
			break
		}
	}
	bar := ui.Rect{X: v.rect.X + 2*ui.Gap, Y: v.rect.Bottom() - 2*ui.Gap, W: float32(metres / v.metres()), H: 3}
	k.UI.Fill(bar.Inset(-1, -1), ui.Black)
	k.UI.Fill(bar, ui.White)
	k.Label(screen.Distance(int(metres)), bar.Inset(0, -2), ui.Ink)
}
