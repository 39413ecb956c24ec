package hills1

// Block is one of the blocks that the hills are made of. [Names] says which block of the world it is.
type Block uint8

const (
	air Block = iota
	stone
	dirt
	grass
	sand
	snow
	water
	shallowWater
	oakLog
	oakLeaves
	coalOre
	ironOre
	copperOre
	goldOre
	gravel
	sandstone
	dryGrass
	birchLog
	birchLeaves
	spruceLeaves
	mapleLeaves
	acaciaLeaves
	cactusStem
	tuft
	dryTuft
	poppy
	buttercup
	cornflower
	blockCount
)

// Names holds the name of each [Block] in the world's table of blocks.
var Names = [blockCount]string{
	air:          "air",
	stone:        "stone",
	dirt:         "dirt",
	grass:        "grass",
	sand:         "sand",
	snow:         "snow",
	water:        "water",
	shallowWater: "water:shallow",
	oakLog:       "log",
	oakLeaves:    "leaves",
	coalOre:      "coal_ore",
	ironOre:      "iron_ore",
	copperOre:    "copper_ore",
	goldOre:      "gold_ore",
	gravel:       "gravel",
	sandstone:    "sandstone",
	dryGrass:     "dry_grass",
	birchLog:     "birch_log",
	birchLeaves:  "birch_leaves",
	spruceLeaves: "spruce_leaves",
	mapleLeaves:  "maple_leaves",
	acaciaLeaves: "acacia_leaves",
	cactusStem:   "cactus",
	tuft:         "tuft",
	dryTuft:      "dry_tuft",
	poppy:        "poppy",
	buttercup:    "buttercup",
	cornflower:   "cornflower",
}

var flowers = [...]Block{poppy, buttercup, cornflower}

// maxBlocks is how many kinds of block a brush can paint, and a tile's set of blocks can hold. Tables
// by block have this length, and are indexed modulo it so that the compiler drops the bounds check.
const maxBlocks = 1 << maxPlanes

// This does not compile if there are more blocks than that.
const _ = uint(maxBlocks - blockCount)
