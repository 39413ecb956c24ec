package sim

import (
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

// Bout is what an enemy remembers of its fight. It is its goal's to change, and is not saved.
type Bout struct {
	// Foe is the player that it fights, and Seen the tick at which it last noticed them.
	Foe  protocol.EntityID
	Seen protocol.Tick
	// Stage is what it has been doing since the tick Since, for the attack with the number Attack.
	Stage  Stage
	Since  protocol.Tick
	Attack int
	// Ready is when it may next wind up, and Made how many attacks it has made.
	Ready protocol.Tick
	Made  int
}

// Stage is a part of an attack.
type Stage uint8

// The stages, in order. Players can see that an enemy is winding up.
const (
	Stalking Stage = iota
	Winding
	Attacking
)

// MetrePerSecond is the unit of pushes, leaps and shots.
const MetrePerSecond = perSecond

// Bout returns what it remembers of its fight.
func (c Creature) Bout() *Bout { return &c.e.fighter.bout }

// Foe returns the player that it fights, or nil if they have died, left, got far away or can no longer be harmed.
func (c Creature) Foe() *Entity {
	foe := c.w.player(c.Bout().Foe)
	if foe == nil || foe.Player.dead() || !c.MayHarm(foe) || apart(c.e, foe) > giveUpDistance {
		return nil
	}
	return foe
}

// Distance returns how far its feet are from a place.
func (c Creature) Distance(to protocol.Vec) protocol.Length {
	return vectors.Distance(c.e.Body.Pos, to)
}

// Beyond returns the place that is some distance further than another, along the ground, as the creature sees it.
func (c Creature) Beyond(place protocol.Vec, distance protocol.Length) protocol.Vec {
	return vectors.Displaced(place, vectors.Resized(vectors.Levelled(vectors.Between(c.e.Body.Pos, place)), distance))
}

// Sees reports whether nothing solid is between it and some part of a player.
func (c Creature) Sees(player *Entity) bool {
	_, _, open := c.sightLine(player)
	return open
}

// AimAt returns the part of a player to aim at.
func (c Creature) AimAt(player *Entity) protocol.Vec {
	_, to, _ := c.sightLine(player)
	return to
}

// sightLine returns an open line to a player, to their middle if it can. One that is taller than a doorway stoops, or
// it could be hit from under any low roof.
func (c Creature) sightLine(player *Entity) (from, to protocol.Vec, open bool) {
	lowest := protocol.Length(3)
	if c.e.species.size().Height > 2*protocol.Metre {
		lowest = 1
	}
	for own := protocol.Length(3); own >= lowest; own-- {
		for _, theirs := range [...]protocol.Length{2, 3, 1} {
			if !c.w.obstructed(c.e.at(own), player.at(theirs)) {
				return c.e.at(own), player.at(theirs), true
			}
		}
	}
	return c.e.at(3), player.at(2), false
}

// Reaches reports whether a player's body is within a distance of its own, with nothing solid between.
func (c Creature) Reaches(player *Entity, distance protocol.Length) bool {
	own, other := c.e.box(), player.box()
	var gap protocol.Vec
	for axis := range gap {
		gap[axis] = protocol.Length(max(other.Min[axis]-own.Max[axis], own.Min[axis]-other.Max[axis], 0))
	}
	return vectors.Length(gap) <= distance && c.Sees(player)
}

// Reached returns the players that it reaches and may harm, in the order of their IDs.
func (c Creature) Reached(distance protocol.Length) []*Entity {
	size := c.e.species.size()
	return c.w.near(c.e, distance+max(size.Height, size.HalfWidth), func(other *Entity) bool {
		return other.Player != nil && !other.Player.dead() && c.MayHarm(other) && c.Reaches(other, distance)
	})
}

// Swing shows it striking.
func (c Creature) Swing() { c.e.swung = c.w.tick + gestureTicks }

// Flinch shows it hurt, as by running into something.
func (c Creature) Flinch() { c.e.hurt = c.w.tick + gestureTicks }

// Hit is its blow at a player, with more or less damage by the difficulty.
func (c Creature) Hit(player *Entity, blow Blow) Outcome {
	blow.Damage = c.w.creatureDamage(blow.Damage)
	blow.by = c.e
	return c.w.hitPlayer(player, blow, vectors.Between(c.e.Body.Pos, player.Body.Pos))
}

// Leap sends it towards a place at a speed along the ground, and up at another.
func (c Creature) Leap(toward protocol.Vec, speed, lift protocol.Length) {
	body := &c.e.Body
	body.Velocity = vectors.Resized(vectors.Levelled(vectors.Between(body.Pos, toward)), speed)
	body.Velocity[1] = lift
	body.Stance &^= protocol.OnGround
}

// Shot is what a creature shoots.
type Shot struct {
	// Missile is the name of its row in the table of creatures.
	Missile string
	// Speed is about how fast it flies.
	Speed protocol.Length
	Blow
}

// Shoot looses a missile at where a player is now. It hurts only players.
func (c Creature) Shoot(shot Shot, player *Entity) {
	w := c.w
	if w.missiles >= maxMissiles/2 {
		return
	}
	from, to, _ := c.sightLine(player)
	way := vectors.Between(from, to)
	ticks := max(vectors.Length(way)/(shot.Speed*protocol.StepsPerTick), 1)
	velocity := vectors.Scaled(way, 1, ticks*protocol.StepsPerTick)
	if w.species[w.missileKind(shot.Missile)].Medium != Air {
		velocity[1] += missileGravity * (ticks + 1) / 2
	}
	w.launchMissile(shot.Missile, &missile{blow: shot.Blow, by: c.e.ID}, from, velocity)
}

// HealthPercent returns how much of its health it has left.
func (c Creature) HealthPercent() int { return c.e.healthPercent() }

// Mend gives it back some percent of its full health.
func (c Creature) Mend(percent int) {
	c.e.mind.wounds = max(c.e.mind.wounds-c.e.species.Health*percent/100, 0)
}

// Vanish has it leave the world, without any drops.
func (c Creature) Vanish() { c.e.fighter.spent = true }
