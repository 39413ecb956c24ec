package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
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
	// youngSize is the share of its parents' size that a young one has, and youngHead how much larger its head is.
	youngSize, youngHead = 0.55, 1.45
	// heartSeconds is the time between the hearts over one that is fond.
	heartSeconds = 0.45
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
	// These ease from 0 to 1 too: as it winds up, raises its shield, leaves the ground, sits, and opens its glider.
	wind, guard, aloft, seated, open float32
	// velocity and speed are in metres a second, and bank is how far it leans into a turn, in radians.
	velocity    mgl32.Vec3
	speed, bank float32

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
		a.aloft = one(e.Stance&protocol.OnGround == 0)
		a.seated, a.open = one(e.Guise&protocol.Boating != 0), one(e.Guise&protocol.Gliding != 0)
	}
	if first || e.Creature != a.Creature {
		a.model = newModel(e.Creature, e.Name)
	}
	was := a.Entity
	a.Entity = *e
	a.age += seconds
	events = a.walk(&was, seconds)
	events |= a.act(&was, seconds)
	events |= a.change(&was, seconds)
	// Each cries now and then, at a period of its own.
	period := 9 + float32(e.ID%7)*2
	if a.model.calls && a.topple == 0 && a.passed(period, seconds) {
		events |= Called
	}
	if a.Guise&protocol.Fond != 0 && a.passed(heartSeconds, seconds) {
		events |= Yearned
	}
	at := BlockAt(mgl64.Vec3(e.Pos).Add(mgl64.Vec3{0, 0.6, 0}))
	if first || at != a.lightPlace || a.age > a.lightDue {
		a.lightFound, a.lightPlace, a.lightDue = lightAt(w, at), at, a.age+lightSeconds
	}
	a.light = a.light.Add(a.lightFound.Sub(a.light).Mul(max(approach(8, seconds), one(first))))
	return events
}

// passed reports whether its age has passed a multiple of a period in the last seconds.
func (a *Actor) passed(period, seconds float32) bool {
	return int(a.age/period) != int((a.age-seconds)/period)
}

// Leave returns what it does as it goes from the world, or from the part that the player is told of.
func (a *Actor) Leave() Events {
	switch g := &a.model.gait; {
	case a.Appearance&protocol.Dead != 0:
		return Faded
	case a.wind > 0.5 && g.woundEnd != 0:
		return g.woundEnd
	default:
		return g.end
	}
}

func (a *Actor) walk(was *client.Entity, seconds float32) (events Events) {
	moved := mgl64.Vec3(a.Pos).Sub(was.Pos)
	if moved.Len() > leap {
		moved = mgl64.Vec3{}
	}
	now, began := a.Stance, a.Stance&^was.Stance
	walked := float32(math.Hypot(moved[0], moved[2]))
	stride, step := a.model.stride*a.size(), a.model.gait.step
	switch {
	case now&protocol.Flying != 0 || a.model.isItem() || a.Guise&(protocol.Gliding|protocol.Sleeping) != 0:
		walked = 0
	case a.Guise&protocol.Boating != 0:
		stride, step = strokeMetres/2, 0
	case now&(protocol.Climbing|protocol.Swimming) != 0:
		walked = float32(moved.Len())
	}
	if walked > 0 {
		before := a.pace
		a.pace += walked / stride
		if int(a.pace) != int(before) {
			switch {
			case a.Guise&protocol.Boating != 0 && now&protocol.OnGround == 0 && int(a.pace) == 1:
				events |= Rowed
			case step == 0:
			case now&protocol.Swimming != 0:
				events |= Stroked
			case now&(protocol.OnGround|protocol.Climbing) != 0 && now&protocol.Sneaking == 0:
				events |= step
			}
		}
		a.pace = float32(math.Mod(float64(a.pace), 2))
	}
	switch {
	case step == 0:
	case began&protocol.Swimming != 0 && a.fall > 2:
		events |= Splashed
	case began&protocol.OnGround != 0 && a.fall > hardFall:
		events |= Landed
	case began&protocol.OnGround != 0 && a.fall > 2 && !a.model.isItem():
		events |= step
	}
	if moved[1] != 0 || began != 0 { // the last frame of a fall is a short one
		a.fall = max(-moved[1]/float64(max(seconds, 1e-3)), a.fall*0.8*float64(one(began == 0 && moved[1] < 0)))
	}
	speed := walked / max(seconds, 1e-3)
	fullSpeed := 2.8 * stride
	if a.Guise&protocol.Boating != 0 {
		fullSpeed = 2
	}
	a.effort += (min(speed/fullSpeed, 1) - a.effort) * approach(10, seconds)
	a.steer(moved, seconds)
	a.face(moved.Len() > 0, seconds)
	a.crouch += (one(now&protocol.Sneaking != 0) - a.crouch) * approach(14, seconds)
	a.climb += (one(now&protocol.Climbing != 0 && now&protocol.OnGround == 0) - a.climb) * approach(10, seconds)
	return events
}

// face turns the body to follow the head as it walks or fights, and otherwise only when the neck is at its limit.
func (a *Actor) face(moving bool, seconds float32) {
	switch {
	case a.Guise&rides != 0:
	case a.Guise&protocol.Sleeping != 0:
		a.heading = a.Yaw
	default:
		follows := moving || a.swing > 0 || a.Guise&(protocol.Winding|protocol.Guarding) != 0 || !a.model.biped
		twist := math.Remainder(a.Yaw-a.heading, 360) * float64(1-approach(10*one(follows), seconds))
		a.heading = a.Yaw - mgl64.Clamp(twist, -neckTurn, neckTurn)
	}
}

// change eases it into its guise.
func (a *Actor) change(was *client.Entity, seconds float32) (events Events) {
	const unwindSeconds = 0.14
	now, began := a.Guise, a.Guise&^was.Guise
	if now&protocol.Winding != 0 {
		a.wind = min(a.wind+seconds/max(a.model.gait.windSeconds, unwindSeconds), 1)
	} else {
		a.wind = max(a.wind-seconds/unwindSeconds, 0)
	}
	a.guard += (one(now&protocol.Guarding != 0) - a.guard) * approach(18, seconds)
	a.aloft += (one(a.Stance&(protocol.OnGround|protocol.Swimming) == 0) - a.aloft) * approach(12, seconds)
	a.seated += (one(now&protocol.Boating != 0) - a.seated) * approach(10, seconds)
	a.open += (one(now&protocol.Gliding != 0) - a.open) * approach(8, seconds)
	if began&protocol.Winding != 0 {
		events |= a.model.gait.windUp
	}
	if began&protocol.Gliding != 0 {
		events |= Unfurled
	}
	return events
}

// size returns how large it is beside its model.
func (a *Actor) size() float32 { return mix(1, youngSize, one(a.Guise&protocol.Young != 0)) }

// shiver swings fast between −1 and 1 during a wind-up.
func (a *Actor) shiver() float32 { return a.wind * sin(38*a.age) }

func (a *Actor) act(was *client.Entity, seconds float32) (events Events) {
	began := a.Appearance &^ was.Appearance
	a.swing, a.flash = max(a.swing-seconds/swingSeconds, 0), max(a.flash-seconds/flashSeconds, 0)
	if a.Appearance&protocol.Swinging != 0 && a.swing == 0 {
		a.swing = 1
		events |= a.model.gait.blow
		if a.aloft > 0.1 {
			events |= a.model.gait.leapBlow
		}
	}
	if began&protocol.Dead != 0 {
		a.flash = 1
		events |= Died
	} else if began&protocol.Hurt != 0 {
		a.flash = 1
		events |= WasHurt
		if a.Guise&protocol.Guarding != 0 {
			events |= Blocked
		}
	}
	a.topple = min(a.topple+seconds/toppleSeconds, 1) * one(a.Appearance&protocol.Dead != 0)
	return events
}

// Reach returns how far any of it may be from a metre above its feet, in metres.
func (a *Actor) Reach() float32 { return a.model.reach }

// Surrounds reports whether it is a player on foot who stands where an eye is, and so would only block its view.
func (a *Actor) Surrounds(eye mgl64.Vec3) bool {
	const radius, headroom = 0.4, 0.2 // metres
	to := eye.Sub(a.Pos)
	within := math.Hypot(to[0], to[2]) < radius && to[1] > 0 && to[1] < float64(a.model.height)+headroom
	return within && a.Kind == protocol.Player && a.Guise&rides == 0
}

// Daylight returns how much of the open sky's light reaches it, from 0 to 1.
func (a *Actor) Daylight() float32 { return a.light[0] / terrain.MaxLight }

func one(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
