// Package creatures is the built-in creatures: a row for each kind, and a file for each goal.
package creatures

import (
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// Table has a row for each kind of entity. Programs know the first six by number.
var Table = slices.Concat(first, animals, enemies, []sim.Species{boat})

var first = []sim.Species{
	protocol.Player: {Creature: body("player", 60, 180, personModel)},
	protocol.Mob: {
		Creature: body("mob", 80, 95, mobModel),
		Habitat:  meadow,
		Goals:    []sim.Goal{wander(64), playTag},
	},
	protocol.Sheep: {
		Creature: body("sheep", 80, 95, sheepModel),
		Health:   8,
		Drops:    []game.Stack{{Item: "wool", Count: 2}, {Item: "raw_mutton", Count: 2}},
		Habitat:  meadow,
		Goals:    []sim.Goal{wander(40), flee},
	},
	protocol.Pig: {
		Creature: body("pig", 80, 85, pigModel),
		Health:   10,
		Drops:    []game.Stack{{Item: "raw_pork", Count: 3}},
		Habitat:  meadow,
		Goals:    []sim.Goal{wander(40), flee},
	},
	protocol.Prowler: prowler,
	protocol.Drop:    {Creature: body("drop", 25, 25, dropModel)},
}

// The habitats list only natural ground, so nothing appears on a floor that someone has laid.
var (
	meadow = &sim.Habitat{
		Ground:   []string{"grass", "dry_grass", "forest_floor", "pale_moss", "mould"},
		Crowd:    8,
		Distance: 48 * protocol.Metre, // where a newcomer is barely noticed
	}
)

// body takes the width and the height in centimetres.
func body(name string, width, height int32, model game.Model) game.Creature {
	const metre = int32(protocol.Metre)
	return game.Creature{Name: name, HalfWidth: width * metre / 200, Height: height * metre / 100, Model: model}
}

// Shown returns what clients are told of each creature, in the order of their kinds.
func Shown() []game.Creature { return sim.Content{Species: Table}.Creatures() }
