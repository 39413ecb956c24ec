package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// huntDistance is how far away a hunter notices a player.
	huntDistance = 16 * protocol.Metre
	// huntTicks is how long it chases one before it looks for the nearest again.
	huntTicks = 15 * protocol.TicksPerSecond
)

// hunt has a creature chase and bite players, in survival. Death says what became of one that it kills.
func hunt(damage int, death string) sim.Goal {
	return sim.Goal{
		Decide: func(c sim.Creature) {
			if player := c.NearestPlayer(huntDistance, c.MayHarm); player != nil {
				c.Chase(player, huntTicks)
			}
		},
		Struck: func(c sim.Creature, by *sim.Entity) {
			if c.MayHarm(by) {
				c.Chase(by, frightTicks)
			}
		},
		Caught: func(c sim.Creature, player *sim.Entity) { c.Harm(player, damage, death) },
	}
}
