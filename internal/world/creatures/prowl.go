package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

var prowlerBite = sim.Blow{Damage: 3, Push: 5 * sim.MetrePerSecond, Death: "was caught by a prowler"}

// prowl has a creature smell players out, walk up and bite.
func prowl(notice protocol.Length, blow sim.Blow) sim.Goal {
	return hunt(tactics{notice: notice, smells: true, stalk: closeIn, attacks: []attack{bite(blow)}})
}

// bite is an attack from close by. A step back, or a blow that pushes, makes it miss.
func bite(blow sim.Blow) attack {
	const windUp, pause = 8, 22
	return attack{
		begins: reaching(protocol.Metre),
		windUp: windUp,
		step: func(c sim.Creature, foe *sim.Entity, _ protocol.Tick) protocol.Tick {
			c.Swing()
			if c.Reaches(foe, protocol.Metre*3/2) {
				c.Hit(foe, blow)
			}
			return pause
		},
	}
}
