package texture

func metalLooks() map[string]look {
	return map[string]look{
		"block": even(plate), "diamond_block": even(faceted), "emerald_block": even(faceted),
		"ruby_block": even(faceted), "lapis_block": even(polished(specked(0xf0d880))),
		"copper_tile": even(copperTiles), "grate": flat(grate),
		"iron_door": free(door(riveted, sheet)), "iron_trapdoor": even(trapdoor(riveted, sheet)),
		"copper_door": free(door(coffered, sheet)), "copper_trapdoor": even(trapdoor(coffered, sheet)),
		"dull_copper_block":      even(tarnished(plate, 0x6e9a70)),
		"dull_copper_tile":       even(tarnished(copperTiles, 0x6e9a70)),
		"weathered_copper_block": even(tarnished(plate, 0xa07d68)),
		"weathered_copper_tile":  even(tarnished(copperTiles, 0xa07d68)),
	}
}

var copperTiles = bond{width: 8, height: 8, depth: 0.3}.of(sheet)

// tarnished has patches of another colour.
func tarnished(metal pattern, rgb uint32) pattern {
	return func(t texel) rgba {
		t.base = t.base.mix(fromHex(rgb), when(t.blotch(4)+0.4*t.grain(1, 1) > 0.25, 0.6))
		return metal(t)
	}
}

// faceted is one cut gem, with a flat table in the middle.
func faceted(t texel) rgba {
	switch inset := t.inset(); {
	case inset == 0:
		return t.tone(-0.2)
	case inset > 3:
		return t.tone(0.04).mix(white, when(t.x+t.y == 11 || t.x+t.y == 13, 0.4))
	case inset == t.y:
		return t.base.mix(white, 0.34)
	case inset == t.x:
		return t.base.mix(white, 0.18)
	}
	return t.tone(-0.07 - when(t.y > t.x, 0.08))
}

func grate(t texel) rgba {
	x, y := (t.x+3)%4, (t.y+3)%4
	if t.inset() > 0 && x < 2 && y < 2 {
		return rgba{}
	}
	return t.tone(0.03*t.grain(1, 1) + when(y == 2, 0.12) - when(y == 3 && x < 2, 0.14))
}
