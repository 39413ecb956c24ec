package creatures

import (
	"slices"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// An animal looks around every glanceTicks.
	glanceTicks = protocol.TicksPerSecond / 2
	// It smells food within lureDistance, and trots after it nearly as fast as a player walks.
	lureDistance, trot = 12 * protocol.Metre, 110
)

// diet is the IDs of the items that an animal eats.
type diet []string

func dietOf(names ...string) (d diet) {
	for _, name := range names {
		d = append(d, sim.ItemID(name))
	}
	return d
}

func (d diet) isHeldBy(player *sim.Entity) bool { return slices.Contains(d, player.InHand()) }

// lure has an animal follow a player who holds its food, unless it is frightened or in another's area.
func lure(food diet) sim.Goal { return lureWithin(lureDistance, food) }

func lureWithin(distance protocol.Length, food diet) sim.Goal {
	return sim.Goal{
		Tick: func(c sim.Creature) {
			if !c.Every(glanceTicks) || c.Fleeing() {
				return
			}
			tempts := func(player *sim.Entity) bool { return food.isHeldBy(player) && c.Heeds(player) }
			if player := c.NearestVisitor(distance, tempts); player != nil {
				c.Follow(player, trot, glanceTicks+1)
			}
		},
	}
}
