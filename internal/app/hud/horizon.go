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

// drawJournal draws over the world what comes of the player's bed, graves, pins and guide. It returns the place of
// the guide's card.
func (p *play) drawJournal(f display.Frame) ui.Rect {
	if !p.state.Asleep {
		p.drawHorizon(f)
	}
	p.drawDrowsiness()
	return p.drawLessonCard()
}

// drawHorizon draws the marks where they lie in the world. The newest grave has an arrow while it is out of view.
func (p *play) drawHorizon(f display.Frame) {
	u, self := p.ui, mgl64.Vec3(p.client.Self().Pos)
	k := &marker{ui: u, room: u.Bounds().Inset(screen.Margin, screen.Margin)}
	marks, fights := p.allMarks(), p.foughtGuardian() != nil
	faced := facedMark(marks, self, p.yaw)
	for i, m := range marks {
		step := m.pos.Sub(self)
		turn := turnTo(step, p.yaw)
		x, y, inFront := f.Project(m.pos.Add(mgl64.Vec3{0, either(m.kind == friendMark, 2.0, 1), 0}))
		x, y = x/u.Scale(), y/u.Scale()
		switch inView := inFront && u.Bounds().Contains(x, y); {
		case !inView && i == 0 && m.kind == graveMark:
			drawAside(k, m, m.labelFrom(self), turn)
		case !inView:
		case p.hasFigure(m) && step.Len() < nameMetres: // their name is over their head
		case m.kind.quiet && (fights || step.Len() < arrivedMetres):
		case m.kind.quiet && i != faced:
			k.emblem(m, x, y, quietEdge, quietOpacity)
		default:
			k.label(m.labelFrom(self), k.emblem(m, x, y, markEdge, 1), m.kind.colour)
		}
	}
}

// turnTo returns the degrees to the right from a yaw to a step.
func turnTo(step mgl64.Vec3, yaw float64) float64 {
	return math.Remainder(bearingOf(step[0], step[2])-yaw, 360)
}

// facedMark returns the index of the quiet mark that is most nearly ahead, or -1 if none is within facedDegrees. Only
// that one is named, or a few that lie the same way would hide the land.
func facedMark(marks []mark, from mgl64.Vec3, yaw float64) int {
	faced, least := -1, float64(facedDegrees)
	for i, m := range marks {
		step := m.pos.Sub(from)
		if turn := math.Abs(turnTo(step, yaw)); m.kind.quiet && step.Len() >= arrivedMetres && turn < least {
			faced, least = i, turn
		}
	}
	return faced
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
