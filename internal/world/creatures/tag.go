package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// A creature starts a game one time in playfulness that it finds a player within playDistance.
	playfulness  = 4
	playDistance = 6 * protocol.Metre
	// roundTicks is how long it chases, or runs away.
	roundTicks = 15 * protocol.TicksPerSecond
	// headStartTicks is how long it waits before it tags back.
	headStartTicks = 2 * protocol.TicksPerSecond
)

// playTag has a creature tag players and run away. A player who hits it makes it "it".
var playTag = sim.Goal{
	Decide: func(c sim.Creature) {
		if c.Luck()>>40%playfulness != 0 {
			return
		}
		free := func(player *sim.Entity) bool { return !player.Player.It() }
		if player := c.NearestPlayer(playDistance, free); player != nil {
			c.Chase(player, roundTicks)
		}
	},
	Struck: func(c sim.Creature, by *sim.Entity) {
		c.Untag(by)
		c.Chase(by, roundTicks)
		c.HoldOff(headStartTicks)
	},
	Caught: func(c sim.Creature, player *sim.Entity) {
		c.Tag(player)
		c.Flee(player, roundTicks)
	},
	Chasing: protocol.It,
}
