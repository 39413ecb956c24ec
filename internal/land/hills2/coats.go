package hills2

import (
	"slices"

	"terrace.example/terrace/internal/land/canvas"
)

// A coat is what some of a column is filled with: one block, or strata, whose block goes by the height.
type coat uint8

// maxCoats is the most that there may be.
const maxCoats = 128

// coats has each one's block at every metre of height. The list repeats upward and downward.
var coats [][]canvas.Block

func addCoat(blocks []canvas.Block) coat {
	known := slices.IndexFunc(coats, func(c []canvas.Block) bool { return slices.Equal(c, blocks) })
	if known >= 0 {
		return coat(known)
	}
	if len(coats) == maxCoats {
		panic("hills2: there are too many coats")
	}
	coats = append(coats, blocks)
	return coat(len(coats) - 1)
}

// solid returns the coat of one block. Like canvas.Named, it is only for initialising variables.
func solid(block string) coat { return addCoat([]canvas.Block{canvas.Named(block)}) }

// stratum is some metres of one block.
type stratum struct {
	metres int
	block  string
}

// strata returns a coat of layers, from the bottom up. From afar it is all the first one's block.
func strata(layers ...stratum) coat {
	var blocks []canvas.Block
	for _, layer := range layers {
		blocks = append(blocks, slices.Repeat([]canvas.Block{canvas.Named(layer.block)}, layer.metres)...)
	}
	return addCoat(blocks)
}

// strataLOD is the coarsest level that shows strata.
const strataLOD = 3

var (
	stone = canvas.Named("stone")
	water = solid("water")

	greyStrata = strata(
		stratum{13, "stone"}, stratum{2, "shale"}, stratum{7, "stone"}, stratum{3, "limestone"}, stratum{11, "stone"},
		stratum{5, "tuff"}, stratum{1, "limestone"}, stratum{9, "stone"}, stratum{4, "shale"}, stratum{6, "andesite"},
	)
	paleStrata = strata(
		stratum{9, "limestone"}, stratum{1, "shale"}, stratum{6, "limestone"}, stratum{3, "stone"},
		stratum{7, "limestone"}, stratum{2, "diorite"}, stratum{5, "stone"},
	)
	sandyStrata = strata(
		stratum{9, "sandstone"}, stratum{3, "smooth_sandstone"}, stratum{6, "sandstone"}, stratum{2, "terracotta"},
		stratum{5, "sandstone"}, stratum{2, "white_terracotta"},
	)
	redStrata = strata(
		stratum{7, "terracotta"}, stratum{3, "orange_terracotta"}, stratum{1, "white_terracotta"},
		stratum{5, "terracotta"}, stratum{4, "red_terracotta"}, stratum{6, "red_sandstone"},
		stratum{2, "yellow_terracotta"}, stratum{4, "orange_terracotta"}, stratum{3, "white_terracotta"},
		stratum{1, "brown_terracotta"}, stratum{6, "terracotta"}, stratum{2, "sandstone"}, stratum{5, "red_terracotta"},
		stratum{4, "orange_terracotta"},
	)
	iceStrata = strata(stratum{5, "ice"}, stratum{2, "blue_ice"}, stratum{3, "ice"}, stratum{1, "snow"},
		stratum{4, "blue_ice"})
)
