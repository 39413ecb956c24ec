package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// scatterTicks is how long a startled creature flees.
const scatterTicks = 2 * protocol.TicksPerSecond

// scatter has a creature flee a player who comes within a distance, unless they sneak.
func scatter(within protocol.Length) sim.Goal {
	startles := func(player *sim.Entity) bool { return player.Body.Stance&protocol.Sneaking == 0 }
	return sim.Goal{
		Tick: func(c sim.Creature) {
			if !c.Every(glanceTicks/2) || c.Fleeing() {
				return
			}
			if player := c.NearestVisitor(within, startles); player != nil {
				c.Flee(player, scatterTicks)
			}
		},
	}
}
