package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// A bat swoops from within swoopDistance, at swoopPace, for up to swoopTicks.
	swoopDistance, swoopPace, swoopTicks = 6 * protocol.Metre, 240, 20
	// It then makes for a place that is climbDistance further on and up, for climbTicks.
	climbDistance, climbTicks = 3 * protocol.Metre, protocol.TicksPerSecond
)

var batBite = sim.Blow{Damage: 2, Push: 3 * sim.MetrePerSecond, Death: "was bitten by a bat"}

// swoop has a flying creature dive at players, and climb away.
func swoop(notice protocol.Length, blow sim.Blow) sim.Goal {
	return hunt(tactics{
		notice: notice, stalk: hover,
		attacks: []attack{{begins: reaching(swoopDistance), windUp: 10, step: dealing(blow, dive)}},
	})
}

func hover(c sim.Creature, foe *sim.Entity) {
	if !c.Reaches(foe, swoopDistance-protocol.Metre) {
		c.Chase(foe, stalkTicks/2)
		return
	}
	c.Halt(stalkTicks / 2)
	c.Face(foe.Body.Pos)
}

func dive(c sim.Creature, foe *sim.Entity, blow sim.Blow, tick protocol.Tick) protocol.Tick {
	if tick == 0 {
		c.Dash(c.AimAt(foe), swoopPace, swoopTicks+1)
	}
	if _, met := runInto(c, blow); !met && tick < swoopTicks {
		return underway
	}
	away := c.Beyond(foe.Body.Pos, climbDistance)
	away[1] += climbDistance + protocol.Metre
	c.Dash(away, sim.FullPace, climbTicks)
	return 2 * climbTicks
}
