package creatures

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

var prowler = sim.Species{
	Creature: body("prowler", 60, 180, prowlerModel),
	Enemy:    true,
	Health:   16,
	Drops:    []game.Stack{some(2, "coal")},
	Habitat:  byNight(3, append([]string{"moss", "mud", "sand", "red_sand", "gravel", "snow", "scree"}, Turf...)...),
	Goals:    []sim.Goal{wander(50), shy, prowl(huntDistance, prowlerBite)},
}

// enemies has the rows of the others, and of what they shoot. The prowler stands apart, as its number is fixed.
var enemies = []sim.Species{
	{
		Creature:  body("archer", 60, 180, archerModel),
		Enemy:     true,
		Health:    12,
		Drops:     []game.Stack{some(4, "arrow"), some(2, "bone_meal")},
		Habitat:   inWoods(2),
		Elsewhere: byNight(1, "snow"),
		Pace:      85,
		Goals:     []sim.Goal{wander(45), shy, snipe(20*protocol.Metre, archersArrow), rarely("bow", 8)},
	},
	{
		Creature: body("scorpion", 90, 60, scorpionModel),
		Enemy:    true,
		Health:   12,
		Drops:    []game.Stack{some(1, "copper_ingot")},
		Habitat:  byNight(2, "sand", "red_sand"),
		Pace:     110,
		Goals:    []sim.Goal{wander(55), shy, sting(12*protocol.Metre, stingBlow), rarely("gold_ingot", 5)},
	},
	{
		Creature:   body("puffer", 80, 95, pufferModel),
		Enemy:      true,
		Health:     12,
		Drops:      []game.Stack{some(3, "bone_meal")},
		Habitat:    byNight(2, "mud", "mould", "cattail"),
		Elsewhere:  inCaves(1, nil),
		Pace:       75,
		Steadiness: 40,
		Goals:      []sim.Goal{wander(35), shy, burst(12*protocol.Metre, pufferBlast)},
	},
	{
		Creature:   body("tusker", 95, 130, tuskerModel),
		Enemy:      true,
		Health:     28,
		Drops:      []game.Stack{some(4, "raw_pork"), some(2, "wool")},
		Habitat:    byNight(1, "snow", "dry_grass", "dry_tuft", "tall_tuft", "heather"),
		Pace:       80,
		Steadiness: 100,
		Goals:      []sim.Goal{wander(35), shy, charge(14*protocol.Metre, goreBlow)},
	},
	{
		Creature:  body("spider", 95, 70, spiderModel),
		Enemy:     true,
		Health:    14,
		Drops:     []game.Stack{some(2, "string")},
		Habitat:   inCaves(2, nil),
		Elsewhere: byNight(1, "moss", "fern", "tall_fern"),
		Pace:      115,
		Goals:     []sim.Goal{wander(55), shy, pounce(huntDistance, spiderBite)},
	},
	{
		Creature: body("bat", 50, 45, batModel),
		Enemy:    true,
		Health:   6,
		Habitat:  inCaves(2, sim.Below(-64)),
		Medium:   sim.Air,
		Pace:     120,
		Goals:    []sim.Goal{wander(70), shy, swoop(huntDistance, batBite), rarely("diamond", 12)},
	},
	{
		Creature:   boss(body("guardian", 150, 290, guardianModel)),
		Enemy:      true,
		Health:     450,
		Drops:      []game.Stack{some(1, "glider"), some(5, "star_ingot")},
		Pace:       90,
		Steadiness: 100,
		Goals:      []sim.Goal{keepWatch, guard},
	},
	{Creature: missile(body("arrow", 15, 15, arrowModel))},
	{Creature: missile(body("shard", 30, 30, shardModel)), Medium: sim.Air},
}

func some(count uint8, item string) game.Stack {
	return game.Stack{Item: sim.ItemID(item), Count: count}
}

// byNight returns a habitat of enemies in the open, on some kinds of ground or among some plants.
func byNight(crowd int, ground ...string) *sim.Habitat {
	return &sim.Habitat{Ground: ground, Nocturnal: true, Hostile: true, Crowd: crowd, Distance: 32 * protocol.Metre}
}

// inWoods returns one under trees.
func inWoods(crowd int) *sim.Habitat {
	habitat := byNight(crowd, Turf...)
	habitat.Wooded = true
	return habitat
}

// inCaves returns one in the dark underground.
func inCaves(crowd int, heights *sim.Heights) *sim.Habitat {
	const distance = 18 * protocol.Metre
	return &sim.Habitat{Underground: true, Heights: heights, Hostile: true, Crowd: crowd, Distance: distance}
}
