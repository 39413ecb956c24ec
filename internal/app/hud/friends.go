package hud

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/protocol"
)

var friendColour = ui.RGB(0x7fe0ff)

// friend is where one is, in metres.
type friend struct {
	name string
	pos  mgl64.Vec3
}

// friends returns the player's. One who is near enough to be drawn is where their figure is.
func (p *play) friends() (all []friend) {
	for _, mark := range p.client.Friends() {
		f := friend{mark.Name, mark.Pos.Metres()}
		if i := p.figureOf(mark.Name); i >= 0 {
			f.pos = p.entities[i].Pos
		}
		all = append(all, f)
	}
	return all
}

// figureOf returns a player's place among the entities, or -1.
func (p *play) figureOf(name string) int {
	named := func(e client.Entity) bool { return e.Kind == protocol.Player && e.Name == name }
	return slices.IndexFunc(p.entities, named)
}

// drawFriends marks those who are too far away to have their names over their heads.
func (p *play) drawFriends(f display.Frame) {
	const edge = 18
	u, self, style := p.ui, mgl64.Vec3(p.client.Self().Pos), ui.Note.In(friendColour).At(ui.Middle)
	var labels []ui.Rect
	for _, friend := range p.friends() {
		head := friend.pos.Add(mgl64.Vec3{0, 2, 0})
		metres := head.Sub(self).Len()
		x, y, inFront := f.Project(head)
		if !inFront || metres < nameMetres && p.figureOf(friend.name) >= 0 {
			continue
		}
		pin := ui.Rect{X: x / u.Scale(), Y: y/u.Scale() - edge/2}.Centre(edge, edge)
		p.drawPin(pin)
		text := friend.name + "  " + screen.Distance(int(metres))
		label := ui.Rect{X: x / u.Scale(), Y: pin.Y - style.Leading()}.Centre(u.Measure(text, style), 0)
		label.H = style.Leading()
		for slices.ContainsFunc(labels, label.Overlaps) { // friends who are together are listed upward
			label.Y -= label.H + 1
		}
		labels = append(labels, label)
		u.Tag(x/u.Scale(), label.Y, text, style)
	}
}

// drawPin draws an arrowhead that points down.
func (p *play) drawPin(r ui.Rect) {
	p.ui.Picture(r, "pin", 0, friendColour, func(edge int) image.Image { return arrowPicture(edge, 180) })
}
