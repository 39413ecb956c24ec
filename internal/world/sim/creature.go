package sim

import (
	"cmp"
	"slices"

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
func (c Creature) MayHarm(player *Entity) bool { return player.Player.survival() && c.w.bite(1) > 0 }

// NearestPlayer returns the nearest one within a distance who may be chased and is wanted, or nil.
func (c Creature) NearestPlayer(within protocol.Length, wanted func(*Entity) bool) *Entity {
	players := c.w.near(c.e, within, func(other *Entity) bool {
		return other.Player != nil && !other.Player.dead() && other.Player.spared <= c.w.tick && wanted(other)
	})
	if len(players) == 0 {
		return nil
	}
	return slices.MinFunc(players, func(a, b *Entity) int { return cmp.Compare(apart(c.e, a), apart(c.e, b)) })
}

// Stroll sends it off on a random heading, at a pace of up to [FullPace].
func (c Creature) Stroll(pace int) { c.e.setOff(randomHeading(c.Luck()), pace) }

// Chase has it run after a player for some ticks, or until they are dead or far away.
func (c Creature) Chase(player *Entity, ticks protocol.Tick) {
	c.Flee(player, ticks)
	c.e.mind.chase = c.goal
}

// Flee has it run from a player for some ticks, or until they are dead or far away.
func (c Creature) Flee(player *Entity, ticks protocol.Tick) {
	m := &c.e.mind
	m.other = player.ID
	m.chase = nil
	m.until = c.w.tick + ticks
}

// HoldOff keeps it from catching anyone for some ticks.
func (c Creature) HoldOff(ticks protocol.Tick) { c.e.ready = c.w.tick + ticks }

// Harm takes health from a player, more or less of it by the difficulty. If that kills them, everyone is told
// their name and then death.
func (c Creature) Harm(player *Entity, damage int, death string) {
	c.w.harm(player, c.w.bite(damage), death)
}

// Tag makes a player "it".
func (c Creature) Tag(player *Entity) { c.w.tag(player, "a "+c.e.species.Name) }

// Untag frees a player from being "it".
func (c Creature) Untag(player *Entity) { c.w.setIt(player, false) }
