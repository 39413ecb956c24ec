package hud

import (
	"slices"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

var friendColour = ui.RGB(0x7fe0ff)

// friends returns the marks of the player's. One who is near enough to be drawn is where their figure is.
func (p *play) friends() (all []mark) {
	for _, friend := range p.client.Friends() {
		m := mark{friendMark, friend.Name, friend.Pos.Metres()}
		if i := p.figureOf(friend.Name); i >= 0 {
			m.pos = p.entities[i].Pos
		}
		all = append(all, m)
	}
	return all
}

// figureOf returns a player's place among the entities, or -1.
func (p *play) figureOf(name string) int {
	named := func(e client.Entity) bool { return e.Kind == protocol.Player && e.Name == name }
	return slices.IndexFunc(p.entities, named)
}

// hasFigure reports whether a mark is that of a friend who is near enough to be drawn.
func (p *play) hasFigure(m mark) bool { return m.kind == friendMark && p.figureOf(m.name) >= 0 }
