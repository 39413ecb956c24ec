package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// air empties a place.
var air = plan.Air

// The ground, and what grows on it.
var (
	dirt, coarseDirt, path = plan.Cube("dirt"), plan.Cube("coarse_dirt"), plan.Cube("path")
	grass, dryGrass        = plan.Cube("grass"), plan.Cube("dry_grass")
	sand, redSand, gravel  = plan.Cube("sand"), plan.Cube("red_sand"), plan.Cube("gravel")
	stone, andesite, tuff  = plan.Cube("stone"), plan.Cube("andesite"), plan.Cube("tuff")
	tilledSoil, packedMud  = plan.Cube("tilled_soil"), plan.Cube("packed_mud")
	water                  = plan.Soft("water:shallow")

	leaves, floweringLeaves = plan.Soft("leaves"), plan.Soft("flowering_leaves")
	vine, cobweb, deadBush  = plan.Creeper("vine"), plan.Thing("cobweb"), plan.Thing("dead_bush")
	pumpkin                 = plan.Cube("pumpkin")
	lilyPad                 = plan.Thing("lily_pad")
	wheat                   = plan.Thing("wheat")

	crops   = []plan.Block{wheat, wheat, plan.Thing("carrots"), plan.Thing("potatoes"), plan.Thing("beets")}
	flowers = []plan.Block{
		plan.Thing("poppy"), plan.Thing("cornflower"), plan.Thing("daisy"), plan.Thing("buttercup"),
		plan.Thing("allium"),
	}
)

// Lights.
var (
	lamp           = plan.Glowing(plan.Cube("lamp"), "lamp")
	seaLamp        = plan.Glowing(plan.Cube("sea_lamp"), "sea_lamp")
	blueLamp       = plan.Glowing(plan.Cube("blue_lamp"), "blue_lamp")
	orangeLamp     = plan.Glowing(plan.Cube("orange_lamp"), "orange_lamp")
	lantern        = plan.Thing("lantern")
	hangingLantern = plan.Thing("lantern:ceiling")
	// These two are put by a wall, which glows in their place from afar.
	windowLantern      = plan.Shining(lantern, "lamp")
	porchLantern       = plan.Shining(hangingLantern, "lamp")
	blueLantern        = plan.Thing("blue_lantern")
	hangingBlueLantern = plan.Thing("blue_lantern:ceiling")
	torch, blueTorch   = plan.Torch("torch"), plan.Torch("blue_torch")
	campfire           = plan.Faced("campfire")
	blueCampfire       = plan.Faced("blue_campfire")
	candles            = plan.Thing("candle:3")
)

// Fittings and furniture.
var (
	glass, pane, bars = plan.Cube("glass"), plan.Pane("pane"), plan.Pane("iron_bars")
	chain, rod        = plan.Thing("chain"), plan.Thing("copper_rod")
	rail              = plan.Rail("rail")
	gold, ironBlock   = plan.Cube("gold_block"), plan.Cube("dark_iron_block")
	wool              = plan.Cube("wool")

	workbench, furnace = plan.Cube("workbench"), plan.Fronted("furnace")
	bookshelf, crate   = plan.Cube("bookshelf"), plan.Cube("crate")
	barrel             = plan.Cube("barrel")
	anvil, grindstone  = plan.Faced("anvil"), plan.Faced("grindstone")
	lectern, bell      = plan.Faced("lectern"), plan.Faced("bell")
	cauldron, urn      = plan.Thing("full_cauldron"), plan.Thing("urn")
	skull, cage        = plan.Faced("skull"), plan.Thing("cage")
	guardianAltar      = plan.Thing("guardian_altar:on")
	compostBin, hopper = plan.Thing("compost_bin"), plan.Thing("hopper")

	pots = []plan.Block{
		plan.Thing("red_flower_pot"), plan.Thing("yellow_flower_pot"), plan.Thing("blue_flower_pot"),
		plan.Thing("shrub_pot"),
	}
)

// cut is a stuff in its shapes. One that is only for roofs has no wall.
type cut struct{ block, slab, stairs, wall plan.Block }

func roofing(name string) cut {
	block := plan.Cube(name)
	return cut{block: block, slab: plan.Slab(name+"_slab", block), stairs: plan.Stairs(name+"_stairs", block)}
}

func masonry(name string) cut {
	c := roofing(name)
	c.wall = plan.Wall(name+"_wall", c.block)
	return c
}

// corbel returns stairs upside down, with their back one way.
func (c cut) corbel(back plan.Way) plan.Block { return c.stairs.Upper().Facing(back) }

var (
	stoneBrick, mossyBrick   = masonry("stone_brick"), masonry("mossy_stone_brick")
	cobble, mossyCobble      = masonry("cobblestone"), plan.Cube("mossy_cobblestone")
	slateBrick, tuffBrick    = masonry("slate_brick"), masonry("tuff_brick")
	sandstoneBrick, mudBrick = masonry("sandstone_brick"), masonry("mud_brick")
	redSandstoneBrick        = masonry("red_sandstone_brick")
	marble, brick            = masonry("marble"), masonry("brick")
	crackedBrick             = plan.Cube("cracked_stone_brick")

	slate, thatch, snow = roofing("slate"), roofing("thatch"), roofing("snow")
	greenCopper         = roofing("green_copper_tile")
	darkSeaTile         = roofing("dark_sea_tile")
	gilding             = roofing("gold_block")
	smoothSandstone     = roofing("smooth_sandstone")
)

// timber is a wood in its shapes. Its cut is of planks, and its beam lies from north to south.
type timber struct {
	cut
	log, beam, fence, door, shutter plan.Block
}

func wood(prefix string) timber {
	t := timber{cut: roofing(prefix + "planks"), fence: plan.Fence(prefix + "fence")}
	t.log, t.beam = plan.Log(prefix + "log")
	t.door, t.shutter = plan.Door(prefix+"door"), plan.Shutter(prefix+"trapdoor")
	return t
}

// crossbeam returns a beam that lies from east to west.
func (t *timber) crossbeam() plan.Block { return t.beam.Facing(plan.East) }

var (
	oak, spruce, darkWood = wood(""), wood("spruce_"), wood("dark_")
	acacia, jungleWood    = wood("acacia_"), wood("jungle_")
	mangrove, cherry      = wood("mangrove_"), wood("cherry_")
)

// dye is what comes in a colour.
type dye struct{ wool, carpet, banner, bed, pane plan.Block }

func dyed(colour string) dye {
	return dye{
		plan.Cube(colour + "_wool"), plan.Thing(colour + "_carpet"), plan.Banner(colour + "_banner"),
		plan.Bed(colour + "_bed"), plan.Pane(colour + "_pane"),
	}
}

var dyes = []dye{dyed("red"), dyed("blue"), dyed("yellow"), dyed("green"), dyed("purple"), dyed("cyan")}
