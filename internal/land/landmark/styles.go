package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// style is how a country builds.
type style struct {
	ground plan.Ground
	road   plan.Block
	// stone is for steps and trim. Ashlar is for great walls, and rubble for humble or ruined ones.
	stone          cut
	ashlar, rubble plan.Block
	// band stands out from the ashlar, and marks the floors of a tower.
	band plan.Block
	// frame is the wood of posts, doors and fences, and floor that of floors and furniture.
	frame, floor timber
	plasters     []plan.Block
	// roofs is for houses, and fineRoofs for towers and halls.
	roofs, fineRoofs []cut
	// flatRoofs is set where it seldom rains.
	flatRoofs bool
	// lushness is how many places in a hundred have vines or flowers.
	lushness int32
	foliage  plan.Block
	// temples has the forms that its temples take.
	temples []templeForm
}

// mostly returns a mixture that is three quarters one cube.
func mostly(main, second, third plan.Block) plan.Block {
	return plan.Mixture(main, main, main, main, main, main, second, third)
}

var (
	greyAshlar  = mostly(stoneBrick.block, crackedBrick, andesite)
	greyRubble  = plan.Mixture(cobble.block, cobble.block, cobble.block, andesite, stone, mossyCobble)
	mossyAshlar = plan.Mixture(mossyBrick.block, mossyBrick.block, stoneBrick.block, crackedBrick, mossyCobble)
	mossyRubble = plan.Mixture(mossyCobble, mossyCobble, cobble.block, mossyBrick.block)
	dirtRoad    = mostly(path, coarseDirt, gravel)
	stoneRoad   = plan.Mixture(cobble.block, gravel, andesite, cobble.block)

	sandstone, redSandstone = plan.Cube("sandstone"), plan.Cube("red_sandstone")
	terracotta, paleClay    = plan.Cube("terracotta"), plan.Cube("white_terracotta")
	ochre                   = plan.Cube("yellow_terracotta")
	smoothStone             = plan.Cube("smooth_stone")
	whitewash               = marble.block
)

var temperate = style{
	ground: plan.Ground{Turf: grass, Soil: dirt}, road: dirtRoad, band: smoothStone,
	stone: stoneBrick, ashlar: greyAshlar, rubble: greyRubble, frame: darkWood, floor: oak,
	plasters: []plan.Block{whitewash, whitewash, smoothSandstone.block, paleClay},
	roofs:    []cut{brick, brick, thatch, spruce.cut}, fineRoofs: []cut{slate, brick, greenCopper},
	lushness: 25, foliage: leaves, temples: []templeForm{domed, domed, domed, stepped},
}

var styles = [Countries]style{
	Temperate: temperate,
	Sea:       temperate,
	Northern: {
		ground: plan.Ground{Turf: grass, Soil: dirt}, road: dirtRoad, band: slate.block,
		stone: stoneBrick, ashlar: greyAshlar, rubble: greyRubble, frame: spruce, floor: spruce,
		plasters: []plan.Block{spruce.block, mangrove.block, oak.block},
		roofs:    []cut{darkWood.cut, slate, darkWood.cut}, fineRoofs: []cut{slate, greenCopper},
		lushness: 15, foliage: plan.Soft("spruce_leaves"), temples: []templeForm{tiered, tiered, domed},
	},
	Frozen: {
		ground: plan.Ground{Turf: snow.block, Soil: dirt}, road: stoneRoad, band: smoothStone,
		stone: slateBrick, ashlar: mostly(tuffBrick.block, tuff, slate.block), rubble: greyRubble,
		frame: darkWood, floor: spruce, plasters: []plan.Block{spruce.block, mangrove.block},
		roofs: []cut{snow}, fineRoofs: []cut{snow, greenCopper},
		foliage: plan.Soft("spruce_leaves"), temples: []templeForm{domed, tiered},
	},
	Savanna: {
		ground: plan.Ground{Turf: dryGrass, Soil: dirt}, road: mostly(path, coarseDirt, packedMud),
		stone: mudBrick, ashlar: mostly(mudBrick.block, packedMud, packedMud),
		rubble: plan.Mixture(packedMud, mudBrick.block), frame: acacia, floor: acacia,
		plasters: []plan.Block{ochre, paleClay, terracotta},
		roofs:    []cut{thatch, thatch, acacia.cut}, fineRoofs: []cut{acacia.cut, brick},
		band: paleClay, lushness: 5, foliage: plan.Soft("acacia_leaves"), temples: []templeForm{stepped},
	},
	Desert: {
		ground: plan.Ground{Turf: sand, Soil: sandstone}, road: mostly(sandstone, packedMud, sandstoneBrick.block),
		stone: sandstoneBrick, ashlar: mostly(sandstoneBrick.block, sandstone, sandstone),
		rubble: plan.Mixture(sandstone, sandstone, sandstoneBrick.block), frame: jungleWood, floor: jungleWood,
		plasters: []plan.Block{smoothSandstone.block, smoothSandstone.block, paleClay, whitewash},
		roofs:    []cut{smoothSandstone}, fineRoofs: []cut{greenCopper, brick, marble}, flatRoofs: true,
		band: whitewash, foliage: plan.Soft("acacia_leaves"), temples: []templeForm{stepped},
	},
	Badlands: {
		ground: plan.Ground{Turf: redSand, Soil: terracotta}, road: mostly(packedMud, coarseDirt, redSandstone),
		stone: redSandstoneBrick, ashlar: mostly(smoothSandstone.block, sandstoneBrick.block, paleClay),
		rubble: plan.Mixture(redSandstone, terracotta), frame: darkWood, floor: spruce,
		plasters: []plan.Block{paleClay, smoothSandstone.block, ochre},
		roofs:    []cut{mudBrick}, fineRoofs: []cut{darkSeaTile, greenCopper}, flatRoofs: true,
		band: redSandstone, foliage: plan.Soft("acacia_leaves"), temples: []templeForm{stepped},
	},
	Jungle: {
		ground: plan.Ground{Turf: grass, Soil: dirt}, road: mostly(path, coarseDirt, mossyCobble),
		stone: mossyBrick, ashlar: mossyAshlar, rubble: mossyRubble, frame: jungleWood, floor: jungleWood,
		plasters: []plan.Block{plan.Cube("bamboo_planks"), jungleWood.block},
		roofs:    []cut{thatch, darkWood.cut}, fineRoofs: []cut{greenCopper, brick},
		band: tuffBrick.block, lushness: 55, foliage: plan.Soft("jungle_leaves"), temples: []templeForm{stepped},
	},
	Swamp: {
		ground: plan.Ground{Turf: grass, Soil: dirt}, road: mostly(packedMud, coarseDirt, path),
		stone: tuffBrick, ashlar: mostly(tuffBrick.block, mossyBrick.block, mossyCobble), rubble: mossyRubble,
		frame: darkWood, floor: mangrove, plasters: []plan.Block{packedMud, spruce.block},
		roofs: []cut{thatch, darkSeaTile}, fineRoofs: []cut{darkSeaTile, slate},
		band: stoneBrick.block, lushness: 50, foliage: plan.Soft("mangrove_leaves"), temples: []templeForm{stepped},
	},
	Blossom: {
		ground: plan.Ground{Turf: grass, Soil: dirt}, road: stoneRoad, band: stoneBrick.block,
		stone: stoneBrick, ashlar: mostly(whitewash, whitewash, plan.Cube("polished_diorite")), rubble: greyRubble,
		frame: cherry, floor: cherry, plasters: []plan.Block{whitewash, whitewash, cherry.block},
		roofs: []cut{slate, darkSeaTile}, fineRoofs: []cut{slate, darkSeaTile},
		lushness: 30, foliage: plan.Soft("cherry_leaves"), temples: []templeForm{tiered},
	},
}
