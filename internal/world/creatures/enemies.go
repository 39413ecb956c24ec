package creatures

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

var prowler = sim.Species{
	Creature: body("prowler", 60, 180, prowlerModel),
	Health:   16,
	Drops:    []game.Stack{{Item: "coal", Count: 2}},
	Habitat:  openGroundByNight,
	Goals:    []sim.Goal{wander(50), flee, hunt(3, "was caught by a prowler")},
}

// enemies has the rows of those that follow the prowler, and of what they shoot.
var enemies = []sim.Species{
	{Creature: body("archer", 60, 180, archerModel), Health: 14},
	{Creature: body("scorpion", 90, 60, scorpionModel), Health: 12},
	{Creature: body("puffer", 80, 95, pufferModel), Health: 8},
	{Creature: body("tusker", 95, 130, tuskerModel), Health: 24},
	{Creature: body("spider", 95, 70, spiderModel), Health: 14},
	{Creature: body("bat", 50, 45, batModel), Health: 6, Medium: sim.Air},
	{Creature: body("guardian", 150, 290, guardianModel), Health: 150},
	{Creature: body("arrow", 15, 15, arrowModel), Missile: true},
	{Creature: body("shard", 30, 30, shardModel), Missile: true},
}

var openGroundByNight = &sim.Habitat{
	Ground: []string{
		"grass", "dry_grass", "forest_floor", "pale_moss", "mould", "mud", "sand", "red_sand", "snow", "scree",
	},
	Nocturnal: true,
	Hostile:   true,
	Crowd:     3,
	Distance:  32 * protocol.Metre,
}
