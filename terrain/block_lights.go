package terrain

func (t *table) addLights() {
	t.add(CategoryLights, torches(row("torch", ShapeTorch, MaterialWood, 0xffc560).lit(MaxLight-1))...)
	t.add(CategoryLights, torches(row("blue_torch", ShapeTorch, MaterialWood, 0x6ee0ec).lit(10))...)
	t.add(CategoryLights, torches(row("red_torch", ShapeTorch, MaterialWood, 0xf03820).lit(7))...)
	t.add(CategoryLights,
		cube("sea_lamp", MaterialGlass, 0xb4d8d0).lit(MaxLight),
		cube("blue_lamp", MaterialGlass, 0x7ce4f0).lit(10),
		cube("orange_lamp", MaterialPlant, 0xf49848).lit(MaxLight),
		cube("green_lamp", MaterialGlass, 0xd8f0d0).lit(MaxLight),
		cube("pink_lamp", MaterialGlass, 0xf4e0ec).lit(MaxLight),
		cube("dark_lamp", MaterialGlass, 0x64401f),
		row("portal", ShapePane, MaterialGlass, 0x6a1cc8).lit(11).as(loose(wholeBlock...)),
		plant("flames", 0xf09428).lit(MaxLight).is(Replaceable|Burning),
		plant("blue_flames", 0x40c8d4).lit(10).is(Replaceable|Burning),
	)
	t.add(CategoryLights, cube("pumpkin_lamp", MaterialPlant, 0xd48a20).lit(MaxLight).fronted(whole)...)
	t.add(CategoryLights, lanterns(row("lantern", ShapeFitting, MaterialMetal, 0xf0c070).lit(MaxLight), "lamp")...)
	t.add(CategoryLights, lanterns(row("blue_lantern", ShapeFitting, MaterialMetal, 0x70d4e0).lit(10), "blue_lamp")...)
	t.add(CategoryLights, campfires(row("campfire", ShapeFitting, MaterialWood, 0x8a5a2c), MaxLight, "orange_lamp")...)
	t.add(CategoryLights, campfires(row("blue_campfire", ShapeFitting, MaterialWood, 0x4c7c80), 10, "blue_lamp")...)
	rod := solidModel(centred("orchid_tile", 4, 0, 1), centred("pink_lamp", 2, 1, 16))
	t.add(CategoryLights, row("glow_rod", ShapeFitting, MaterialGlass, 0xf0e8e0).lit(MaxLight-1).pointing(rod)...)
	t.add(CategoryLights, candles.coloured(cube("candle", MaterialCloth, 0xe6cc9a))...)
	for _, d := range dyes {
		t.add(CategoryLights, candles.coloured(cube(d.name+"_candle", MaterialCloth, d.wool))...)
	}
}

func torches(torch BlockInfo) []BlockInfo {
	torch = torch.placed(PlacedAgainst).does("attached")
	return states(
		only(torch.as(loose(extent(7, 0, 7, 9, 10, 9)))),
		torch.facings(Pose{}, loose(extent(7, 3, 14, 9, 13, 16))),
	)
}

func lanterns(lantern BlockInfo, glass string) []BlockInfo {
	body := func(y uint8) []Piece {
		return []Piece{
			centred(wroughtIron, 6, y, y+1), centred(glass, 4, y+1, y+6),
			centred(wroughtIron, 6, y+6, y+7), centred(wroughtIron, 4, y+7, y+9),
			piece(wroughtIron, 5, y+1, 5, 6, y+6, 6), piece(wroughtIron, 10, y+1, 5, 11, y+6, 6),
			piece(wroughtIron, 5, y+1, 10, 6, y+6, 11), piece(wroughtIron, 10, y+1, 10, 11, y+6, 11),
		}
	}
	lantern = lantern.placed(PlacedAgainst).does("attached")
	return states(only(
		lantern.posed(Pose{Mount: OnFloor}, solidModel(append(body(0), centred(wroughtIron, 2, 9, 10))...)),
		lantern.posed(Pose{Mount: OnCeiling}, solidModel(append(body(2), centred(wroughtIron, 2, 11, 16))...)),
	))
}

func campfires(campfire BlockInfo, light uint8, flame string) []BlockInfo {
	logs := solidModel(
		piece("log:z", 1, 0, 0, 5, 4, 16), piece("log:z", 11, 0, 0, 15, 4, 16), piece("coal_block", 5, 0, 1, 11, 1, 15),
		piece("log:x", 0, 3, 1, 16, 7, 5), piece("log:x", 0, 3, 11, 16, 7, 15),
	)
	flames := geometry{}.drawn(centred(flame, 6, 1, 8),
		piece(flame, 6, 8, 6, 9, 12, 10), piece(flame, 7, 12, 7, 8, 14, 9))
	campfire = campfire.placed(PlacedTowards)
	burning := campfire.lit(light).is(Burning)
	return states(burning.facings(Pose{On: true}, logs.plus(flames)), campfire.facings(Pose{}, logs))
}
