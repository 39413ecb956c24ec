package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Events is what an actor did in a frame that can be heard.
type Events uint8

// The events. Called is a creature's cry.
const (
	Stepped Events = 1 << iota
	Landed
	Splashed
	Stroked
	Swung
	WasHurt
	Died
	Called
)

const (
	swingSeconds, flashSeconds, toppleSeconds = 0.28, 0.4, 0.45
	// lightSeconds is how long a light is trusted for, as finding one is a search.
	lightSeconds = 0.4
	// hardFall is the metres a second at which a landing is heard: faster than a jump's.
	hardFall = 9.5
	// leap is more metres than anything travels in a frame, so it is a teleport.
	leap = 20
	// neckTurn is how far a head turns before the body follows, in degrees.
	neckTurn = 50
)

// Actor is how one entity is moving. Its zero value has not been seen yet.
type Actor struct {
	client.Entity
	seen  bool
	model model
	// age counts seconds, from a start that differs for each so that a herd is not in step.
	age float32
	// pace counts footfalls, and effort is how far the limbs swing, from 0 to 1.
	pace, effort float32
	heading      float64 // the body's yaw, in degrees
	fall         float64 // the metres a second that it was last seen to drop
	// crouch, climb and topple ease from 0 to 1. swing and flash run from 1 down to 0.
	crouch, climb, topple, swing, flash float32

	light, lightFound mgl32.Vec3
	lightPlace        terrain.BlockPos
	lightDue          float32
}

// Update moves the actor on by a frame.
func (a *Actor) Update(e *client.Entity, seconds float32, w World) (events Events) {
	first := !a.seen
	if first {
		*a = Actor{Entity: *e, seen: true, age: float32(e.ID%64) * 1.37, heading: e.Yaw}
		a.topple = one(e.Appearance&protocol.Dead != 0)
	}
	if first || e.Creature != a.Creature {
		a.model = newModel(e.Creature, e.Name)
	}
	was := a.Entity
	a.Entity = *e
	a.age += seconds
	events = a.walk(&was, seconds)
	events |= a.act(&was, seconds)
	// Each cries now and then, at a period of its own.
	period := 9 + float32(e.ID%7)*2
	if a.model.calls && a.topple == 0 && int(a.age/period) != int((a.age-seconds)/period) {
		events |= Called
	}
	at := BlockAt(mgl64.Vec3(e.Pos).Add(mgl64.Vec3{0, 0.6, 0}))
	if first || at != a.lightPlace || a.age > a.lightDue {
		a.lightFound, a.lightPlace, a.lightDue = lightAt(w, at), at, a.age+lightSeconds
	}
	a.light = a.light.Add(a.lightFound.Sub(a.light).Mul(max(approach(8, seconds), one(first))))
	return events
}

func (a *Actor) walk(was *client.Entity, seconds float32) (events Events) {
	moved := mgl64.Vec3(a.Pos).Sub(was.Pos)
	if moved.Len() > leap {
		moved = mgl64.Vec3{}
	}
	now, began := a.Stance, a.Stance&^was.Stance
	walked := float32(math.Hypot(moved[0], moved[2]))
	switch {
	case now&protocol.Flying != 0 || a.model.isItem():
		walked = 0
	case now&(protocol.Climbing|protocol.Swimming) != 0:
		walked = float32(moved.Len())
	}
	if walked > 0 {
		before := a.pace
		a.pace += walked / a.model.stride
		if int(a.pace) != int(before) {
			switch {
			case now&protocol.Swimming != 0:
				events |= Stroked
			case now&(protocol.OnGround|protocol.Climbing) != 0 && now&protocol.Sneaking == 0:
				events |= Stepped
			}
		}
		a.pace = float32(math.Mod(float64(a.pace), 2))
	}
	switch {
	case began&protocol.Swimming != 0 && a.fall > 2:
		events |= Splashed
	case began&protocol.OnGround != 0 && a.fall > hardFall:
		events |= Landed
	case began&protocol.OnGround != 0 && a.fall > 2 && !a.model.isItem():
		events |= Stepped
	}
	if moved[1] != 0 || began != 0 { // the last frame of a fall is a short one
		a.fall = max(-moved[1]/float64(max(seconds, 1e-3)), a.fall*0.8*float64(one(began == 0 && moved[1] < 0)))
	}
	speed := walked / max(seconds, 1e-3)
	a.effort += (min(speed/(2.8*a.model.stride), 1) - a.effort) * approach(10, seconds)
	// The body follows the head as it walks, and otherwise only when the neck is at its limit.
	follows := moved.Len() > 0 || a.swing > 0 || !a.model.biped
	twist := math.Remainder(a.Yaw-a.heading, 360) * float64(1-approach(10*one(follows), seconds))
	a.heading = a.Yaw - mgl64.Clamp(twist, -neckTurn, neckTurn)
	a.crouch += (one(now&protocol.Sneaking != 0) - a.crouch) * approach(14, seconds)
	a.climb += (one(now&protocol.Climbing != 0 && now&protocol.OnGround == 0) - a.climb) * approach(10, seconds)
	return events
}

func (a *Actor) act(was *client.Entity, seconds float32) (events Events) {
	began := a.Appearance &^ was.Appearance
	a.swing, a.flash = max(a.swing-seconds/swingSeconds, 0), max(a.flash-seconds/flashSeconds, 0)
	if a.Appearance&protocol.Swinging != 0 && a.swing == 0 {
		a.swing = 1
		events |= Swung
	}
	if began&protocol.Dead != 0 {
		a.flash = 1
		events |= Died
	} else if began&protocol.Hurt != 0 {
		a.flash = 1
		events |= WasHurt
	}
	a.topple = min(a.topple+seconds/toppleSeconds, 1) * one(a.Appearance&protocol.Dead != 0)
	return events
}

// Crouch returns how far it has bent to sneak, from 0 to 1.
func (a *Actor) Crouch() float32 { return a.crouch }

// Flash returns how freshly it was hurt, from 1 down to 0.
func (a *Actor) Flash() float32 { return a.flash }

// Daylight returns how much of the open sky's light reaches it, from 0 to 1.
func (a *Actor) Daylight() float32 { return a.light[0] / terrain.MaxLight }

func one(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
