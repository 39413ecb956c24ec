package texture

func lightLooks() map[string]look {
	return map[string]look{
		"lamp": sided(lamp), "sea_lamp": even(seaLamp), "blue_lamp": even(globe), "green_lamp": even(globe),
		"pink_lamp": even(globe), "orange_lamp": even(glowingCap), "dark_lamp": even(unlitLamp),
		"portal": flat(portal), "flames": flat(flames),
		"torch":      free(torch(0xfff6c0, 0xffd040, 0xf07818)),
		"blue_torch": free(torch(0xe0ffff, 0x6ee0ec, 0x2090c0)),
		"red_torch":  free(torch(0xffb090, 0xf03820, 0xa01410)),
	}
}

// globe is brightest in the middle.
func globe(t texel) rgba {
	if t.inset() == 0 {
		return t.base.times(0.74)
	}
	return t.base.mix(white, 0.75-0.11*t.radius()).times(1 + 0.015*t.grain(2, 2))
}

func seaLamp(t texel) rgba {
	switch inset := t.inset(); inset {
	case 0:
		return t.base.mix(fromHex(0x40847c), 0.6+0.15*t.grain(2, 2))
	case 3:
		return t.base
	default:
		return t.base.mix(white, 0.1*float32(inset)+0.15*t.grain(2, 2))
	}
}

func glowingCap(t texel) rgba {
	_, joint, _ := t.pebble(3)
	return t.base.times(0.9).mix(fromHex(0xffe8a8), min(0.22*joint, 0.9))
}

func unlitLamp(t texel) rgba {
	if t.inset() == 0 || t.x == t.y || t.x+t.y == Size-1 {
		return t.tone(-0.4)
	}
	return t.tone(0.55 - 0.08*t.radius() + 0.04*t.grain(2, 2))
}

func portal(t texel) rgba {
	swirl := sine(1.4*t.blotch(8) + 0.3*t.blotch(4))
	return t.tone(0.2*swirl).mix(fromHex(0xe0a0ff), when(swirl > 0.75, 0.4)).clear(0.78)
}

func flames(t texel) rgba {
	up := float32(Size - 1 - t.y)
	x := float32(t.x) + 0.9*sine(up/11)
	// Three tongues rise from one bed, and the middle one is the tallest.
	height := max(16-3*abs(x-7.5), 11.5-3*abs(x-2.5), 13-3.2*abs(x-12.5))
	heat := (height - up) / 11
	switch {
	case heat <= 0:
		return rgba{}
	case heat < 0.3:
		c := t.base.times(0.95)
		c[1] *= 0.6 + 1.3*heat
		return c
	}
	c := t.base.mix(white, 0.8*max(heat-0.6, 0))
	c[1] += 0.4 * (heat - 0.3)
	return c
}
