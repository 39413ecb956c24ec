package hud

import (
	"math"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	fullDraw = game.DrawTicks * protocol.TickPeriod
	// leastDraw keeps a stray click from wasting an arrow.
	leastDraw = fullDraw / 5
	// spyglassPower and bowPower are how many times larger things look, through the one and along the other.
	spyglassPower, bowPower = 10, 1.15
	// zoomTime is how long the view takes to go about two thirds of the way to another magnification.
	zoomTime = 70 * time.Millisecond
)

// grip is what the player does for as long as they hold the button that uses.
type grip uint8

const (
	loosened grip = iota
	drawing
	spying
	guarding
)

// gripping is the state of a grip, and of the view that follows it.
type gripping struct {
	grip grip
	// gripped is when it began, and grippedSlot what was in the hand then.
	gripped     time.Time
	grippedSlot game.Slot
	// zoom is the logarithm of the view's magnification, as of the time zoomed.
	zoom   float64
	zoomed time.Time
}

// takeGrip starts whichever grip suits an item that has no other use.
func (p *play) takeGrip(item game.Item) {
	switch {
	case item.Tool == game.Bow && p.survival() && p.arrows() == 0:
		p.notify("You have no arrows")
	case item.Tool == game.Bow:
		p.grip = drawing
	case item.Tool == game.Spyglass:
		p.grip = spying
		p.learn(item)
	case p.hasShield():
		p.grip = guarding
	}
	p.gripped, p.grippedSlot = p.deck.Now(), p.state.Held
	if p.grip == drawing || p.grip == spying {
		p.stopDigging()
	}
}

// keepGrip ends a grip whose item has left the hand, and moves the view on toward the magnification that suits.
func (p *play) keepGrip() {
	tool, wanted := p.state.InHand().Tool, p.glidingPower()
	switch {
	case p.grip == drawing && tool == game.Bow && p.grippedSlot == p.state.Held:
		wanted *= 1 + (bowPower-1)*p.drawn()
	case p.grip == spying && tool == game.Spyglass:
		wanted = spyglassPower
	case p.grip == guarding && p.hasShield():
	default:
		p.grip = loosened
	}
	left := (p.zoom - math.Log(wanted)) * math.Exp(-float64(p.deck.Since(p.zoomed))/float64(zoomTime))
	if math.Abs(left) < 1e-3 {
		left = 0
	}
	p.zoom, p.zoomed = math.Log(wanted)+left, p.deck.Now()
}

func (p *play) magnification() float64 { return math.Exp(p.zoom) }

// loose ends a grip because its button is released. That shoots a bow.
func (p *play) loose() {
	was, held, item := p.grip, p.deck.Since(p.gripped), p.state.InHand()
	p.grip = loosened
	switch {
	case was != drawing || item.Tool != game.Bow:
	case held < leastDraw:
		p.notify(p.usage(item))
	default:
		p.client.Shoot(p.look(), held, p.learnt(item))
	}
}

// drawn returns how far the bow is drawn, from 0 to 1.
func (p *play) drawn() float64 {
	if p.grip != drawing {
		return 0
	}
	return min(float64(p.deck.Since(p.gripped))/float64(fullDraw), 1)
}

func (p *play) arrows() int { return game.Count(p.state.Inventory[:], terrain.OwnPrefix+"arrow") }

// canGuard reports whether the button for sneaking would raise a shield, and not dive, sink or leave a boat.
func (p *play) canGuard() bool {
	body := p.client.Self().Predicted
	return body.Ride == protocol.OnFoot && body.Stance&(protocol.Flying|protocol.Swimming|protocol.Climbing) == 0
}

func (p *play) guards() bool {
	return p.hasShield() && p.steering().Buttons&protocol.Sneak != 0 && p.canGuard()
}

// drawBow draws a ring that closes on the crosshair as the bow is drawn, and how many arrows are left.
func (p *play) drawBow() {
	const widest, tightest, steps = 44, 15, 12
	if p.grip != drawing {
		return
	}
	u, drawn := p.ui, p.drawn()
	// The ring has only a few sizes, as each is a picture in the atlas.
	radius := widest - (widest-tightest)*float32(math.Floor(drawn*steps))/steps
	ring := u.Bounds().Centre(2*radius, 2*radius)
	u.Outline(ring.Inset(-1, -1), radius+1, 4, ui.Black.Faded(0.3))
	u.Outline(ring, radius, 2, either(drawn == 1, ui.Gold, ui.White.Faded(0.8)))
	if p.survival() {
		u.Tag(u.Bounds().W/2, u.Bounds().H/2+widest+ui.Gap, words.Count(p.arrows(), "arrow"), ui.Note.At(ui.Middle))
	}
}

// drawSpyglass draws its rim.
func (p *play) drawSpyglass() {
	if p.grip != spying {
		return
	}
	u := p.ui
	edge := 0.9 * min(u.Bounds().W, u.Bounds().H)
	u.Vignette(u.Bounds().Centre(edge*0.85, edge*0.85), 1/0.85, ui.Black.Faded(0.35))
	u.Vignette(u.Bounds().Centre(edge, edge), 1.005, ui.RGB(0x9a6a30))
	u.Vignette(u.Bounds().Centre(edge*1.02, edge*1.02), 1.02, ui.RGB(0x08080a))
}
