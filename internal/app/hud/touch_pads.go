package hud

import (
	"math"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

// switchTap is the action of the pad that chooses what a tap does. It has no key.
const switchTap, tapLabel = prefs.Actions, "Tap to"

// padEdge is the size of a round pad.
const padEdge = 72

// pad is a button over the world, which a finger holds in place of a key.
type pad struct {
	place  ui.Rect
	action prefs.Action
}

func (b pad) name() string {
	if b.action == switchTap {
		return tapLabel
	}
	return b.action.String()
}

// padsRise returns how far the stick and the round pads are lifted, where there is no room for them beside the hotbar.
func (p *play) padsRise() float32 {
	const least = game.HotbarSlots*hotbarEdge + 4*padEdge
	return either[float32](p.ui.Bounds().W < least && !p.config.Watching, hotbarEdge+symbolEdge+2*ui.Gap, 0)
}

// drawPads draws the controls of a touch screen.
func (p *play) drawPads() {
	room := p.ui.Bounds().Inset(screen.Margin, screen.Margin)
	top := room.CutTop(44, 0)
	word := func(action prefs.Action, label string) {
		place := top.CutRight(68, 6)
		p.drawPad(pad{place, action}, ui.Radius+3)
		p.ui.Text(place, label, middle)
	}
	word(prefs.Menu, "Menu")
	word(prefs.Map, "Map")
	room.CutBottom(p.padsRise(), 0)
	room = room.Inset(ui.Gap, ui.Gap)
	p.drawStick(room)
	column := room.CutRight(padEdge, ui.Gap)
	p.drawArrowPad(pad{column.CutBottom(padEdge, ui.Gap), prefs.Sneak}, 180)
	p.drawArrowPad(pad{column.CutBottom(padEdge, ui.Gap), prefs.Jump}, 0)
	if p.config.Watching {
		return
	}
	word(prefs.Chat, "Chat")
	word(prefs.Inventory, "Items")
	if p.mayFly() {
		word(prefs.Fly, either(p.flying, "Walk", "Fly"))
	}
	if !p.survival() {
		word(prefs.Undo, "Undo")
	}
	place := column.CutBottom(padEdge, ui.Gap)
	p.drawPad(pad{place, switchTap}, padEdge/2)
	lines := place.Centre(padEdge, 40)
	p.ui.Text(lines.CutTop(18, 0), tapLabel, ui.Note.At(ui.Middle))
	p.ui.Text(lines, either(p.tapDigs, "dig", "place"), middle)
	if label := p.usePadLabel(); label != "" {
		place = room.CutRight(padEdge, 0)
		place.CutBottom(padEdge, ui.Gap)
		place = place.CutBottom(padEdge, 0)
		p.drawPad(pad{place, prefs.Use}, padEdge/2)
		p.ui.Text(place, label, middle)
	}
}

// usePadLabel returns that of the pad for what must be held down to be used. It is empty if there is no such pad.
func (p *play) usePadLabel() string {
	switch item := p.state.InHand(); {
	case item.Tool == game.Bow:
		return "Draw"
	case item.Tool == game.Spyglass:
		return "Look"
	case item.Behaviour == tilling:
		return "Till"
	case item.Behaviour == sowing:
		return "Sow"
	case p.hasShield() && item.Block == terrain.Air && item.Aims == game.AimsNowhere && item.Food == 0:
		return "Guard"
	}
	return ""
}

func (p *play) drawPad(b pad, radius float32) {
	p.pads = append(p.pads, b)
	p.ui.Spot(b.name(), b.place)
	colour := ui.Shade
	if b.action < prefs.Actions && p.held[b.action] {
		colour = ui.White.Faded(0.4)
	}
	p.ui.Box(b.place, radius, colour)
	p.ui.Outline(b.place, radius, 1.5, ui.White.Faded(0.3))
}

func (p *play) drawArrowPad(b pad, degrees float64) {
	p.drawPad(b, padEdge/2)
	k := marks.Marker{UI: p.ui}
	k.Arrow(b.place.Centre(40, 40), degrees, ui.White)
}

// drawStick draws it where its finger came down, or else in the corner of a rectangle.
func (p *play) drawStick(room ui.Rect) {
	const edge, knobEdge = 2*stickReach + 24, 52
	base := ui.Rect{X: room.X, Y: room.Bottom() - edge - ui.Gap, W: edge, H: edge}
	knob := base.Centre(knobEdge, knobEdge)
	if f := p.stickFinger(); f != nil {
		right, down := f.X-f.FromX, f.Y-f.FromY
		part := stickReach / max(float32(math.Hypot(float64(right), float64(down))), stickReach)
		base = ui.Rect{X: f.FromX, Y: f.FromY}.Centre(edge, edge)
		knob = ui.Rect{X: f.FromX + part*right, Y: f.FromY + part*down}.Centre(knobEdge, knobEdge)
	}
	p.ui.Box(base, edge/2, ui.Shade.Faded(0.6))
	p.ui.Outline(base, edge/2, 1.5, ui.White.Faded(0.3))
	_, push := p.stick()
	p.ui.Box(knob, knobEdge/2, either(push > sprintReach, ui.Gold, ui.White).Faded(0.6))
}
