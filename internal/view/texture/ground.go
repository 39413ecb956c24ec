package texture

func groundLooks() map[string]look {
	return map[string]look{
		"dirt": even(grainy), "grass": sided(turf), "moss": even(moss), "sand": even(sand), "snow": even(snow),
		"gravel": even(gravel), "clay": even(clay), "ice": sided(ice), "coarse_dirt": even(stony), "mud": even(mud),
		"ash_soil": even(rippled), "tilled_soil": sided(topsoil(tilled, "dirt", 2)),
		"path": sided(topsoil(trodden, "dirt", 3)), "forest_floor": sided(topsoil(littered, "dirt", 5)),
		"mould": sided(topsoil(specked(0xc0b0c4), "dirt", 5)), "turf": sided(topsoil(moss, "cinder", 6)),
		"gloom": even(specked(0x20b8c4)),

		"water": free(water), "lava": even(lava), "magma": even(magma),

		"bedrock": even(bedrock), "cinder": even(clinker), "dripstone": even(dripstone), "amethyst": even(crystal),
		"crystal": even(prisms), "scree": even(scree),
		"sponge": even(porous), "reef": even(reef), "honeycomb": even(honeycomb),
		"jelly": flat(jelly), "honey": flat(jelly),

		"ore": even(ore), "gold_ore": sided(ore),
		"diamond_ore": even(gems("stone", 0x6ee8e0)), "emerald_ore": even(gems("stone", 0x28cc60)),
		"lapis_ore": even(gems("stone", 0x2850c0)), "ruby_ore": even(gems("stone", 0xd81c1c)),
		"tin_ore": even(gems("stone", 0xdcdcd0)), "quartz_ore": even(gems("cinder", 0xece0d4)),
	}
}

// topsoil lies some texels deep on another block.
func topsoil(top pattern, under string, depth float32) pattern {
	beneath := colourOf(under)
	return func(t texel) rgba {
		fringe := depth * (1 + 0.35*luck(t.seed, t.x, 0, Size))
		if t.view == below || t.wall() && float32(t.y) > fringe {
			t.base, t.seed = beneath, 0
			return grainy(t)
		}
		return top(t)
	}
}

func stony(t texel) rgba {
	if t.moved(t.y, 0).grain(2, 1) > 0.72 {
		return fromHex(0x8c8478).times(1 + 0.15*t.grain(1, 1))
	}
	return t.tone(0.16*t.grain(1, 1) + 0.08*t.blotch(2))
}

func trodden(t texel) rgba {
	return t.tone(0.06*t.blotch(4) + 0.04*t.grain(1, 1) - when(t.grain(2, 1) > 0.85, 0.14))
}

func tilled(t texel) rgba {
	return t.tone([4]float32{0.2, 0.08, -0.08, -0.26}[t.y%4] + 0.08*t.grain(2, 1) + 0.04*t.grain(1, 1))
}

// littered is strewn with needles.
func littered(t texel) rgba {
	needle := t.moved(t.y, 0).grain(1, 2)
	return t.tone(0.14*t.grain(1, 1)+0.1*t.blotch(4)).mix(fromHex(0xa8742c), when(needle > 0.6, 0.55))
}

func mud(t texel) rgba {
	return t.tone(0.13*t.blotch(4) + 0.04*t.grain(2, 1) + when(t.grain(3, 1) > 0.85, 0.14))
}

func rippled(t texel) rgba {
	return t.tone(0.13*sine(float32(t.x+2*t.y)/Size+0.4*t.blotch(4)) + 0.08*t.grain(1, 1))
}

// specked has a few bright spores.
func specked(rgb uint32) pattern {
	return func(t texel) rgba {
		return t.tone(0.16*t.blotch(2)+0.07*t.blotch(4)).mix(fromHex(rgb), 4*max(t.grain(1, 1)-0.82, 0))
	}
}

func lava(t texel) rgba {
	heat := 0.8*t.blotch(4) + 0.4*t.blotch(2) + 0.1*t.grain(1, 1)
	if heat > 0 {
		return t.base.mix(fromHex(0xffd850), min(1.2*heat*heat+0.3*heat, 1))
	}
	return t.base.mix(fromHex(0xb02c0c), min(-heat, 1))
}

func magma(t texel) rgba {
	own, joint, _ := t.pebble(3)
	if joint < 0.8 {
		return fromHex(0xf07818).mix(fromHex(0xffc840), 0.3+0.3*t.grain(1, 1))
	}
	return fromHex(0x582418).times(1 + 0.2*own + 0.1*t.grain(1, 1) + when(joint < 1.6, 0.35))
}

func bedrock(t texel) rgba {
	t = t.moved(t.y/2*3, 0)
	return t.tone(0.42*t.grain(4, 2) + 0.2*t.grain(2, 1))
}

func clinker(t texel) rgba {
	own, joint, lit := t.pebble(5)
	return t.tone(0.12*own + 0.2*lit + 0.07*t.grain(1, 1) - when(joint < 0.5, 0.2))
}

func dripstone(t texel) rgba {
	t = t.moved(0, int(4*luck(t.seed, t.x/2, 0, Size)))
	return t.tone(0.03*float32(t.y%8-4) + 0.08*t.grain(2, 8) + 0.03*t.grain(1, 1))
}

func crystal(t texel) rgba {
	own, joint, lit := t.pebble(4)
	return t.tone(0.2*own+when(lit > 0, 0.14)).mix(white, when(joint < 0.5 && lit > 0, 0.3))
}

func porous(t texel) rgba {
	_, joint, lit := t.pebble(5)
	return t.tone(0.04*t.grain(1, 1) - when(joint > 1.7, 0.24+0.2*lit))
}

// reef has the winding ridges of a coral.
func reef(t texel) rgba { return t.tone(0.18*sine(1.3*t.blotch(4)) + 0.06*t.grain(1, 1)) }

func honeycomb(t texel) rgba {
	// The middles of the cells are in two courses, of which one is shifted by half a cell.
	nearest, next, low := float32(Size), float32(Size), false
	for i := range 16 {
		x, y := float32(i%4*8+i/4%2*4)-8.5, float32(i/4*8)-4.5
		if d := t.distance(x, y); d < nearest {
			nearest, next, low = d, nearest, float32(t.y) > y
		} else {
			next = min(next, d)
		}
	}
	if next-nearest < 1.3 {
		return t.base.mix(fromHex(0xffe088), 0.6)
	}
	return t.tone(when(low, 0.16) - 0.05*nearest - 0.08)
}

// jelly is clear, with a thicker core.
func jelly(t texel) rgba {
	c := t.tone(0.04 * t.blotch(4))
	switch inset := t.inset(); {
	case t.in(2, 2, 4, 2) || t.in(2, 3, 2, 4):
		return c.mix(white, 0.6).clear(0.9)
	case inset == 0 || inset > 3:
		return c.times(0.92).clear(0.92)
	}
	return c.times(1.08).clear(0.7)
}

// gemstones is crystals of several sizes, lit from the top left.
var gemstones = drawing{
	1: "          54", "  554     32", " 54432", "  321   5", "       543", "        2    54", "            5432",
	"   54        21", "   32", "        554", "       54432", "  5     321", " 432         4", "  1",
}

// gems is a rock with crystals in it.
func gems(rock string, rgb uint32) pattern {
	around := colourOf(rock)
	return func(t texel) rgba {
		if c := gemstones.plain(t.moved(int(t.seed%Size), 0).coloured(rgb)); c[3] > 0 {
			return c
		}
		t.base = around
		return stone(t)
	}
}

// prisms is long slanting facets, with a bright edge between each and the next.
func prisms(t texel) rgba {
	across := (t.x + t.y) % Size
	facet := [Size]float32{
		0.3, 0.1, 0.07, 0.04, 0.01, 0.2, -0.08, -0.11, -0.14, 0.26, 0.04, 0.02, 0, -0.02, -0.16, -0.2,
	}[across]
	c := t.tone(0.6*facet + 0.05*t.blotch(8))
	c[0] += 0.05 * t.blotch(4)
	return c.mix(white, when(t.grain(1, 1) > 0.95, 0.7))
}

// scree is sharp chips of rock, with dark gaps between.
func scree(t texel) rgba {
	own, joint, lit := t.pebble(4)
	return t.tone(0.15*own + when(lit > 0, 0.12) + 0.04*t.grain(1, 1) - when(joint < 0.55, 0.2))
}
