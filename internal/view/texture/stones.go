package texture

func stoneLooks() map[string]look {
	return map[string]look{
		"stone": even(stone), "sandstone": even(sandstone), "granite": even(granite), "marble": even(marble),
		"slate": capped(slate), "obsidian": even(obsidian), "andesite": even(andesite), "diorite": even(diorite),
		"quartz": even(quartz), "tuff": even(pitted), "moonstone": even(cratered), "gabbro": even(gabbro),
		"sea_stone": even(seaStone), "packed_mud": even(strawed),
		"limestone": capped(limestone), "shale": capped(shale),

		"cobblestone": even(cobbles), "cobbled_slate": even(cobbles), "mossy_cobblestone": sided(mossyCobbles),

		"slab": capped(dressed), "stairs": capped(dressed), "smooth_sandstone": even(sand),
		"smooth_stone": even(polished(sand)), "polished_": even(polished(stone)),
		"polished_andesite": even(polished(andesite)), "polished_granite": even(polished(granite)),
		"polished_diorite": even(polished(diorite)), "polished_gabbro": even(polished(gabbro)),

		"brick": sided(brick), "stone_brick": even(ashlar), "sandstone_brick": even(ashlar),
		"mossy_stone_brick": even(mossyAshlar), "cracked_": even(cracked),
		"quartz_brick":    even(bond{width: 16, height: 8, shift: 8, depth: 0.2}.of(quartz)),
		"moonstone_brick": even(bond{width: 16, height: 8, shift: 8, depth: 0.28}.of(cratered)),
		"gabbro_brick":    even(bond{width: 16, height: 8, shift: 8, depth: 0.5}.of(gabbro)),
		"tuff_brick":      even(bond{width: 16, height: 4, shift: 8, depth: 0.35}.of(pitted)),
		"slate_brick":     even(bond{width: 8, height: 8, shift: 4, depth: 0.42}.of(stone)),
		"sea_brick":       even(bond{width: 8, height: 8, shift: 4, depth: 0.3}.of(clay)),
		"mud_brick":       even(bond{width: 8, height: 4, shift: 4, depth: 0.28}.of(strawed)),
		"amber_brick":     even(bond{width: 8, height: 4, shift: 4, depth: 0.35}.of(clay)),
		"cinder_brick":    even(bond{width: 8, height: 4, shift: 4, depth: 0.5}.of(grainy)),
		"slate_tile":      even(bond{width: 4, height: 4, shift: 2, depth: 0.42}.of(stone)),
		"sea_tile":        even(bond{width: 4, height: 4, depth: 0.35}.of(clay)),
		"tile":            even(bond{width: 8, height: 8, depth: 0.26}.of(clay)),

		"carved_": even(carved(squares)), "carved_sandstone": even(carved(sunburst)),
		"carved_red_sandstone": even(carved(lozenges)), "carved_quartz": even(carved(meander)),
		"carved_slate": even(carved(lozenges)), "carved_gabbro": even(carved(cross)),
		"carved_tuff": even(carved(meander)),

		"pillar": capped(fluted), "basalt_pillar": capped(basalt), "bone_pillar": capped(bone),
	}
}

func andesite(t texel) rgba {
	return t.tone(0.09*t.blotch(2) + 0.05*t.grain(2, 1) + when(t.grain(1, 1) > 0.8, 0.14))
}

func diorite(t texel) rgba {
	fleck := 0.5*t.blotch(2) + 0.8*t.grain(1, 1)
	return t.tone(0.04*t.blotch(4) + 0.08*fleck - when(fleck < -0.58, 0.17))
}

func quartz(t texel) rgba {
	return t.tone(0.016*t.moved(t.y, 0).grain(2, 8) + 0.016*t.blotch(8) + 0.006*t.grain(1, 1))
}

// limestone lies in thick beds, with a few shells in them.
func limestone(t texel) rgba {
	parting := t.wall() && t.y%8 == 7 && t.grain(4, 8) > -0.5
	shell := t.moved(t.y, 0).grain(2, 1) > 0.9
	return t.tone(0.05*t.blotch(4) + 0.025*t.grain(2, 1) - when(parting, 0.1) + when(shell, 0.09))
}

// shale splits into thin leaves, whose edges show on its walls.
func shale(t texel) rgba {
	if !t.wall() {
		own, joint, _ := t.pebble(2)
		return t.tone(0.07*own + 0.03*t.grain(2, 1) - when(joint < 0.6, 0.1))
	}
	t = t.moved(5*t.y, 0)
	return t.tone(0.09*t.grain(Size, 1) + 0.08*t.grain(8, 1) + 0.02*t.grain(1, 1))
}

// pitted has holes, whose lower lips catch the light.
func pitted(t texel) rgba {
	hole, lip := t.grain(2, 1) > 0.76, t.moved(0, -1).grain(2, 1) > 0.76
	return t.tone(0.08*t.blotch(4) + 0.04*t.grain(1, 1) - when(hole, 0.2) + when(lip, 0.1))
}

func cratered(t texel) rgba {
	_, joint, lit := t.pebble(4)
	return t.tone(0.025*t.grain(1, 1) + when(joint > 1.8, -0.08-0.2*lit))
}

func gabbro(t texel) rgba {
	return t.tone(0.2*t.blotch(4) + 0.12*t.grain(2, 1) + when(t.grain(1, 1) > 0.88, 0.4))
}

func seaStone(t texel) rgba {
	own, joint, lit := t.pebble(4)
	c := t.tone(0.1*lit + 0.04*t.grain(1, 1) - when(joint < 0.6, 0.18))
	c[1] += 0.03 * own
	c[2] -= 0.06 * own
	return c
}

// strawed is mud with chaff in it.
func strawed(t texel) rgba {
	return clay(t).mix(fromHex(0xc8a868), when(t.moved(3*t.y, 0).grain(2, 1) > 0.8, 0.35))
}

// polished is a stone with its marks softened, and a bevel round it.
func polished(raw pattern) pattern {
	return func(t texel) rgba {
		t.base = t.base.mix(raw(t), 0.45)
		return t.tone(0.7 * (bevel(t.x, t.y, Size, Size) - 1))
	}
}

// bond is a way to lay bricks or tiles. Each course is shifted along, and the joints are dark by their depth.
type bond struct {
	width, height, shift int
	depth                float32
}

func (b bond) of(stuff pattern) pattern {
	return func(t texel) rgba {
		t = t.moved(t.y/b.height%2*b.shift, 0)
		t.base = t.base.mix(stuff(t), 0.6)
		light := bevel(t.x, t.y, b.width, b.height) - 1
		return t.tone(b.depth * (2.6*light + 0.2*t.grain(b.width, b.height)))
	}
}

func mossyAshlar(t texel) rgba {
	if t.blotch(4)+0.35*t.grain(1, 1)+when(t.y%8 == 7 || t.y%8 == 0, 0.3) > 0.2 {
		return moss(t.of("moss"))
	}
	return ashlar(t.of("stone_brick"))
}

var fissures = drawing{
	"    #", "    #", "     #      ##", "     ##    #", "    #  #", "   #    #", "   #", 8: "           #",
	"          #", " ##       #", "   #     # #", "    #   #   ##", "        #", "       #",
}

func cracked(t texel) rgba {
	crack, lip := fissures.at(t.x, t.y) != ' ', fissures.at(t.x-1, t.y) != ' '
	return ashlar(t).times(1 - when(crack, 0.38) + when(lip && !crack, 0.1))
}

// The top left quarters of carvings.
var (
	squares  = drawing{2: "  ######", "  #", "  #", "  #  ###", "  #  #", "  #  #"}
	sunburst = drawing{2: "  #    #", "   #   #", "", "      ##", "     #", "  ## #"}
	lozenges = drawing{2: "  ##   #", "  #   #", "     #", "    #", "   #   #", "  #   ##"}
	meander  = drawing{2: "  #### #", "  #  # #", "  #    #", "  ## ###", "     #", "  ####"}
	cross    = drawing{2: "  ## ###", "  ## #", "     #", "  ####", "  #", "  #    #"}
)

// carved cuts a quarter of a design into each corner.
func carved(quarter drawing) pattern {
	cut := func(x, y int) bool { return quarter.at(min(x, Size-1-x), min(y, Size-1-y)) != ' ' }
	return func(t texel) rgba {
		light := 0.7 * (bevel(t.x, t.y, Size, Size) - 1)
		if cut(t.x, t.y) {
			light = -0.28
		} else if cut(t.x, t.y-1) {
			light = 0.12
		}
		return t.tone(light + 0.025*t.grain(1, 1))
	}
}

func fluted(t texel) rgba {
	if !t.wall() {
		return t.tone(0.012*t.grain(1, 1) - when(t.inset()%3 == 0, 0.12))
	}
	return t.tone([4]float32{0.06, 0.02, -0.12, 0.02}[(t.x+1)%4] + 0.012*t.grain(1, 4))
}

func basalt(t texel) rgba {
	if !t.wall() {
		own, joint, _ := t.pebble(3)
		return t.tone(0.1*own + 0.04*t.grain(1, 1) - when(joint < 0.9, 0.35))
	}
	t = t.moved(0, t.x/4*5)
	return t.tone([4]float32{0.18, 0.08, 0.02, -0.28}[t.x%4] + 0.1*t.grain(4, 8) + 0.05*t.grain(1, 2))
}

func bone(t texel) rgba {
	if !t.wall() {
		return t.tone(0.02*t.grain(1, 1) - when(t.radius() < 4.6, 0.14+0.08*t.grain(1, 1)) - when(t.inset() == 0, 0.08))
	}
	return t.tone(0.015 + 0.04*t.grain(1, 8) + 0.012*t.grain(1, 1) - when(t.x%8 == 7, 0.12))
}
