package creatures

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/sim"
)

// boat is one that nobody sits in. Its body fits a channel that is one block wide.
var boat = sim.Species{
	Creature:   vehicle(body("boat", 98, 50, boatModel)),
	Health:     1,
	Drops:      []game.Stack{{Item: sim.ItemID("boat"), Count: 1}},
	Steadiness: 100,
	Goals:      []sim.Goal{ferry},
}

// ferry has a creature float where it was left, until a player boards it.
var ferry = sim.Goal{
	Tick:   sim.Creature.Float,
	Tended: func(c sim.Creature, tx *sim.Tx, _ *sim.Entity) error { return tx.Board(c) },
}
