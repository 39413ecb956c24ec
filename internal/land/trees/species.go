package trees

import (
	"math"
	"sync"

	"terrace.example/terrace/internal/land/canvas"
)

// variants is the number of shapes that a species has.
const variants = 32

// Species is a kind of tree.
type Species struct {
	name string
	form func(*sketch)
	// blocks is what each layer is made of, and turned is the same once x and z have changed places.
	blocks, turned [layers]canvas.Block
	// lowest and highest are the heights of the ground that it stands on.
	lowest, highest float32
	shapes          [MaxLOD + 1][variants]struct {
		once  sync.Once
		stamp stamp
	}
}

// newSpecies returns one whose wood, leaves and hangings are the blocks that are named, as far as it has those.
func newSpecies(name string, form func(*sketch), blocks ...string) *Species {
	s := &Species{name: name, form: form, lowest: 1, highest: math.MaxFloat32}
	for l, block := range blocks {
		s.blocks[l] = canvas.Named(block)
	}
	s.turned = s.blocks
	return s
}

func fallen(log string) *Species {
	s := newSpecies("fallen "+log, fallenLog, log+":x", "air", "moss_carpet")
	s.turned[wood] = canvas.Named(log + ":z")
	return s
}

// wading returns the species, able to stand in the edge of the water.
func (s *Species) wading() *Species {
	s.lowest = -1.5
	return s
}

// submerged returns the species, able to stand only where the sea covers it.
func (s *Species) submerged() *Species {
	s.lowest, s.highest = -math.MaxFloat32, -5.5
	return s
}

// StandsAt reports whether the species can stand on ground of some height. The sea's surface is at 0.
func (s *Species) StandsAt(metres float32) bool { return metres >= s.lowest && metres <= s.highest }

func (s *Species) String() string { return s.name }

// Leaves returns the block that a wood of the species looks like from afar.
func (s *Species) Leaves() canvas.Block { return s.blocks[leaves] }

var (
	round = broadleaf{
		height: between{55, 95}, branches: between{3, 4}, under: between{20, 45}, out: between{20, 34},
		rise: between{8, 24}, clump: between{20, 28}, depth: 70,
	}
	slender = broadleaf{
		height: between{80, 135}, branches: between{3, 5}, under: between{20, 60}, out: between{10, 19},
		rise: between{10, 20}, clump: between{15, 21}, depth: 115,
	}
	ancient = broadleaf{
		height: between{100, 150}, girth: 11, branches: between{7, 9}, under: between{25, 80}, out: between{32, 50},
		rise: between{15, 35}, clump: between{26, 33}, depth: 65,
	}
	gnarled = broadleaf{
		height: between{65, 90}, girth: 9, branches: between{4, 5}, under: between{15, 30}, out: between{26, 40},
		rise: between{8, 18}, clump: between{25, 32}, depth: 45,
	}
	spreading = broadleaf{
		height: between{25, 45}, branches: between{3, 5}, under: between{0, 10}, out: between{18, 40},
		rise: between{22, 48}, clump: between{23, 31}, depth: 60, forked: true, weeping: 14,
	}
	flatTopped = broadleaf{
		height: between{25, 45}, branches: between{2, 3}, under: between{0, 8}, out: between{20, 38},
		rise: between{25, 50}, clump: between{28, 38}, depth: 18, forked: true,
	}
	weeping = broadleaf{
		height: between{55, 80}, branches: between{4, 5}, under: between{10, 25}, out: between{22, 32},
		rise: between{5, 16}, clump: between{22, 28}, depth: 60, weeping: 55, hung: 12,
	}
	understorey = broadleaf{
		height: between{70, 140}, branches: between{2, 3}, under: between{15, 50}, out: between{20, 32},
		rise: between{10, 25}, clump: between{23, 30}, depth: 45, hung: 6,
	}
	emergent = broadleaf{
		height: between{210, 320}, girth: 12, branches: between{5, 7}, under: between{25, 90}, out: between{34, 48},
		rise: between{20, 40}, clump: between{28, 35}, depth: 38, hung: 6,
	}
	fir  = conifer{height: between{90, 190}, bare: between{12, 28}, radius: between{28, 42}}
	pine = conifer{height: between{140, 220}, bare: between{50, 64}, radius: between{26, 34}}
)

// The trees.
var (
	Oak         = newSpecies("oak", round.draw, "log", "leaves")
	GreatOak    = newSpecies("great oak", ancient.draw, "log", "leaves")
	Maple       = newSpecies("maple", round.draw, "log", "maple_leaves")
	Birch       = newSpecies("birch", slender.draw, "birch_log", "birch_leaves")
	Aspen       = newSpecies("aspen", slender.draw, "birch_log", "golden_leaves")
	DarkOak     = newSpecies("dark oak", gnarled.draw, "dark_log", "dark_leaves")
	Cherry      = newSpecies("cherry", spreading.draw, "cherry_log", "cherry_leaves")
	Acacia      = newSpecies("acacia", flatTopped.draw, "acacia_log", "acacia_leaves")
	Willow      = newSpecies("willow", weeping.draw, "mangrove_log", "willow_leaves", "hanging_moss").wading()
	JungleTree  = newSpecies("jungle tree", understorey.draw, "jungle_log", "jungle_leaves", "hanging_vine")
	Kapok       = newSpecies("kapok", emergent.draw, "jungle_log", "jungle_leaves", "hanging_vine")
	Palm        = newSpecies("palm", palm, "jungle_log", "palm_leaves")
	Spruce      = newSpecies("spruce", fir.draw, "spruce_log", "spruce_leaves")
	Pine        = newSpecies("pine", pine.draw, "spruce_log", "spruce_leaves")
	SnowySpruce = newSpecies("snowy spruce", fir.draw, "spruce_log", "frosted_leaves")
	Giant       = newSpecies("giant", giant, "giant_log", "giant_leaves")
	Snag        = newSpecies("snag", snag, "acacia_log")
)

// What stands under them, or in their place.
var (
	Bush          = newSpecies("bush", bush, "log", "leaves")
	FloweringBush = newSpecies("flowering bush", bush, "log", "flowering_leaves")
	JungleBush    = newSpecies("jungle bush", bush, "jungle_log", "jungle_leaves")
	Juniper       = newSpecies("juniper", bush, "spruce_log", "spruce_leaves")
	Thorn         = newSpecies("thorn", bush, "acacia_log", "acacia_leaves")
	FallenOak     = fallen("log")
	FallenBirch   = fallen("birch_log")
	FallenSpruce  = fallen("spruce_log")
	Boulder       = newSpecies("boulder", boulder, "stone")
	MossyBoulder  = newSpecies("mossy boulder", boulder, "mossy_cobblestone")
	Cactus        = newSpecies("cactus", cactus, "cactus")
	IceSpike      = newSpecies("ice spike", spike, "ice")
	Hoodoo        = newSpecies("hoodoo", hoodoo, "red_sandstone", "brown_terracotta")
	RedToadstool  = newSpecies("red toadstool", toadstool, "mushroom_stalk", "red_cap")
	Bolete        = newSpecies("bolete", toadstool, "mushroom_stalk", "brown_cap")
)

// What stands in the sea, and in the halls underground.
var (
	BlueCoral        = newSpecies("blue coral", coralHead, "blue_reef").submerged()
	PinkCoral        = newSpecies("pink coral", coralHead, "pink_reef").submerged()
	PurpleCoral      = newSpecies("purple coral", coralHead, "purple_reef").submerged()
	RedCoral         = newSpecies("red coral", coralHead, "red_reef").submerged()
	YellowCoral      = newSpecies("yellow coral", coralHead, "yellow_reef").submerged()
	Stalagmite       = newSpecies("stalagmite", spike, "dripstone")
	GlowingToadstool = newSpecies("glowing toadstool", toadstool, "mushroom_stalk", "glowing_cap")
	Crystals         = newSpecies("crystals", crystals, "crystal", "amethyst")
	Basalt           = newSpecies("basalt", pillars, "basalt_pillar")
)
