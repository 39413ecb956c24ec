package hud

import (
	"math"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
)

const (
	// maxFingers is all that a player has.
	maxFingers = 10
	// pixelsPerPoint is how far a mouse moves to turn the head as much as a finger does in a point.
	pixelsPerPoint = 2.5
	// A finger stickReach points from where it came down walks at full speed, and one at sprintReach sprints.
	stickReach, sprintReach = 48, 90
)

// role is what a finger does in the game.
type role uint8

const (
	// A finger on the world is undecided until it slides to look, rests to dig, or lifts as a tap.
	undecided role = iota
	looking
	steering
	// holding is a finger that stands for an action's key.
	holding
)

type finger struct {
	screen.Finger
	role   role
	action prefs.Action
}

// touches is the state of a touch screen while no screen shows.
type touches struct {
	fingers map[int]*finger
	// aiming is the finger that takes the crosshair's place, or nil.
	aiming *finger
	// tapDigs is set if a tap on the world digs. Otherwise it places or uses.
	tapDigs bool
	// pads is the buttons of the latest frame.
	pads []pad
}

func (p *play) handleTouch(e ui.Event) {
	f := p.fingers[e.Finger]
	switch {
	case e.Kind == ui.Touch && f == nil && len(p.fingers) < maxFingers:
		p.putFinger(e)
	case f == nil:
	case e.Kind == ui.Slide:
		p.slideFinger(f, e)
	case e.Kind == ui.Lift:
		delete(p.fingers, e.Finger)
		p.liftFinger(f)
	}
}

func (p *play) putFinger(e ui.Event) {
	f := &finger{Finger: p.deck.FingerOf(e)}
	if p.fingers == nil {
		p.fingers = map[int]*finger{}
	}
	for _, b := range p.pads {
		if b.place.Contains(f.X, f.Y) {
			p.fingers[e.Finger] = f
			p.pressPad(f, b)
			return
		}
	}
	if p.stickZone().Contains(f.X, f.Y) && p.stickFinger() == nil {
		f.role = steering
	}
	p.fingers[e.Finger] = f
}

func (p *play) pressPad(f *finger, b pad) {
	f.role, f.action = holding, b.action
	if b.action == switchTap {
		p.tapDigs = !p.tapDigs
		return
	}
	p.sendKey(ui.Press, b.action)
}

// sendKey acts as if an action's key had been pressed or released.
func (p *play) sendKey(kind ui.Kind, action prefs.Action) {
	if action < prefs.Actions {
		p.Handle(ui.Event{Kind: kind, Key: p.prefs.Keys[action]})
	}
}

func (p *play) slideFinger(f *finger, e ui.Event) {
	right, down := p.deck.Follow(&f.Finger, e)
	if f.role == undecided && f.Strayed() {
		f.role = looking
	}
	switch {
	case f.role == looking, f.role == holding && f.action == prefs.Use: // one thumb both draws a bow and aims it
		p.Turn(float64(right*pixelsPerPoint), float64(down*pixelsPerPoint))
	case f.role == steering:
		p.client.Veer(p.steering())
	}
}

func (p *play) liftFinger(f *finger) {
	switch f.role {
	case undecided:
		p.tap(f)
	case steering:
		p.client.Steer(p.steering(), nil)
	case holding:
		p.sendKey(ui.Release, f.action)
	}
	if p.aiming == f {
		p.aiming = nil
	}
}

// tap acts once on what is under a finger. A creature is struck, unless what is in the hand is for tending it.
func (p *play) tap(f *finger) {
	if p.aiming != nil || p.held[prefs.Use] {
		return
	}
	p.aiming = f
	p.takeAim()
	creature := p.aim.creature
	offers := p.tends() && isOffering(p.state.InHand())
	strikes := creature != nil && !creature.Creature.Vehicle && !offers
	action := either(p.tapDigs || strikes, prefs.Dig, prefs.Use)
	p.sendKey(ui.Press, action)
	p.sendKey(ui.Release, action)
}

// digUnderRestingFinger starts to dig, as a held button does, where a finger has rested on the world.
func (p *play) digUnderRestingFinger() {
	for _, f := range p.fingers {
		if f.role == undecided && p.aiming == nil && !p.config.Watching && p.deck.Since(f.Since) > screen.LongTouch {
			f.role, f.action = holding, prefs.Dig
			p.aiming = f
			p.sendKey(ui.Press, prefs.Dig)
		}
	}
}

// stickZone returns where a finger that comes down takes the stick.
func (p *play) stickZone() ui.Rect {
	const width, height = 230, 260
	return ui.Rect{Y: p.ui.Bounds().H - height - p.padsRise(), W: width, H: height + p.padsRise()}
}

func (p *play) stickFinger() *finger {
	for _, f := range p.fingers {
		if f.role == steering {
			return f
		}
	}
	return nil
}

// stick returns the degrees from ahead at which the stick is pushed, and how many points it is pushed by.
func (p *play) stick() (turn, push float64) {
	f := p.stickFinger()
	if f == nil || !f.Strayed() {
		return 0, 0
	}
	right, ahead := float64(f.X-f.FromX), float64(f.FromY-f.Y)
	return math.Atan2(right, ahead) * 180 / math.Pi, math.Hypot(right, ahead)
}
