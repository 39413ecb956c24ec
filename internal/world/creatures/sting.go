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
var sting = hunt(tactics{
	notice: 12 * protocol.Metre, stalk: closeIn,
	attacks: []attack{{begins: reaching(dartDistance), windUp: 10, step: dart}},
})

func dart(c sim.Creature, foe *sim.Entity, tick protocol.Tick) protocol.Tick {
	if tick == 0 {
		c.Dash(foe.Body.Pos, dartPace, dartTicks+1)
	}
	if _, met := runInto(c, stingBlow); !met && tick < dartTicks {
		return underway
	}
	c.Flee(foe, retreatTicks)
	return 2 * retreatTicks
}
