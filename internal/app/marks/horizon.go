package marks

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
)

const (
	// A quiet mark is named while the player faces within facedDegrees of it. It is not drawn within arrivedMetres.
	facedDegrees, arrivedMetres = 6, 12
	quietEdge, quietOpacity     = 16, 0.7
)

// DrawHorizon draws some marks where they lie in the world, for a player at a place who faces along a yaw. If the first
// is a grave, it has an arrow while it is out of view.
func (k *Marker) DrawHorizon(f display.Frame, all []Mark, self mgl64.Vec3, yaw float64) {
	u, faced := k.UI, facedMark(all, self, yaw)
	for i, m := range all {
		step, above := m.Pos.Sub(self), mgl64.Vec3{0, 1, 0}
		if m.Kind == Friend {
			above[1] = 2
		}
		x, y, inFront := f.Project(m.Pos.Add(above))
		x, y = x/u.Scale(), y/u.Scale()
		switch inView := inFront && u.Bounds().Contains(x, y); {
		case !inView && i == 0 && m.Kind == Grave:
			k.drawAside(m, m.LabelFrom(self), turnTo(step, yaw))
		case !inView, m.Kind.Quiet && step.Len() < arrivedMetres:
		case m.Kind.Quiet && i != faced:
			k.Emblem(m, x, y, quietEdge, quietOpacity)
		default:
			k.Label(m.LabelFrom(self), k.Emblem(m, x, y, Edge, 1), m.Kind.Colour)
		}
	}
}

// turnTo returns the degrees to the right from a yaw to a step.
func turnTo(step mgl64.Vec3, yaw float64) float64 {
	return math.Remainder(BearingOf(step[0], step[2])-yaw, 360)
}

// facedMark returns the index of the quiet mark that is most nearly ahead, or -1 if none is within facedDegrees. Only
// that one is named, or a few that lie the same way would hide the land.
func facedMark(all []Mark, from mgl64.Vec3, yaw float64) int {
	faced, least := -1, float64(facedDegrees)
	for i, m := range all {
		step := m.Pos.Sub(from)
		if turn := math.Abs(turnTo(step, yaw)); m.Kind.Quiet && step.Len() >= arrivedMetres && turn < least {
			faced, least = i, turn
		}
	}
	return faced
}

// drawAside points to a mark that is out of view, and some degrees to the right. It does so from the side of the window
// that the player should turn to. If they already face it, it is above or below them, and it points from the middle.
func (k *Marker) drawAside(m Mark, label string, turn float64) {
	const ahead = 25
	row := ui.Rect{X: k.Room.X, Y: k.Room.H * 0.36, W: k.Room.W, H: Edge} // above the pads of a touch screen
	if math.Abs(turn) < ahead {
		k.Label(label, k.Emblem(m, row.X+row.W/2, row.Bottom(), Edge, quietOpacity), m.Kind.Colour)
		return
	}
	cut := row.CutRight
	if turn < 0 {
		cut = row.CutLeft
	}
	k.Arrow(cut(Edge, 0), math.Copysign(90, turn), m.Kind.Colour)
	place := cut(Edge, 0)
	k.Label(label, k.Emblem(m, place.X+Edge/2, place.Bottom(), Edge, 1), m.Kind.Colour)
}
