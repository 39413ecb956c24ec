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
	protocol.Sheep:   sheep,
	protocol.Pig:     pig,
	protocol.Prowler: prowler,
	protocol.Drop:    {Creature: body("drop", 25, 25, dropModel)},
}

// body takes the width and the height in centimetres.
func body(name string, width, height int32, model game.Model) game.Creature {
	const metre = int32(protocol.Metre)
	return game.Creature{Name: name, HalfWidth: width * metre / 200, Height: height * metre / 100, Model: model}
}

func boss(c game.Creature) game.Creature {
	c.Boss = true
	return c
}

func missile(c game.Creature) game.Creature {
	c.Missile = true
	return c
}

func vehicle(c game.Creature) game.Creature {
	c.Vehicle = true
	return c
}

// Shown returns what clients are told of each creature, in the order of their kinds.
func Shown() []game.Creature { return sim.Content{Species: Table}.Creatures() }
