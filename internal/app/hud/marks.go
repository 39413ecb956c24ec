package hud

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// markEdge is the size of a mark's emblem.
const markEdge = 22

// markKind is how the marks of one kind are drawn.
type markKind struct {
	// emblem names the picture of its shape.
	emblem string
	shape  func(x, y float64) bool
	colour ui.Colour
	// quiet is set if, on the horizon, it is named only while the player faces it.
	quiet bool
}

var (
	graveMark  = &markKind{emblem: "grave mark", shape: inGravestone, colour: ui.RGB(0xff8f80)}
	friendMark = &markKind{emblem: "friend mark", shape: inFigure, colour: friendColour}
	bedMark    = &markKind{emblem: "bed mark", shape: inBed, colour: ui.RGB(0xa8f0a0), quiet: true}
	pinMark    = &markKind{emblem: "pin mark", shape: inPin, colour: ui.Gold, quiet: true}
)

// mark is a place that is shown on the map and on the horizon.
type mark struct {
	kind *markKind
	name string
	// pos is in metres.
	pos mgl64.Vec3
}

// allMarks returns the player's, with the most pressing first.
func (p *play) allMarks() (all []mark) {
	for i, at := range p.journal.Graves {
		all = append(all, mark{graveMark, either(i == 0, "Your things", "Older things"), middleOf(at)})
	}
	all = append(all, p.modMarks()...)
	all = append(all, p.friends()...)
	if p.journal.HasBed {
		all = append(all, mark{bedMark, "Your bed", middleOf(p.journal.Bed)})
	}
	for _, pin := range p.journal.Pins {
		all = append(all, mark{pinMark, pin.Name, middleOf(pin.At)})
	}
	return all
}

// modMarks returns the nearest of those that mods show. A few are always named, as graves are, and more are as quiet
// as pins.
func (p *play) modMarks() (all []mark) {
	const mostNamed, most = 6, 128
	for _, item := range p.client.Display() {
		if item.Kind == protocol.WorldMark {
			kind := &markKind{emblem: "flag mark", shape: inFlag, colour: legible(item.Colour)}
			all = append(all, mark{kind, item.Text, item.At.Metres()})
		}
	}
	if len(all) > most {
		self := p.client.Self().Pos
		far := func(m mark) float64 { return m.pos.Sub(self).LenSqr() }
		slices.SortFunc(all, func(a, b mark) int { return cmp.Compare(far(a), far(b)) })
		all = all[:most]
	}
	for _, m := range all {
		m.kind.quiet = len(all) > mostNamed
	}
	return all
}

func inFlag(x, y float64) bool {
	pole := math.Abs(x+0.1) < 0.1 && math.Abs(y) < 0.88
	return pole || x > -0.1 && math.Abs(y+0.42) < 0.46*(0.92-x)
}

// middleOf returns the middle of a block's floor.
func middleOf(at terrain.BlockPos) mgl64.Vec3 {
	return mgl64.Vec3{float64(at.X) + 0.5, float64(at.Y), float64(at.Z) + 0.5}
}

// blockOf returns the block that holds a place, or the nearest that the world has.
func blockOf(pos mgl64.Vec3) terrain.BlockPos {
	whole := func(metres float64) int32 { return int32(min(max(math.Floor(metres), -terrain.Edge), terrain.Edge)) }
	return terrain.BlockPos{X: whole(pos[0]), Y: whole(pos[1]), Z: whole(pos[2])}
}

func coordinates(at terrain.BlockPos) string { return fmt.Sprintf("%d, %d, %d", at.X, at.Y, at.Z) }

// labelFrom returns the mark's name, with its distance from a place.
func (m mark) labelFrom(from mgl64.Vec3) string { return m.name + "  " + howFar(m.pos.Sub(from).Len()) }

// howFar returns a distance, in enough detail to show that it is shrinking.
func howFar(metres float64) string {
	if metres >= 1000 && metres < 19_950 {
		return fmt.Sprintf("%.1f km", metres/1000)
	}
	return screen.Distance(int(metres))
}

// bearingOf returns the degrees from north to a step, clockwise.
func bearingOf(east, south float64) float64 { return mgl64.RadToDeg(math.Atan2(east, -south)) }

// whichWay returns the length and the direction of a step, as in "240 m north-east".
func whichWay(step mgl64.Vec3) string {
	points := [...]string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}
	return howFar(step.Len()) + " " + points[int(math.Round(bearingOf(step[0], step[2])/45))&7]
}

// marker draws the marks of one pass, and keeps their labels apart.
type marker struct {
	ui *ui.UI
	// room is where labels may lie, and taken is what they must keep off.
	room  ui.Rect
	taken []ui.Rect
}

// emblem draws a mark's emblem, standing on a point, and returns its place.
func (k *marker) emblem(m mark, x, y, edge, opacity float32) ui.Rect {
	r := ui.Rect{X: x - edge/2, Y: y - edge, W: edge, H: edge}
	paint := func(edge int) image.Image { return emblemPicture(edge, m.kind.shape) }
	k.ui.Picture(r, m.kind.emblem, 0, m.kind.colour.Faded(opacity), paint)
	return r
}

// arrow draws an arrowhead that is turned some degrees from pointing up.
func (k *marker) arrow(r ui.Rect, degrees float64, tint ui.Colour) {
	const turns = 32
	turn := int32(math.Round(degrees/360*turns)) & (turns - 1)
	paint := func(edge int) image.Image { return arrowPicture(edge, float64(turn)*360/turns) }
	k.ui.Picture(r, "arrow", turn, tint, paint)
}

// label writes some words over a place, or under it if there is no room. If both are taken, those of places that are
// together are listed one above another, and after a few are left out.
func (k *marker) label(text string, over ui.Rect, colour ui.Colour) {
	const mostListed, padding = 4, 14
	style := ui.Note.In(colour).At(ui.Middle)
	r, pitch := over.Centre(k.ui.Measure(text, style)+padding, style.Leading()), -style.Leading()-1
	r.X, r.Y = max(min(r.X, k.room.Right()-r.W), k.room.X), over.Y+pitch
	if r.Y < k.room.Y {
		r.Y, pitch = over.Bottom()+1, -pitch
	}
	under := r
	under.Y = over.Bottom() + 1
	isFree := func(r ui.Rect) bool { return !slices.ContainsFunc(k.taken, r.Overlaps) }
	if !isFree(r) && isFree(under) && under.Bottom() <= k.room.Bottom() {
		r = under
	}
	for range mostListed {
		if isFree(r) {
			k.taken = append(k.taken, r)
			k.ui.Tag(r.X+r.W/2, r.Y, text, style)
			return
		}
		r.Y += pitch
	}
}
