package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// A spider leaps at a player who is within leapDistance, but too far away to bite.
	leapDistance = 5 * protocol.Metre
	// It is in the air for about leapTicks.
	leapTicks, leapLift = 10, 7 * sim.MetrePerSecond
)

var spiderBite = sim.Blow{Damage: 3, Push: 4 * sim.MetrePerSecond, Death: "was bitten by a spider"}

// pounce has a creature crouch and leap at players, and bite those beside it.
func pounce(notice protocol.Length, blow sim.Blow) sim.Goal {
	return hunt(tactics{
		notice: notice, stalk: closeIn,
		attacks: []attack{bite(blow), {begins: canLeap, windUp: 10, step: dealing(blow, leap)}},
	})
}

func canLeap(c sim.Creature, foe *sim.Entity) bool {
	return c.Body().Stance&protocol.OnGround != 0 && c.Reaches(foe, leapDistance)
}

func leap(c sim.Creature, foe *sim.Entity, blow sim.Blow, tick protocol.Tick) protocol.Tick {
	if tick == 0 {
		const stepsOfFlight = 24 // at its first speed; the air slows it
		c.Halt(2 * leapTicks)
		c.Leap(foe.Body.Pos, min(c.Distance(foe.Body.Pos), leapDistance+protocol.Metre)/stepsOfFlight, leapLift)
	}
	if _, met := runInto(c, blow); !met && tick < leapTicks {
		return underway
	}
	return 3 * protocol.TicksPerSecond / 2
}
