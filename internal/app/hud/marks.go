package hud

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/view/display"
)

// allMarks returns the player's, with the most pressing first.
func (p *play) allMarks() (all []marks.Mark) {
	add := func(kind *marks.Kind, name string, pos mgl64.Vec3) {
		all = append(all, marks.Mark{Kind: kind, Name: name, Pos: pos})
	}
	for i, at := range p.journal.Graves {
		add(marks.Grave, either(i == 0, "Your things", "Older things"), marks.MiddleOf(at))
	}
	all = append(all, marks.OfMods(p.client.Display(), p.client.Self().Pos)...)
	for _, friend := range p.client.Friends() {
		pos := friend.Pos.Metres()
		if figure := p.figureOf(friend.Name); figure != nil {
			pos = figure.Pos
		}
		add(marks.Friend, friend.Name, pos)
	}
	if p.journal.HasBed {
		add(marks.Bed, "Your bed", marks.MiddleOf(p.journal.Bed))
	}
	for _, pin := range p.journal.Pins {
		add(marks.Pin, pin.Name, marks.MiddleOf(pin.At))
	}
	return all
}

// drawHorizon draws the marks where they lie in the world. It leaves out the quiet ones in a fight with a guardian,
// and a friend whose name is over their head.
func (p *play) drawHorizon(f display.Frame) {
	self, fights := mgl64.Vec3(p.client.Self().Pos), p.foughtGuardian() != nil
	shown := slices.DeleteFunc(p.allMarks(), func(m marks.Mark) bool {
		isNamed := m.Kind == marks.Friend && p.figureOf(m.Name) != nil && m.Pos.Sub(self).Len() < nameMetres
		return isNamed || m.Kind.Quiet && fights
	})
	k := &marks.Marker{UI: p.ui, Room: p.ui.Bounds().Inset(screen.Margin, screen.Margin), Taken: p.covered}
	k.DrawHorizon(f, shown, self, p.yaw)
}
