package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/internal/world/vectors"
	"terrace.example/terrace/protocol"
)

const (
	// A guardian follows nobody who is beyond leashDistance from its home.
	leashDistance = 16 * protocol.Metre
	// It is at home within homeDistance. It appears there if it has fallen beyond lostDistance, or has been left alone
	// for strandedTicks and has found no way back.
	homeDistance, lostDistance = 2 * protocol.Metre, 2 * leashDistance
	strandedTicks              = 30 * protocol.TicksPerSecond
	// Once it has been left alone for aloneTicks, it gains mendedPercent of its health each second.
	aloneTicks, mendedPercent = 10 * protocol.TicksPerSecond, 5
	// It is furious from furiousPercent of its health down.
	furiousPercent = 50

	// A swipe begins within swipeDistance, and carries a little further.
	swipeDistance = 3 * protocol.Metre / 2
	// A slam hits everyone within slamDistance, when the guardian comes down after slamTicks.
	slamDistance, slamTicks = 3 * protocol.Metre, 10
	// A volley is for a foe beyond volleyDistance, or one that it has failed to reach for thwartedTicks.
	volleyDistance, thwartedTicks = 7 * protocol.Metre, 3 * protocol.TicksPerSecond / 2
	// shardTicks is the time between its shards, which lets each of them hurt.
	shardTicks = 7
)

var (
	swipeBlow = sim.Blow{Damage: 9, Push: 9 * sim.MetrePerSecond, Death: "was struck down by a guardian"}
	slamBlow  = sim.Blow{
		Damage: 15, Push: 20 * sim.MetrePerSecond, Unblockable: true, Death: "was crushed by a guardian",
	}
	shard = sim.Shot{
		Missile: "shard", Speed: 16 * sim.MetrePerSecond,
		Blow: sim.Blow{Damage: 6, Push: 5 * sim.MetrePerSecond, Death: "was pierced by a guardian's shard"},
	}
)

// mood is how a guardian fights in one half of its health.
type mood struct {
	furious bool
	// Every slamEvery-th attack is a slam.
	slamEvery int
	// shards is how many make a volley.
	shards protocol.Tick
	// pause follows each attack.
	pause protocol.Tick
}

var (
	composed = mood{slamEvery: 3, shards: 3, pause: 52}
	furious  = mood{furious: true, slamEvery: 2, shards: 5, pause: 32}
)

// guard has a creature defend its home with swipes, slams and volleys.
var guard = hunt(tactics{
	notice: 20 * protocol.Metre, stalk: closeInOnLeash,
	attacks: []attack{
		composed.slam(), composed.swipe(), composed.volley(),
		furious.slam(), furious.swipe(), furious.volley(),
	},
})

// keepWatch has it go home, and mend there or on the way, while nobody fights it.
var keepWatch = sim.Goal{
	Decide: goHome,
	Tick: func(c sim.Creature) {
		if !c.Every(protocol.TicksPerSecond) {
			return
		}
		alone, away := c.Now()-c.Bout().Seen, c.Distance(c.Home())
		if alone > aloneTicks {
			c.Mend(mendedPercent)
		}
		if away > lostDistance || away > homeDistance && alone > strandedTicks {
			c.AppearAtHome()
		}
	},
}

func goHome(c sim.Creature) {
	if c.Distance(c.Home()) > homeDistance {
		c.GoTo(c.Home(), sim.FullPace/2, stalkTicks)
	}
}

func closeInOnLeash(c sim.Creature, foe *sim.Entity) {
	if vectors.Distance(c.Home(), foe.Body.Pos) <= leashDistance && c.Distance(c.Home()) <= leashDistance {
		closeIn(c, foe)
		return
	}
	c.Halt(stalkTicks)
	c.Face(foe.Body.Pos)
	goHome(c)
}

func (m mood) holds(c sim.Creature) bool { return m.furious == (c.HealthPercent() <= furiousPercent) }

// swipe is stopped by a shield, and misses a player who steps back.
func (m mood) swipe() attack {
	return attack{
		begins: func(c sim.Creature, foe *sim.Entity) bool { return m.holds(c) && c.Reaches(foe, swipeDistance) },
		windUp: 14,
		step: func(c sim.Creature, foe *sim.Entity, _ protocol.Tick) protocol.Tick {
			c.Swing()
			if c.Reaches(foe, swipeDistance+protocol.Metre/2) {
				c.Hit(foe, swipeBlow)
			}
			return m.pause
		},
	}
}

// slam is a jump on the spot. No shield stops it, but there is time to run.
func (m mood) slam() attack {
	return attack{
		begins: func(c sim.Creature, foe *sim.Entity) bool {
			due := c.Bout().Made%m.slamEvery == m.slamEvery-1
			return m.holds(c) && due && c.Reaches(foe, slamDistance-protocol.Metre/2)
		},
		windUp: 18,
		step: func(c sim.Creature, _ *sim.Entity, tick protocol.Tick) protocol.Tick {
			if tick == 0 {
				c.Halt(slamTicks + m.pause/2)
				c.Leap(c.Body().Pos, 0, 7*sim.MetrePerSecond)
			}
			if tick < slamTicks {
				return underway
			}
			c.Swing()
			for _, player := range c.Reached(slamDistance) {
				c.Hit(player, slamBlow)
			}
			return m.pause
		},
	}
}

// volley is stopped by a shield or a pillar, and misses a player who keeps moving sideways.
func (m mood) volley() attack {
	return attack{
		begins: func(c sim.Creature, foe *sim.Entity) bool {
			keptAway := c.Distance(foe.Body.Pos) > volleyDistance || c.Now() >= c.Bout().Ready+thwartedTicks
			return m.holds(c) && keptAway && c.Reaches(foe, answerDistance)
		},
		windUp: 18,
		step: func(c sim.Creature, foe *sim.Entity, tick protocol.Tick) protocol.Tick {
			c.Halt(shardTicks)
			c.Face(foe.Body.Pos)
			c.Bout().Seen = c.Now() // it sees them from further than it would notice them
			if tick%shardTicks == 0 {
				c.Shoot(shard, foe)
			}
			if tick < (m.shards-1)*shardTicks {
				return underway
			}
			return m.pause
		},
	}
}
