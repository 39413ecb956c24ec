package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	flitPace = 120
	// A bird perches after one flight in perchOdds, for perchTicks and up to as long again.
	perchOdds, perchTicks = 4, 5 * protocol.TicksPerSecond
)

// flit has a bird fly about, and come down now and then on whatever is under it.
var flit = sim.Goal{
	Decide: func(c sim.Creature) {
		if luck := c.Luck(); luck>>32%perchOdds == 0 {
			c.Perch(perchTicks + protocol.Tick(luck>>40%perchTicks))
		} else {
			c.Stroll(flitPace)
		}
	},
}
