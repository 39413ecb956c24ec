package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// frightTicks is how long a creature answers a blow.
const frightTicks = 4 * protocol.TicksPerSecond

// flee has a creature run from whoever hits it.
var flee = sim.Goal{
	Struck: func(c sim.Creature, by *sim.Entity) { c.Flee(by, frightTicks) },
}

// shy has an enemy do so only if it cannot harm that player.
var shy = sim.Goal{
	Struck: func(c sim.Creature, by *sim.Entity) {
		if !c.MayHarm(by) {
			c.Flee(by, frightTicks)
		}
	},
}
