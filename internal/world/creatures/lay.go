package creatures

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// A hen lays after layTicks, and up to as long again.
	layTicks = 3 * minute
	// For one who has been away, it has up to maxClutch eggs.
	maxClutch = 3
	// With one laying in moultOdds it drops a feather.
	moultOdds = 2
)

var egg, feather = sim.ItemID("egg"), sim.ItemID("feather")

// lay has a grown creature leave an item, and at times its moult if it has one. A wild one does not, or travellers
// would leave piles all over the world.
func lay(item, moult string) sim.Goal {
	return sim.Goal{
		Tick: func(c sim.Creature) {
			if c.Every(glanceTicks) && c.Kept() && !c.Is(protocol.Young) && c.WorldAge() >= c.Life().Yields {
				c.Record(func(tx *sim.Tx) { layClutch(c, tx, item, moult) })
			}
		},
	}
}

func layClutch(c sim.Creature, tx *sim.Tx, item, moult string) {
	life, now, luck := c.Life(), c.WorldAge(), c.Luck()
	if life.Yields != 0 { // otherwise its first wait starts now
		missed := (now - life.Yields) / (2 * layTicks)
		tx.Drop(c.Body().Pos, item, uint8(min(1+missed, maxClutch)))
		if moult != "" && luck>>32%moultOdds == 0 {
			tx.Drop(c.Body().Pos, moult, 1)
		}
	}
	life.Yields = now + layTicks + protocol.Tick(luck%layTicks)
	_ = tx.SetLife(c, life) // it is kept
}
