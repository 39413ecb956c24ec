package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
)

const (
	// A quiet mark is named while the player faces within facedDegrees of it. It is not drawn within arrivedMetres,
	// or in a fight with a guardian.
	facedDegrees, arrivedMetres = 6, 12
	quietEdge, quietOpacity     = 16, 0.7
)

// drawJournal draws over the world what comes of the player's bed, graves, pins and guide.
func (p *play) drawJournal(f display.Frame) {
	if !p.state.Asleep {
		p.drawHorizon(f)
	}
	p.drawDrowsiness()
	p.drawLessonCard()
}

// drawHorizon draws the marks where they lie in the world. The newest grave has an arrow while it is out of view.
func (p *play) drawHorizon(f display.Frame) {
	u, self := p.ui, mgl64.Vec3(p.client.Self().Pos)
	k := &marker{ui: u, room: u.Bounds().Inset(screen.Margin, screen.Margin)}
	fights := p.foughtGuardian() != nil
	for i, m := range p.allMarks() {
		step := m.pos.Sub(self)
		turn := math.Remainder(bearingOf(step[0], step[2])-p.yaw, 360)
		x, y, inFront := f.Project(m.pos.Add(mgl64.Vec3{0, either(m.kind == friendMark, 2.0, 1), 0}))
		x, y = x/u.Scale(), y/u.Scale()
		switch inView := inFront && u.Bounds().Contains(x, y); {
		case !inView && i == 0 && m.kind == graveMark:
			drawAside(k, m, m.labelFrom(self), turn)
		case !inView:
		case p.hasFigure(m) && step.Len() < nameMetres: // their name is over their head
		case m.kind.quiet && (fights || step.Len() < arrivedMetres):
		case m.kind.quiet && math.Abs(turn) > facedDegrees:
			k.emblem(m, x, y, quietEdge, quietOpacity)
		default:
			k.label(m.labelFrom(self), k.emblem(m, x, y, markEdge, 1), m.kind.colour)
		}
	}
}

// drawAside points to a mark that is out of view, and some degrees to the right. It does so from the side of the window
// that the player should turn to. If they already face it, it is above or below them, and it points from the middle.
func drawAside(k *marker, m mark, label string, turn float64) {
	const ahead = 25
	row := ui.Rect{X: k.room.X, Y: k.room.H * 0.36, W: k.room.W, H: markEdge} // above the pads of a touch screen
	if math.Abs(turn) < ahead {
		k.label(label, k.emblem(m, row.X+row.W/2, row.Bottom(), markEdge, quietOpacity), m.kind.colour)
		return
	}
	cut := either(turn < 0, row.CutLeft, row.CutRight)
	k.arrow(cut(markEdge, 0), math.Copysign(90, turn), m.kind.colour)
	place := cut(markEdge, 0)
	k.label(label, k.emblem(m, place.X+markEdge/2, place.Bottom(), markEdge, 1), m.kind.colour)
}
