package creatures

import "terrace.example/terrace/internal/world/sim"

// animals has the rows of those that follow the sheep and the pig.
var animals = []sim.Species{
	{Creature: body("cow", 90, 140, cowModel), Health: 10},
	{Creature: body("hen", 40, 70, henModel), Health: 4},
	{Creature: body("fish", 50, 30, fishModel), Health: 2, Medium: sim.Water},
	{Creature: body("bird", 30, 30, birdModel), Health: 2, Medium: sim.Air},
}
