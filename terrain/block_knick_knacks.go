package terrain

// knickKnack is a small thing that is nothing but a few boxes. One that is fronted faces north as it is written.
type knickKnack struct {
	name     string
	material Material
	rgb      uint32
	light    uint8
	fronted  bool
	geometry
}

// tub returns four walls and a floor, from a height up.
func tub(coat string, from, to uint8) []Piece {
	return []Piece{
		piece(coat, 0, from, 0, 16, to, 2), piece(coat, 0, from, 14, 16, to, 16),
		piece(coat, 0, from, 2, 2, to, 14), piece(coat, 14, from, 2, 16, to, 14), centred(coat, 12, from, from+2),
	}
}

// legs returns a post in each corner.
func legs(coat string, width, height uint8) []Piece {
	far := blockEdge - width
	return []Piece{
		piece(coat, 0, 0, 0, width, height, width), piece(coat, far, 0, 0, 16, height, width),
		piece(coat, 0, 0, far, width, height, 16), piece(coat, far, 0, far, 16, height, 16),
	}
}

var cauldron = solidModel(append(tub(wroughtIron, 3, 16), legs(wroughtIron, 4, 3)...)...)

func (g geometry) with(pieces ...Piece) geometry { return g.plus(geometry{model: pieces}) }

var knickKnacks = []knickKnack{
	{name: "anvil", material: MaterialMetal, rgb: 0x44444a, fronted: true, geometry: solidModel(
		centred(wroughtIron, 12, 0, 4), piece(wroughtIron, 6, 4, 4, 10, 10, 12),
		piece(wroughtIron, 3, 10, 0, 13, 16, 16))},
	{name: "cauldron", material: MaterialMetal, rgb: 0x44444a, geometry: cauldron},
	{name: "full_cauldron", material: MaterialMetal, rgb: 0x44444a, geometry: cauldron.with(
		centred("blue_ice", 12, 5, 14))},
	{name: "lava_cauldron", material: MaterialMetal, rgb: 0x44444a, light: MaxLight, geometry: cauldron.with(
		centred("orange_lamp", 12, 5, 14))},
	{name: "hopper", material: MaterialMetal, rgb: 0x44444a, geometry: solidModel(
		append(tub(wroughtIron, 10, 16), centred(wroughtIron, 8, 4, 10), centred(wroughtIron, 4, 0, 4))...)},
	{name: "compost_bin", material: MaterialWood, rgb: 0x7c5b35, geometry: solidModel(
		append(tub("spruce_planks", 0, 16), centred("forest_floor", 12, 2, 10))...)},
	{name: "scaffold", material: MaterialWood, rgb: 0xc6b052, geometry: solidModel(
		append(legs("bamboo_beam", 2, 14), centred("bamboo_parquet", 16, 14, 16))...)},
	{name: "cage", material: MaterialMetal, rgb: 0x44444a, geometry: solidModel(append(legs(wroughtIron, 2, 14),
		centred(wroughtIron, 16, 14, 16), centred(wroughtIron, 12, 0, 2),
		piece(wroughtIron, 7, 0, 0, 9, 14, 2), piece(wroughtIron, 7, 0, 14, 9, 14, 16),
		piece(wroughtIron, 0, 0, 7, 2, 14, 9), piece(wroughtIron, 14, 0, 7, 16, 14, 9))...)},
	{name: "lectern", material: MaterialWood, rgb: 0xb58d56, fronted: true, geometry: solidModel(
		centred("planks", 14, 0, 2), centred("beam", 6, 2, 11), piece("planks", 0, 11, 1, 16, 13, 6),
		piece("planks", 0, 12, 6, 16, 14, 11), piece("planks", 0, 13, 11, 16, 16, 15))},
	{name: "altar", material: MaterialStone, rgb: 0x6a2434, light: 7, geometry: solidModel(
		centred("obsidian", 16, 0, 10), centred("red_wool", 16, 10, 12),
		piece("brown_wool", 4, 12, 5, 12, 13, 11), piece("wool", 5, 13, 6, 11, 14, 10))},
	{name: "still", material: MaterialMetal, rgb: 0x8a7c50, light: 1, geometry: solidModel(
		centred("cobblestone", 12, 0, 2), centred("gold_block", 2, 2, 14), piece(wroughtIron, 3, 11, 7, 13, 12, 9),
		piece("pink_concrete", 2, 2, 6, 6, 8, 10), piece("light_blue_concrete", 10, 2, 6, 14, 8, 10))},
	{name: "grindstone", material: MaterialStone, rgb: 0x8a8b8a, fronted: true, geometry: solidModel(
		piece("dark_beam", 2, 0, 6, 4, 12, 10), piece("dark_beam", 12, 0, 6, 14, 12, 10),
		piece("smooth_stone", 4, 4, 4, 12, 16, 12), piece("smooth_stone", 4, 6, 2, 12, 14, 4),
		piece("smooth_stone", 4, 6, 12, 12, 14, 14))},
	{name: "saw_bench", material: MaterialStone, rgb: 0x85837f, fronted: true, geometry: solid(
		extent(0, 0, 0, 16, 9, 16)).drawn(centred("smooth_stone", 16, 0, 9),
		piece("iron_block", 2, 9, 7, 14, 12, 8), piece("iron_block", 4, 12, 7, 12, 15, 8))},
	{name: "bell", material: MaterialMetal, rgb: 0xf0ca40, fronted: true, geometry: solidModel(
		centred("gold_block", 8, 4, 6), centred("gold_block", 6, 6, 13), piece("dark_beam", 0, 13, 7, 16, 16, 9))},
	{name: "cake", material: MaterialCloth, rgb: 0xf0e4d4, geometry: solidModel(
		centred("orange_terracotta", 14, 0, 5), centred("snow", 14, 5, 8),
		piece("red_concrete", 4, 8, 4, 6, 9, 6), piece("red_concrete", 9, 8, 9, 11, 9, 11))},
	{name: "urn", material: MaterialStone, rgb: 0xb06a48, geometry: solidModel(
		centred("terracotta", 10, 0, 2), centred("terracotta", 14, 2, 12), centred("terracotta", 6, 12, 14),
		centred("terracotta", 8, 14, 16))},
	{name: "beacon", material: MaterialGlass, rgb: 0x9ce8e4, light: MaxLight, geometry: solidModel(
		centred("obsidian", 14, 0, 3), centred("sea_lamp", 10, 3, 14))},
	{name: "great_egg", material: MaterialStone, rgb: 0xe4e1da, geometry: solidModel(
		centred("marble", 4, 0, 1), centred("marble", 6, 1, 5), centred("marble", 4, 5, 8))},
	{name: "black_egg", material: MaterialStone, rgb: 0x221c30, geometry: solidModel(
		centred("obsidian", 10, 0, 2), centred("obsidian", 14, 2, 9), centred("obsidian", 10, 9, 13),
		centred("obsidian", 6, 13, 16))},
	{name: "sun_dial", material: MaterialWood, rgb: 0x8a7658, geometry: solidModel(
		centred("dark_planks", 16, 0, 5), centred("quartz", 12, 5, 6))},
	{name: "wire", material: MaterialMetal, rgb: 0x922424, geometry: looseModel(
		piece("red_concrete", 7, 0, 0, 9, 1, 16), piece("red_concrete", 0, 0, 7, 7, 1, 9),
		piece("red_concrete", 9, 0, 7, 16, 1, 9))},
	{name: "thread", material: MaterialCloth, rgb: 0xeceae4, geometry: looseModel(piece("wool", 7, 0, 0, 8, 1, 16))},
	{name: "relay", material: MaterialStone, rgb: 0xa3a19c, fronted: true, geometry: solid(
		extent(0, 0, 0, 16, 2, 16)).drawn(centred("smooth_stone", 16, 0, 2),
		piece("ruby_block", 7, 2, 3, 9, 7, 5), piece("ruby_block", 7, 2, 10, 9, 7, 12))},
	{name: "hook", material: MaterialMetal, rgb: 0xb58d56, fronted: true, geometry: looseModel(
		piece("planks", 6, 1, 14, 10, 9, 16), piece("iron_block", 7, 5, 10, 9, 6, 14),
		piece("iron_block", 7, 6, 10, 9, 9, 11))},
	{name: "pod", material: MaterialPlant, rgb: 0xa45628, fronted: true, geometry: solidModel(
		piece("orange_terracotta", 5, 4, 9, 11, 11, 15), piece("bark", 7, 11, 11, 9, 13, 16))},
	{name: "hanging_apple", material: MaterialPlant, rgb: 0xb02e26, geometry: looseModel(
		centred("red_wool", 6, 7, 13), centred("bark", 2, 13, 16))},
	{name: "bottle", material: MaterialGlass, rgb: 0xa5c8f0, geometry: looseModel(
		centred("ice", 4, 0, 7), centred("ice", 2, 7, 10))},
}
