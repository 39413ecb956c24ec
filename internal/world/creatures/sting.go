package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// A scorpion darts from within dartDistance, at dartPace, for up to dartTicks.
	dartDistance, dartPace, dartTicks = 3 * protocol.Metre, 240, 12
	// It then backs off for retreatTicks.
	retreatTicks = protocol.TicksPerSecond
)

var stingBlow = sim.Blow{Damage: 4, Push: 3 * sim.MetrePerSecond, Death: "was stung by a scorpion"}

// sting has a creature dart in, sting and back off.
func sting(notice protocol.Length, blow sim.Blow) sim.Goal {
	return hunt(tactics{
		notice: notice, stalk: closeIn,
		attacks: []attack{{begins: reaching(dartDistance), windUp: 10, step: dealing(blow, dart)}},
	})
}

func dart(c sim.Creature, foe *sim.Entity, blow sim.Blow, tick protocol.Tick) protocol.Tick {
	if tick == 0 {
		c.Dash(foe.Body.Pos, dartPace, dartTicks+1)
	}
	if _, met := runInto(c, blow); !met && tick < dartTicks {
		return underway
	}
	c.Flee(foe, retreatTicks)
	return 2 * retreatTicks
}
