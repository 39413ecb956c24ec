package creatures

import "terrace.example/terrace/internal/world/sim"

// wander has a creature stroll for half of the time, at a pace of up to [sim.FullPace].
func wander(pace int) sim.Goal {
	return sim.Goal{
		Decide: func(c sim.Creature) {
			if c.Luck()>>32%2 != 0 {
				c.Stroll(pace)
			}
		},
	}
}

// cruise has a creature stroll all the time.
func cruise(pace int) sim.Goal {
	return sim.Goal{Decide: func(c sim.Creature) { c.Stroll(pace) }}
}
