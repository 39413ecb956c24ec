package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// An archer backs away from a player within crowdedDistance, and shoots at one within bowDistance.
	crowdedDistance, bowDistance = 6 * protocol.Metre, 14 * protocol.Metre
	// It draws for aimTicks, and then waits for reloadTicks.
	aimTicks, reloadTicks = protocol.TicksPerSecond, 2 * protocol.TicksPerSecond
)

// archersArrow is slow enough to step aside from.
var archersArrow = sim.Shot{
	Missile: "arrow", Speed: 22 * sim.MetrePerSecond,
	Blow: sim.Blow{Damage: 3, Push: 4 * sim.MetrePerSecond, Death: "was shot by an archer"},
}

// snipe has a creature keep its distance, and shoot at players that it sees.
func snipe(notice protocol.Length, shot sim.Shot) sim.Goal {
	return hunt(tactics{
		notice: notice, stalk: keepDistance,
		attacks: []attack{{
			begins:  reaching(bowDistance),
			windUp:  aimTicks,
			escaped: func(c sim.Creature, foe *sim.Entity) bool { return !c.Sees(foe) },
			step: func(c sim.Creature, foe *sim.Entity, _ protocol.Tick) protocol.Tick {
				c.Swing()
				c.Shoot(shot, foe)
				return reloadTicks
			},
		}},
	})
}

func keepDistance(c sim.Creature, foe *sim.Entity) {
	const glance = stalkTicks / 2
	switch {
	case !c.Reaches(foe, bowDistance-protocol.Metre):
		c.Chase(foe, glance)
	case c.Distance(foe.Body.Pos) < crowdedDistance:
		c.Flee(foe, glance)
	default:
		c.Halt(glance)
		c.Face(foe.Body.Pos)
	}
}
