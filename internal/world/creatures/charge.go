package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// A tusker charges from within chargeDistance, at chargePace, for up to chargeTicks.
	chargeDistance, chargePace, chargeTicks = 10 * protocol.Metre, 270, 32
	// After runUpTicks, to be slower than stoppedSpeed is to have run into something.
	runUpTicks, stoppedSpeed = 4, 3 * sim.MetrePerSecond / 2
	// It is then stunned for stunTicks. Otherwise it takes turnTicks to turn round.
	stunTicks, turnTicks = 4 * protocol.TicksPerSecond, 3 * protocol.TicksPerSecond / 2
)

var goreBlow = sim.Blow{Damage: 6, Push: 14 * sim.MetrePerSecond, Death: "was gored by a tusker"}

// charge has a creature paw the ground and charge in a straight line. A wall or a shield stuns it.
func charge(notice protocol.Length, blow sim.Blow) sim.Goal {
	return hunt(tactics{
		notice: notice, stalk: closeIn,
		attacks: []attack{{begins: hasClearRun, windUp: 24, step: dealing(blow, rush)}},
	})
}

func hasClearRun(c sim.Creature, foe *sim.Entity) bool {
	rise := foe.Body.Pos[1] - c.Body().Pos[1]
	return rise < protocol.Metre && rise > -3*protocol.Metre && c.Reaches(foe, chargeDistance)
}

func rush(c sim.Creature, foe *sim.Entity, blow sim.Blow, tick protocol.Tick) protocol.Tick {
	if tick == 0 {
		c.Dash(foe.Body.Pos, chargePace, chargeTicks+1)
	}
	x, z := c.Body().Velocity[0], c.Body().Velocity[2]
	stopped := tick >= runUpTicks && max(x, -x, z, -z) < stoppedSpeed
	switch outcome, met := runInto(c, blow); {
	case outcome == sim.Blocked || stopped && !met:
		c.Halt(stunTicks)
		c.Flinch()
		return stunTicks
	case met || tick >= chargeTicks:
		c.Halt(turnTicks / 2)
		return turnTicks
	}
	return underway
}
