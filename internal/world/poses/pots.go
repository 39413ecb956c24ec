package poses

import (
	"strings"
	"sync"

	"terrace.example/terrace/terrain"
)

const saplings = `sapling birch_sapling spruce_sapling maple_sapling acacia_sapling dark_sapling jungle_sapling
	cherry_sapling aspen_sapling palm_sapling willow_sapling giant_sapling`

// potted lists each filled pot, and the plants that make it of an empty one.
var potted = map[string]string{
	"red_flower_pot":     "poppy red_tulip ember_sprouts",
	"orange_flower_pot":  "orange_tulip",
	"yellow_flower_pot":  "buttercup",
	"blue_flower_pot":    "cornflower orchid teal_sprouts",
	"pink_flower_pot":    "pink_tulip allium",
	"white_flower_pot":   "white_tulip daisy snowdrop",
	"shrub_pot":          "bush fern " + saplings,
	"cactus_pot":         "cactus bamboo",
	"twig_pot":           "dead_bush black_rose",
	"red_mushroom_pot":   "red_mushroom",
	"brown_mushroom_pot": "brown_mushroom",
}

// plantings gives the filled pot for an empty one and a plant.
var plantings = sync.OnceValue(func() map[[2]terrain.Block]terrain.Block {
	filled := map[[2]terrain.Block]terrain.Block{}
	for pot, plants := range potted {
		for plant := range strings.FieldsSeq(plants) {
			filled[[2]terrain.Block{listed("pot"), listed(plant)}] = listed(pot)
		}
	}
	return filled
})

func listed(name string) terrain.Block {
	block, ok := terrain.BlockNamed(name)
	if !ok {
		panic("a table of this package names " + name + ", which is no block")
	}
	return block
}
