package terrain

// masonry is the stones that come as slabs, stairs and walls too.
var masonry = only(
	rock("cobblestone", 0x787672),
	rock("mossy_cobblestone", 0x687a58),
	rock("smooth_stone", 0xa3a19c),
	rock("stone_brick", 0x8d8b86),
	rock("mossy_stone_brick", 0x788469),
	rock("andesite", 0x8a8b8a),
	rock("polished_andesite", 0x878b8a),
	rock("granite", 0x9d7060),
	rock("polished_granite", 0xa0705e),
	rock("marble", 0xe4e1da),
	rock("diorite", 0xbebebd),
	rock("polished_diorite", 0xc4c5c5),
	rock("quartz", 0xece7e0),
	rock("quartz_brick", 0xe8e2d9),
	rock("tuff", 0x6e6f68),
	rock("polished_tuff", 0x646a66),
	rock("tuff_brick", 0x656a62),
	rock("slate", 0x4d515a),
	rock("cobbled_slate", 0x4f5054),
	rock("polished_slate", 0x4a4b4e),
	rock("slate_brick", 0x48494c),
	rock("slate_tile", 0x38393c),
	rock("gabbro", 0x2f2a2f),
	rock("polished_gabbro", 0x38343c),
	rock("gabbro_brick", 0x332e35),
	rock("smooth_sandstone", 0xdccb9a),
	rock("sandstone_brick", 0xd3ad76),
	rock("red_sandstone", 0xb8642a),
	rock("red_sandstone_brick", 0xbc682c),
	rock("silver_sandstone", 0xc4c2b4),
	rock("mud_brick", 0x8c6a50),
	rock("amber_brick", 0xcc5c1c),
	rock("cinder_brick", 0x35191e),
	rock("red_cinder_brick", 0x500e10),
	rock("moonstone_brick", 0xdae0a4),
	rock("orchid_tile", 0xa87ea8),
	rock("sea_stone", 0x649e96),
	rock("sea_brick", 0x66aca0),
	rock("dark_sea_tile", 0x365e4e),
)

// plainStones come only as whole blocks.
var plainStones = only(
	rock("cracked_stone_brick", 0x83817d),
	rock("carved_stone", 0x868480),
	rock("carved_sandstone", 0xd2b07c),
	rock("carved_red_sandstone", 0xb6622a),
	rock("carved_quartz", 0xe8e3da),
	rock("carved_slate", 0x3c3d40),
	rock("carved_gabbro", 0x37323a),
	rock("carved_tuff", 0x5e635c),
	rock("packed_mud", 0x906c52),
	rock("moonstone", 0xdcdfa0),
)

var pillars = only(
	rock("quartz_pillar", 0xebe6df),
	rock("orchid_pillar", 0xac82ac),
	rock("basalt_pillar", 0x525256),
	rock("bone_pillar", 0xdedac4),
)

func (t *table) addStones() {
	dressed := rock("stone", 0xa3a19c) // paler than the rough block
	t.add(CategoryStone, slabs.of("slab", dressed)...)
	t.add(CategoryStone, stairs.of("stairs", dressed)...)
	t.addForm("wall", walls, "stone")
	t.addForm("stone_button", buttons, "stone")
	t.addForm("stone_plate", plates, "stone")
	t.dress("brick")
	t.dress("sandstone")
	for _, stuff := range masonry {
		t.add(CategoryStone, stuff)
		t.dress(stuff.Name)
	}
	t.addForm("gabbro_button", buttons, "polished_gabbro")
	t.addForm("gabbro_plate", plates, "polished_gabbro")
	t.addForm("cinder_fence", fences, "cinder_brick")
	t.add(CategoryStone, rock("obsidian", 0x221c30))
	t.cut("obsidian")
	t.add(CategoryStone, plainStones...)
	for _, pillar := range pillars {
		t.add(CategoryStone, pillar.lying(whole)...)
	}
}

// dress lists the slab, the stairs and the wall of a stone.
func (t *table) dress(stuff string) {
	t.cut(stuff)
	t.addForm(stuff+"_wall", walls, stuff)
}

func metal(name string, rgb uint32) BlockInfo { return cube(name, MaterialMetal, rgb) }

// patinas are the ages of copper.
var patinas = []struct {
	prefix string
	rgb    uint32
}{{"", 0xc4734e}, {"dull_", 0xa07d68}, {"weathered_", 0x6e9a70}, {"green_", 0x54a488}}

func (t *table) addMetals() {
	for _, stuff := range only(metal("iron_block", 0xd4d5d6), metal("gold_block", 0xf0ca40)) {
		t.add(CategoryMetal, stuff)
		t.cut(stuff.Name)
	}
	t.add(CategoryMetal,
		metal(wroughtIron, 0x44444a),
		rock("coal_block", 0x28282a),
		metal("diamond_block", 0x66e4dc),
		metal("emerald_block", 0x30c45c),
		metal("lapis_block", 0x24488e),
		metal("ruby_block", 0xb01c10),
	)
	t.addForm("iron_bars", bars, "iron_block")
	t.addForm("iron_door", doors, "iron_block")
	t.addForm("iron_trapdoor", trapdoors, "iron_block")
	t.addForm("iron_plate", plates, "iron_block")
	t.addForm("gold_plate", plates, "gold_block")
	t.addForm("chain", shaped(ShapeFitting).lying(chainLinks), wroughtIron)
	t.addForm("rail", tracks("spruce_planks"), "iron_block")
	t.addForm("gold_rail", tracks("spruce_planks"), "gold_block")
	for _, p := range patinas {
		block, tile := p.prefix+"copper_block", p.prefix+"copper_tile"
		t.add(CategoryMetal, metal(block, p.rgb), metal(tile, p.rgb))
		t.cut(tile)
		t.add(CategoryMetal, row(p.prefix+"copper_grate", ShapeLace, MaterialMetal, p.rgb).as(whole))
		t.addForm(p.prefix+"copper_door", doors, block)
		t.addForm(p.prefix+"copper_trapdoor", trapdoors, block)
	}
	t.addForm("copper_rod", shaped(ShapeFitting).pointing(solidModel(centred(own, 2, 0, 12), centred(own, 4, 12, 16))),
		"copper_block")
}

// chainLinks is links that lie across one another in turn.
var chainLinks = solidModel(
	piece(own, 7, 0, 7, 9, 2, 9), piece(own, 6, 2, 7, 7, 6, 9), piece(own, 9, 2, 7, 10, 6, 9),
	piece(own, 7, 5, 7, 9, 11, 9), piece(own, 7, 10, 6, 9, 14, 7), piece(own, 7, 10, 9, 9, 14, 10),
	piece(own, 7, 13, 7, 9, 16, 9),
)
