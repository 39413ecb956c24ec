package creatures

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

var grainDiet, rootDiet = dietOf("grain"), dietOf("carrot", "potato", "beet")

// Livestock appears in pairs, so that whoever finds one can breed it.
var (
	sheep = sim.Species{
		Creature:  body("sheep", 80, 95, sheepModel),
		Health:    8,
		Drops:     []game.Stack{{Item: wool, Count: 2}, {Item: sim.ItemID("raw_mutton"), Count: 2}},
		Coat:      wool,
		Habitat:   meadow,
		Elsewhere: snowfield,
		Livestock: true,
		Herd:      2,
		Goals:     []sim.Goal{wander(40), flee, lure(grainDiet), breed(grainDiet), shear(wool)},
	}
	pig = sim.Species{
		Creature:  body("pig", 80, 85, pigModel),
		Health:    10,
		Drops:     []game.Stack{{Item: sim.ItemID("raw_pork"), Count: 3}},
		Habitat:   meadow,
		Elsewhere: marsh,
		Livestock: true,
		Herd:      2,
		Goals:     []sim.Goal{wander(40), flee, lure(rootDiet), breed(rootDiet)},
	}
)

// animals has the rows of the others. The sheep and the pig stand apart, as their numbers are fixed.
var animals = []sim.Species{
	{
		Creature:  body("cow", 90, 140, cowModel),
		Health:    10,
		Drops:     []game.Stack{{Item: sim.ItemID("raw_beef"), Count: 3}},
		Habitat:   meadow,
		Livestock: true,
		Herd:      2,
		Pace:      85,
		Goals:     []sim.Goal{wander(32), flee, lure(grainDiet), breed(grainDiet), milk},
	},
	{
		Creature:  body("hen", 40, 70, henModel),
		Health:    4,
		Drops:     []game.Stack{{Item: sim.ItemID("raw_chicken"), Count: 1}, {Item: feather, Count: 2}},
		Habitat:   meadow,
		Livestock: true,
		Herd:      2,
		Goals:     []sim.Goal{wander(45), flee, lure(grainDiet), breed(grainDiet), lay(egg, feather)},
	},
	{
		Creature: body("fish", 50, 30, fishModel),
		Health:   2,
		Drops:    []game.Stack{{Item: sim.ItemID("raw_fish"), Count: 1}},
		Habitat:  openWater,
		Herd:     3,
		Medium:   sim.Water,
		Pace:     70, // a swimmer can just keep up
		Goals:    []sim.Goal{cruise(35), flee, scatter(2 * protocol.Metre)},
	},
	{
		Creature: body("bird", 30, 30, birdModel),
		Health:   2,
		Drops:    []game.Stack{{Item: feather, Count: 1}},
		Habitat:  openAir,
		Herd:     3,
		Medium:   sim.Air,
		Pace:     220,
		Goals:    []sim.Goal{flit, flee, scatter(6 * protocol.Metre)},
	},
}

// A large newcomer is barely noticed at farOff, and a small one at wayOff.
const farOff, wayOff = 48 * protocol.Metre, 32 * protocol.Metre

// Turf is the ground that most creatures appear on.
var Turf = []string{"grass", "dry_grass", "forest_floor", "pale_moss", "mould"}

// The habitats list only natural ground, so nothing appears on a floor that someone has laid.
var (
	meadow    = &sim.Habitat{Ground: Turf, Crowd: 9, Distance: farOff}
	snowfield = &sim.Habitat{Ground: []string{"snow"}, Crowd: 2, Distance: farOff}
	marsh     = &sim.Habitat{Ground: []string{"mud", "moss"}, Crowd: 2, Distance: farOff}
	openWater = &sim.Habitat{Crowd: 6, Distance: wayOff}
	openAir   = &sim.Habitat{
		Ground:   append([]string{"sand", "gravel", "moss", "mud"}, Turf...),
		Diurnal:  true,
		Crowd:    3,
		Distance: wayOff,
	}
)
