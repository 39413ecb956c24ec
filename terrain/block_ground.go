package terrain

import "strconv"

// addGenerated lists the blocks that hills is made of. They come first, as it paints only numbers under 64.
func (t *table) addGenerated() {
	t.add(NoCategory, row("air", ShapeNone, MaterialStone, 0).is(Replaceable), row("keep", ShapeNone, MaterialStone, 0))
	t.add(CategoryStone, rock("stone", 0x85837f))
	t.add(CategoryGround,
		cube("dirt", MaterialSoil, 0x8f6b47).does("greening"),
		cube("grass", MaterialSoil, 0x6c9e42),
		cube("dry_grass", MaterialSoil, 0x9fa950),
		cube("sand", MaterialSand, 0xdfcb94).does("falling"),
		cube("gravel", MaterialSand, 0x908a80).does("falling"),
		cube("snow", MaterialSnow, 0xf0f4f8),
		rock("coal_ore", 0x6f6d6a),
		rock("iron_ore", 0x93867b),
		rock("copper_ore", 0x7b8d82),
		rock("gold_ore", 0x9a8f72).does("precious"),
	)
	deep, shallow, foaming := water(0x25609a), water(0x3f8cab), water(0xcfe6ee)
	t.add(CategoryGround,
		append(only(deep.spring(""), shallow.spring("shallow"), foaming.fall()), shallow.streams()...)...)
	t.add(CategoryWood, logs("log", 0x664b2e)...)
	t.add(CategoryWood, logs("birch_log", 0xcfcbbd)...)
	t.add(CategoryWood, cube("planks", MaterialWood, 0xb58d56))
	t.add(CategoryStone, rock("brick", 0xa85843), rock("sandstone", 0xcb9f68))
	t.add(CategoryColour, row("glass", ShapePane, MaterialGlass, 0xbfdce6))
	t.add(CategoryLights, cube("lamp", MaterialGlass, 0xffdf94).lit(MaxLight))
	t.add(CategoryPlants,
		leaves("leaves", 0x447f34),
		leaves("birch_leaves", 0x62913a),
		leaves("spruce_leaves", 0x336643),
		leaves("maple_leaves", 0xb8702c),
		leaves("acacia_leaves", 0x6d8531),
		foliage("cactus", 0x4f8a45),
		plant("tuft", 0x6a9c40).is(Replaceable),
		plant("dry_tuft", 0xa8ab55).is(Replaceable),
		plant("poppy", 0xd23a2e),
		plant("buttercup", 0xf2cf35),
		plant("cornflower", 0x5a7fe0),
	)
}

func liquid(name string, rgb uint32) BlockInfo {
	return row(name, ShapeLiquid, MaterialWater, rgb).is(Replaceable)
}

func water(rgb uint32) BlockInfo { return liquid("water", rgb).does("flowing").does("watering") }

// tilledSoil returns the states of what crops grow on. It is on while it is wet.
func tilledSoil() []BlockInfo {
	dry := cube("tilled_soil", MaterialSoil, 0x5d3f25).does("soaking")
	wet := cube("tilled_soil", MaterialSoil, 0x3e2817).does("soaking")
	wet.State, wet.On = "wet", true
	return only(dry, wet)
}

func (i BlockInfo) filled(state string, level uint8, flowing bool) BlockInfo {
	i.State, i.Level, i.Flowing = state, level, flowing
	return i
}

// spring returns a liquid that fills its block, and lasts.
func (i BlockInfo) spring(state string) BlockInfo { return i.filled(state, FullLevel, false) }

// fall returns a liquid that is fed from above.
func (i BlockInfo) fall() BlockInfo { return i.filled("falling", FullLevel, true) }

// streams returns the states of a liquid that runs along the ground.
func (i BlockInfo) streams() (rows []BlockInfo) {
	for level := uint8(1); level < FullLevel; level++ {
		rows = append(rows, i.filled(strconv.Itoa(int(level)), level, true))
	}
	return rows
}

func (t *table) addGround() {
	lava := liquid("lava", 0xe8641c).is(Burning | Viscous).lit(MaxLight).does("molten")
	t.add(CategoryGround, append(only(lava.spring(""), lava.fall()), lava.streams()...)...)
	t.add(CategoryGround,
		cube("coarse_dirt", MaterialSoil, 0x7d5e41),
		cube("path", MaterialSoil, 0x9a8148),
	)
	t.add(CategoryGround, tilledSoil()...)
	t.add(CategoryGround,
		cube("forest_floor", MaterialSoil, 0x634520),
		cube("mould", MaterialSoil, 0x766a70),
		cube("mud", MaterialSoil, 0x443e3d),
		cube("clay", MaterialSoil, 0xa2a6b0),
		cube("moss", MaterialSoil, 0x56792f),
		cube("pale_moss", MaterialSoil, 0x747b70),
		cube("ash_soil", MaterialSoil, 0x513f33),
		cube("ember_turf", MaterialSoil, 0x852322),
		cube("teal_turf", MaterialSoil, 0x2c7466),
		cube("gloom", MaterialSoil, 0x10242c),
		cube("red_sand", MaterialSand, 0xc27438).does("falling"),
		cube("silver_sand", MaterialSand, 0xc9c8bc).does("falling"),
		cube("ice", MaterialGlass, 0xa5c8f0),
		cube("blue_ice", MaterialGlass, 0x78a8f4),
		cube("sponge", MaterialCloth, 0xc4bf4c),
		cube("honeycomb", MaterialCloth, 0xe39a24),
		row("jelly", ShapePane, MaterialCloth, 0x74c060),
		row("honey", ShapePane, MaterialCloth, 0xf5b03a),
		rock("bedrock", 0x505052),
		rock("cinder", 0x6b2e2c),
		rock("magma", 0x90401e).lit(3),
		rock("dripstone", 0x886d5d),
		rock("amethyst", 0x8a66c0),
		cube("crystal", MaterialGlass, 0xc8b0f0).lit(11),
		rock("scree", 0x8a8884),
		rock("limestone", 0xcfc4a8),
		rock("shale", 0x66717e),
		rock("diamond_ore", 0x7c9394),
		rock("emerald_ore", 0x72907a),
		rock("lapis_ore", 0x6b7590),
		rock("ruby_ore", 0x916e6c),
		rock("tin_ore", 0x93948f),
		rock("quartz_ore", 0x7c4a45),
	)
	t.addForm("snow_layer", layers, "snow")
	t.addForm("moss_carpet", carpets, "moss")
	t.addForm("pale_moss_carpet", carpets, "pale_moss")
	t.cut("snow")
	t.cut("ice")
	spike := solidModel(centred(own, 8, 0, 5), centred(own, 6, 5, 9), centred(own, 4, 9, 13), centred(own, 2, 13, 16))
	t.addForm("dripstone_spike", shaped(ShapeFitting).pointing(spike), "dripstone")
	crystals := looseModel(centred(own, 2, 0, 8), piece(own, 4, 0, 5, 6, 5, 7), piece(own, 10, 0, 8, 12, 6, 10),
		piece(own, 6, 0, 10, 8, 3, 12), piece(own, 9, 0, 4, 11, 3, 6))
	t.addForm("amethyst_crystals", shaped(ShapeFitting).lit(4).pointing(crystals), "amethyst")
}

// pointing returns the states of a block that points away from the floor, a wall or the ceiling.
func (i BlockInfo) pointing(onFloor geometry) []BlockInfo {
	i = i.placed(PlacedAgainst)
	return states(
		only(i.posed(Pose{Mount: OnFloor}, onFloor), i.posed(Pose{Mount: OnCeiling}, onFloor.upsideDown())),
		i.facings(Pose{Mount: OnWall}, onFloor.floorToWall()),
	)
}
