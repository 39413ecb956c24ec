package terrain

func (t *table) addPlants() {
	t.add(CategoryPlants,
		leaves("dark_leaves", 0x356a26),
		leaves("jungle_leaves", 0x3f8f24),
		leaves("mangrove_leaves", 0x5a8428),
		leaves("cherry_leaves", 0xe6adc4),
		leaves("pale_leaves", 0x7f877b),
		leaves("azalea_leaves", 0x5c762d),
		leaves("flowering_leaves", 0x707440),
		leaves("golden_leaves", 0xd4a62c),
		leaves("giant_leaves", 0x2a5a34),
		leaves("palm_leaves", 0x58992e),
		leaves("willow_leaves", 0x6f9648),
		leaves("frosted_leaves", 0xb4c8c4),
		foliage("roots", 0x4d3c27),
		cube("ember_cap", MaterialPlant, 0x7a0c0c),
		cube("teal_cap", MaterialPlant, 0x187a7a),
		cube("red_cap", MaterialPlant, 0xc6322e),
		cube("brown_cap", MaterialPlant, 0x957052),
		cube("glowing_cap", MaterialPlant, 0x3cc4c0).lit(12),
		cube("mushroom_stalk", MaterialPlant, 0xcdc6ba),
		cube("pumpkin", MaterialPlant, 0xc87818),
		cube("melon", MaterialPlant, 0x709220),
		cube("dried_kelp", MaterialPlant, 0x333c27),

		sapling("sapling", 0x4f9a3a),
		sapling("birch_sapling", 0x7fae48),
		sapling("spruce_sapling", 0x336643),
		sapling("maple_sapling", 0xb8702c),
		sapling("acacia_sapling", 0x7d8f31),
		sapling("dark_sapling", 0x2f5c22),
		sapling("jungle_sapling", 0x3f9f24),
		sapling("cherry_sapling", 0xe6adc4),
		sapling("aspen_sapling", 0xd4a62c),
		sapling("palm_sapling", 0x68b034),
		sapling("willow_sapling", 0x7fa060),
		sapling("giant_sapling", 0x245238),

		plant("fern", 0x4f8a3c).is(Replaceable),
		plant("dead_bush", 0x8a6232).is(Replaceable),
		plant("bush", 0x4c7d34),
		plant("berry_bush", 0x3f6a3c),
		plant("reeds", 0x8db860),
		plant("cattail", 0x6f9444),
		plant("heather", 0x9c5c9c),
		plant("lavender", 0x9078d4),
		plant("daisy", 0xeceade),
		plant("snowdrop", 0xe4ecea),
		plant("allium", 0xb07ae0),
		plant("orchid", 0x3aaee8),
		plant("black_rose", 0x2c2a28),
		plant("red_tulip", 0xd0302a),
		plant("orange_tulip", 0xec8428),
		plant("white_tulip", 0xe8ece6),
		plant("pink_tulip", 0xeab4d4),
		plant("red_mushroom", 0xd43a34),
		plant("brown_mushroom", 0x9a7458),
		plant("glowcap", 0x48e0d0).lit(11),
		plant("ember_sprouts", 0x9c1c2c),
		plant("teal_sprouts", 0x18a08c),
		row("cobweb", ShapePlant, MaterialCloth, 0xe4e8ea).unattached(),
	)
	for _, tall := range only(
		plant("tall_tuft", 0x6a9c40), plant("tall_fern", 0x4f8a3c), plant("sunflower", 0xf4c62c),
		plant("lilac", 0xc496cc), plant("rose_bush", 0xc42a26), plant("peony", 0xe4b4ec),
	) {
		tall = tall.does("tall")
		t.add(CategoryPlants, states(only(tall, tall.growing(Pose{Upper: true})))...)
	}
	for _, crop := range only(
		plant("wheat", 0xc8ac4c), plant("carrots", 0x4c9a2c), plant("potatoes", 0x548c34), plant("beets", 0x5c8038),
	) {
		ripe, young := crop.is(Usable).does("reaped"), crop.does("ripening")
		t.add(CategoryPlants, states(only(ripe.growing(Pose{Count: 4}),
			young.growing(Pose{Count: 1}), young.growing(Pose{Count: 2}), young.growing(Pose{Count: 3})))...)
	}
	for _, hanging := range only(
		plant("hanging_roots", 0xa0745a), plant("hanging_moss", 0x7c8478),
		plant("hanging_vine", 0x5a7a2c).is(Climbable),
		plant("glowing_vine", 0x7c8a2c).is(Climbable).lit(12), plant("ember_vine", 0x8c1410).is(Climbable),
	) {
		t.add(CategoryPlants, hanging.growing(Pose{Mount: OnCeiling}))
	}
	t.add(CategoryPlants, plant("teal_vine", 0x14907c).is(Climbable))
	t.add(CategoryPlants,
		plant("kelp", 0x6c8c2c).as(loose(extent(2, 0, 2, 14, 16, 14))).submerged(),
		plant("seagrass", 0x48a048).is(Replaceable).submerged(),
		plant("sea_candle", 0x9cd070).lit(9).submerged(),
	)
	t.addCorals()

	t.add(CategoryPlants, creepers.coloured(plant("vine", 0x3f7428))...)
	t.add(CategoryPlants, creepers.coloured(plant("lichen", 0x74887c).lit(7))...)
	mat := extent(0, 0, 0, 16, 1, 16)
	t.add(CategoryPlants,
		row("lily_pad", ShapeLace, MaterialPlant, 0x2c7a30).as(solid(mat)).placed(PlacedAfloat),
		row("petals", ShapeLace, MaterialPlant, 0xf0b4d8).as(loose(mat)).does("attached"),
		row("fallen_leaves", ShapeLace, MaterialPlant, 0x96683a).as(loose(mat)).does("attached"),
		row("bamboo", ShapeFitting, MaterialWood, 0x62921c).as(solidModel(centred(own, 3, 0, 16))),
	)
	t.add(CategoryPlants, cube("carved_pumpkin", MaterialPlant, 0xc87818).fronted(whole)...)
	t.add(CategoryPlants, cube("thatch", MaterialPlant, 0xc4a63e).lying(whole)...)
	t.cut("thatch")
}

func (t *table) addCorals() {
	for _, colour := range []struct {
		name string
		rgb  uint32
	}{
		{"blue", 0x3458d0}, {"pink", 0xd05ca0}, {"purple", 0xa41ca4}, {"red", 0xa82630}, {"yellow", 0xd8c844},
	} {
		coral := plant(colour.name+"_coral", colour.rgb)
		t.add(CategoryPlants, rock(colour.name+"_reef", colour.rgb))
		t.add(CategoryPlants, states(only(coral, coral.submerged()))...)
	}
	t.add(CategoryPlants, rock("dead_reef", 0x847c78), plant("dead_coral", 0x847c78))
}

func leaves(name string, rgb uint32) BlockInfo { return foliage(name, rgb).does("withering") }

func sapling(name string, rgb uint32) BlockInfo { return plant(name, rgb).does("growing") }

// submerged returns a plant that stands in water, and feeds the water around as a spring does.
func (i BlockInfo) submerged() BlockInfo {
	i.Submerged = true
	return i.does("flowing")
}

// growing returns a plant in a pose, which leaves its box as it is.
func (i BlockInfo) growing(pose Pose) BlockInfo {
	i.Pose = pose
	return i
}

// unattached returns a plant that needs nothing to hold it up.
func (i BlockInfo) unattached() BlockInfo {
	i.Behaviours = nil
	return i
}

// coloured returns a form that is not made of any other block, with the name, material, colour and light of a row.
func (f form) coloured(like BlockInfo) []BlockInfo {
	rows := f.of(like.Name, like)
	for i := range rows {
		rows[i].Stuff = ""
		rows[i].Light = max(rows[i].Light, like.Light)
	}
	return rows
}
