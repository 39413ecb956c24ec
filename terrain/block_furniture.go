package terrain

// furnaceLight is that of a furnace while it burns.
const furnaceLight = 11

func (t *table) addFurniture() {
	storing := func(info BlockInfo) BlockInfo { return info.is(Usable | Container).does("storing") }
	add := func(rows ...BlockInfo) { t.add(CategoryFurniture, rows...) }
	add(cube("workbench", MaterialWood, 0xa8804c))
	furnace := rock("furnace", 0x6c6a67).is(Usable | Container).does("firing").placed(PlacedTowards)
	add(states(furnace.facings(Pose{}, whole), furnace.lit(furnaceLight).facings(Pose{On: true}, whole))...)
	add(altars()...)
	add(storing(cube("chest", MaterialWood, 0xa06e30)).fronted(whole)...)
	add(storing(cube("barrel", MaterialWood, 0x80603a)).lying(whole)...)
	add(cube("bookshelf", MaterialWood, 0x96703f), cube("crate", MaterialWood, 0x6a4430))
	add(cube("beehive", MaterialWood, 0xb8944c).fronted(whole)...)
	add(rock("machine", 0x747270).fronted(whole)...)
	add(cube("powder_keg", MaterialWood, 0xb44434))
	add(ladders()...)
	t.add(CategoryFurniture, levers.of("lever", t.named("planks"))...)
	for _, d := range dyes {
		add(beds.of(d.name+"_bed", t.named(woolOf(d.name)))...)
	}
	for _, d := range dyes {
		add(storing(cube(d.name+"_box", MaterialWood, d.concrete)))
	}
	t.addPots()
	for _, k := range knickKnacks {
		info := row(k.name, ShapeFitting, k.material, k.rgb).lit(k.light)
		if k.fronted {
			add(info.fronted(k.geometry)...)
		} else {
			add(info.as(k.geometry))
		}
	}
	t.addHeads()
}

func ladders() []BlockInfo {
	ladder := row("ladder", ShapeLadder, MaterialWood, 0x9c7745).placed(PlacedAgainst).is(Climbable).does("attached")
	pieces := []Piece{piece(own, 2, 0, 15, 4, 16, 16), piece(own, 12, 0, 15, 14, 16, 16)}
	for y := uint8(1); y < blockEdge; y += 4 {
		pieces = append(pieces, piece(own, 4, y, 15, 12, y+2, 16))
	}
	return states(ladder.facings(Pose{}, loose(extent(0, 0, 15, 16, 16, 16)).drawn(pieces...)))
}

// addPots lists an empty pot, and one for each kind of thing that grows in it.
func (t *table) addPots() {
	const stem = "lime_terracotta"
	flower := func(petals string) []Piece {
		return []Piece{
			piece(stem, 7, 6, 7, 8, 11, 8), piece(stem, 8, 8, 7, 10, 9, 8), piece(petals, 6, 11, 6, 9, 14, 9),
		}
	}
	mushroom := func(top string) []Piece { return []Piece{centred("mushroom_stalk", 2, 6, 9), centred(top, 6, 9, 11)} }
	for _, p := range []struct {
		name   string
		pieces []Piece
	}{
		{"pot", nil},
		{"red_flower_pot", flower("red_wool")},
		{"orange_flower_pot", flower("orange_wool")},
		{"yellow_flower_pot", flower("yellow_wool")},
		{"blue_flower_pot", flower("light_blue_wool")},
		{"pink_flower_pot", flower("pink_wool")},
		{"white_flower_pot", flower("wool")},
		{"shrub_pot", []Piece{centred("bark", 2, 6, 9), centred("moss", 8, 9, 13), centred("moss", 4, 13, 15)}},
		{"cactus_pot", []Piece{centred("cactus", 4, 6, 16)}},
		{"twig_pot", []Piece{
			centred("beam", 2, 6, 10), piece("beam", 5, 9, 7, 7, 13, 8), piece("beam", 9, 9, 8, 10, 14, 9),
		}},
		{"red_mushroom_pot", mushroom("red_cap")},
		{"brown_mushroom_pot", mushroom("brown_cap")},
	} {
		pot := solidModel(centred("terracotta", 4, 0, 1), centred("terracotta", 6, 1, 6))
		pot = pot.drawn(centred("terracotta", 4, 0, 1), centred("terracotta", 6, 1, 5), centred("tilled_soil", 4, 5, 6),
			piece("terracotta", 5, 5, 5, 11, 6, 6), piece("terracotta", 5, 5, 10, 11, 6, 11),
			piece("terracotta", 5, 5, 6, 6, 6, 10), piece("terracotta", 10, 5, 6, 11, 6, 10)).with(p.pieces...)
		t.add(CategoryFurniture, row(p.name, ShapeFitting, MaterialStone, 0xb06a48).as(pot))
	}
}

func (t *table) addHeads() {
	for _, h := range []struct {
		name, coat string
		rgb        uint32
	}{
		{"skull", "bone_pillar", 0xdedac4}, {"dark_skull", "gabbro", 0x2f2a2f},
		{"green_head", "lime_terracotta", 0x687836}, {"head", "white_terracotta", 0xd2b4a2},
	} {
		const eye = "black_concrete"
		onFloor := solidModel(centred(h.coat, 8, 0, 8), piece(eye, 5, 4, 3, 7, 6, 4), piece(eye, 9, 4, 3, 11, 6, 4))
		onWall := onFloor.moved(func(e Extent) Extent {
			return extent(e.Min[0], e.Min[1]+4, e.Min[2]+4, e.Max[0], e.Max[1]+4, e.Max[2]+4)
		})
		head := row(h.name, ShapeFitting, MaterialStone, h.rgb).placed(PlacedAgainst)
		t.add(CategoryFurniture,
			states(head.facings(Pose{Mount: OnFloor}, onFloor), head.facings(Pose{Mount: OnWall}, onWall))...)
	}
}
