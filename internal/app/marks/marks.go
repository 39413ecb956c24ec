package marks

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
)

// Edge is the size of a mark's emblem.
const Edge = 22

// Kind is how the marks of one kind are drawn.
type Kind struct {
	Colour ui.Colour
	// Quiet is set if, on the horizon, it is named only while the player faces it.
	Quiet bool

	// picture is the name that its shape is kept under.
	picture string
	shape   func(x, y float64) bool
}

// The kinds that the game has.
var (
	Grave  = &Kind{picture: "grave mark", shape: inGravestone, Colour: ui.RGB(0xff8f80)}
	Friend = &Kind{picture: "friend mark", shape: inFigure, Colour: ui.RGB(0x7fe0ff)}
	Spawn  = &Kind{picture: "spawn mark", shape: inFigure, Colour: ui.White}
	Bed    = &Kind{picture: "bed mark", shape: inBed, Colour: ui.RGB(0xa8f0a0), Quiet: true}
	Pin    = &Kind{picture: "pin mark", shape: inPin, Colour: ui.Gold, Quiet: true}
)

// Mark is a place that is shown on the map and on the horizon.
type Mark struct {
	Kind *Kind
	Name string
	// Pos is in metres.
	Pos mgl64.Vec3
}

// LabelFrom returns the mark's name, with its distance from a place.
func (m Mark) LabelFrom(from mgl64.Vec3) string { return m.Name + "  " + HowFar(m.Pos.Sub(from).Len()) }

// OfMods returns the marks among what mods show or, if there are very many, those nearest a place. A few are always
// named, as graves are, and more are as quiet as pins.
func OfMods(items []protocol.DisplayItem, near mgl64.Vec3) (all []Mark) {
	const mostNamed, most = 6, 128
	for _, item := range items {
		if item.Kind == protocol.WorldMark {
			kind := &Kind{picture: "flag mark", shape: inFlag, Colour: ui.Legible(item.Colour)}
			all = append(all, Mark{kind, item.Text, item.At.Metres()})
		}
	}
	if len(all) > most {
		far := func(m Mark) float64 { return m.Pos.Sub(near).LenSqr() }
		slices.SortFunc(all, func(a, b Mark) int { return cmp.Compare(far(a), far(b)) })
		all = all[:most]
	}
	for _, m := range all {
		m.Kind.Quiet = len(all) > mostNamed
	}
	return all
}
