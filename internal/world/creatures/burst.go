package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// A puffer swells for swellTicks once a player is within swellDistance, unless they get beyond burstDistance.
	swellTicks                   = protocol.TicksPerSecond * 3 / 2
	swellDistance, burstDistance = 3 * protocol.Metre / 2, 4 * protocol.Metre
)

var pufferBlast = sim.Blow{Damage: 10, Push: 20 * sim.MetrePerSecond, Death: "was blown away by a puffer"}

// burst has a creature walk up, swell and burst. That breaks no block, and leaves nothing of it.
func burst(notice protocol.Length, blow sim.Blow) sim.Goal {
	return hunt(tactics{
		notice: notice, stalk: closeIn,
		attacks: []attack{{
			begins:  reaching(swellDistance),
			windUp:  swellTicks,
			escaped: func(c sim.Creature, foe *sim.Entity) bool { return !c.Reaches(foe, burstDistance) },
			step:    dealing(blow, pop),
		}},
	})
}

// pop is half as bad for those in the outer half of its reach.
func pop(c sim.Creature, _ *sim.Entity, full sim.Blow, _ protocol.Tick) protocol.Tick {
	for _, player := range c.Reached(burstDistance) {
		blow := full
		if !c.Reaches(player, burstDistance/2) {
			blow.Damage /= 2
			blow.Push /= 2
		}
		c.Hit(player, blow)
	}
	c.Vanish()
	return protocol.DayTicks
}
