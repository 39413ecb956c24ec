package sim

import (
	"cmp"
	"slices"

	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

// Creature is one creature, as the hooks of a [Goal] see it. It is valid only during the call.
type Creature struct {
	w    *World
	e    *Entity
	goal *Goal
}

// Luck returns a random number that depends only on the creature and the tick.
func (c Creature) Luck() uint64 { return c.w.luck(c.e) }

// MayHarm reports whether a player can be hurt by creatures: they play survival, and the world is not peaceful.
func (c Creature) MayHarm(player *Entity) bool {
	return player.Player.survival() && c.w.creatureDamage(1) > 0
}

// NearestPlayer returns the nearest one within a distance who may be chased and is wanted, or nil.
func (c Creature) NearestPlayer(within protocol.Length, wanted func(*Entity) bool) *Entity {
	fairGame := func(player *Entity) bool { return player.Player.spared <= c.w.tick && wanted(player) }
	return c.NearestVisitor(within, fairGame)
}

// NearestVisitor returns the nearest living player within a distance who is wanted, or nil.
func (c Creature) NearestVisitor(within protocol.Length, wanted func(*Entity) bool) *Entity {
	players := slices.DeleteFunc(c.w.playersNear(c.e, within), func(player *Entity) bool {
		return player.Player.dead() || !wanted(player)
	})
	if len(players) == 0 {
		return nil
	}
	return slices.MinFunc(players, func(a, b *Entity) int { return cmp.Compare(apart(c.e, a), apart(c.e, b)) })
}

// Stroll sends it off on a random way, at a pace, until it next decides. It stops short of walls, pits and ponds.
func (c Creature) Stroll(pace int) {
	c.w.setErrand(c.e, strolling, pace, max(c.e.mind.until, c.w.tick)-c.w.tick)
	c.e.mind.way = c.w.anyWay(c.e)
}

// Chase has it find its way to a player for some ticks, or until they are dead or far away.
func (c Creature) Chase(player *Entity, ticks protocol.Tick) {
	c.w.setErrand(c.e, chasing, c.e.species.pace(), ticks)
	c.e.mind.other, c.e.mind.chase = player.ID, c.goal
}

// Follow is like [Creature.Chase] at some pace, but it stops a step short of the player.
func (c Creature) Follow(player *Entity, pace int, ticks protocol.Tick) {
	c.w.setErrand(c.e, following, pace, ticks)
	c.e.mind.other = player.ID
}

// Flee has it run from a player for some ticks, or until they are dead or far away.
func (c Creature) Flee(player *Entity, ticks protocol.Tick) {
	c.w.setErrand(c.e, fleeing, c.e.species.pace(), ticks)
	c.e.mind.other = player.ID
}

// Fleeing reports whether it is running from someone.
func (c Creature) Fleeing() bool { return c.e.mind.errand == fleeing }

// HoldOff keeps it from catching anyone for some ticks.
func (c Creature) HoldOff(ticks protocol.Tick) { c.e.ready = c.w.tick + ticks }

// GoTo has it find its way to a place at a pace, and stay there, until some ticks are over.
func (c Creature) GoTo(to protocol.Vec, pace int, ticks protocol.Tick) {
	c.w.setErrand(c.e, travelling, pace, ticks)
	c.e.mind.aimAt(to)
}

// Dash has it go straight towards a place and on, at a pace, for some ticks. It neither turns nor jumps, and runs
// into walls. It stops only at fire or a harmful drop.
func (c Creature) Dash(toward protocol.Vec, pace int, ticks protocol.Tick) {
	c.w.setErrand(c.e, dashing, pace, ticks)
	c.e.mind.way = vectors.Resized(c.e.wayTo(toward), protocol.Metre)
	c.Face(toward)
}

// Halt has it stand still or hover for some ticks, and decide nothing until then.
func (c Creature) Halt(ticks protocol.Tick) { c.w.setErrand(c.e, halting, 0, ticks) }

// Perch has a flyer come down and sit, until some ticks are over.
func (c Creature) Perch(ticks protocol.Tick) { c.w.setErrand(c.e, perching, 0, ticks) }

// Face turns it towards a place. From the next tick on it looks where it goes, if it is moving.
func (c Creature) Face(place protocol.Vec) { c.w.face(c.e, place) }

// Body returns where it is, and how it moves.
func (c Creature) Body() protocol.Body { return c.e.Body }

// Home returns where a kept creature was first put, or where a wild one appeared.
func (c Creature) Home() protocol.Vec { return c.e.mind.home }

// AppearAtHome puts it there at once, unless there is no longer a floor or room for it.
func (c Creature) AppearAtHome() {
	w, e, home := c.w, c.e, c.Home()
	if _, loaded := w.block(home.Block()); loaded {
		floor, verdict := w.herds.finder.Stride(w.groundOf(e), e.traveller(safeFall), home, home)
		if !verdict.Passable() {
			return
		}
		home = floor
	}
	e.Body = protocol.Body{Pos: home}
	w.setErrand(e, idling, 0, 0)
	w.moved(e)
}

// Now returns the world's tick.
func (c Creature) Now() protocol.Tick { return c.w.tick }

// Every reports whether this tick is its turn, out of every so many. It spreads a goal's work over the ticks.
func (c Creature) Every(ticks protocol.Tick) bool { return c.w.isTurnOf(c.e, ticks) }

// Tag makes a player "it".
func (c Creature) Tag(player *Entity) { c.w.tag(player, "a "+c.e.species.Name) }

// Untag frees a player from being "it".
func (c Creature) Untag(player *Entity) { c.w.setIt(player, false) }
