package texture

func dyedLooks() map[string]look {
	all := map[string]look{
		"wool": even(wool), "terracotta": even(clay), "concrete": even(concrete), "powder": even(powder),
		"glass": flat(glass), "candle": even(wax), "box": capped(box),
	}
	for i, d := range glazes {
		all[d.dye+"_faience"] = even(faience(i, fromHex(d.contrast))).turning()
		all[d.dye+"_glass"] = flat(stainedGlass)
	}
	return all
}

// glazes gives each dye a second colour for its tiles.
var glazes = []struct {
	dye      string
	contrast uint32
}{
	{"white", 0x4a90d0}, {"light_grey", 0x3c8890}, {"grey", 0xa8b0b4}, {"black", 0xa02c28},
	{"brown", 0x3c8c84}, {"red", 0xf0b060}, {"orange", 0x209c9c}, {"yellow", 0x9c6428},
	{"lime", 0xf4e860}, {"green", 0xc8d0a8}, {"cyan", 0x28343c}, {"light_blue", 0x284c9c},
	{"blue", 0x60b0e8}, {"purple", 0x241830}, {"magenta", 0xf4c0e0}, {"pink", 0x909498},
}

func concrete(t texel) rgba {
	return t.tone(0.012*t.grain(1, 1) + 0.018*t.blotch(8) - when(t.grain(1, 1) > 0.94, 0.05))
}

func powder(t texel) rgba {
	return t.tone(0.08*t.grain(1, 1)+0.03*t.blotch(4)).mix(white, when(t.moved(5, 3).grain(1, 1) > 0.8, 0.12))
}

func wax(t texel) rgba { return t.tone(0.07 - 0.14*float32(t.x%2) + 0.03*t.grain(1, 3)) }

func stainedGlass(t texel) rgba {
	switch diagonal := t.x + t.y; {
	case t.inset() == 0:
		return t.tone(-0.08).clear(0.88)
	case (diagonal == 7 || diagonal == 9) && t.x > 1 && t.y > 1:
		return t.base.mix(white, 0.4).clear(0.62)
	}
	return t.base.clear(0.52)
}

// faience is a glazed tile. Its design spreads from one corner, so four that are turned about a point make one figure.
func faience(design int, contrast rgba) pattern {
	return func(t texel) rgba {
		var band float32
		switch far := t.distance(-0.5, -0.5); design % 4 {
		case 0: // rings
			band = far
		case 1: // lozenges
			band = 0.72 * float32(t.x+t.y+1)
		case 2: // a flower
			band = far + 9*float32(abs(t.x-t.y))/(far+2) - 2
		default: // a star
			band = 0.62*float32(max(t.x, t.y)) + 1.1*float32(min(t.x, t.y))
		}
		stripe := int(band) - design/4
		switch boss := t.distance(11.5, 11.5); {
		case boss < 1, stripe == 4:
			return t.tone(0.2).mix(white, 0.4)
		case boss < 2.7, stripe < 2, stripe == 8, stripe == 9:
			return t.base.mix(contrast, 0.8)
		case boss < 3.7, stripe == 7, t.x == Size-1, t.y == Size-1:
			return t.tone(-0.22)
		}
		return t.tone(0.015 * t.grain(2, 2))
	}
}

// box is painted, with a lid and a clasp.
func box(t texel) rgba {
	switch {
	case t.wall() && t.in(7, 4, 8, 7):
		return iron.times(1.05 - 0.1*float32(t.y-4))
	case t.inset() == 0, t.wall() && t.y == 5:
		return t.tone(-0.26)
	case t.wall() && t.y < 5, !t.wall() && t.inset() < 3:
		return t.tone(0.16 + 0.02*t.grain(4, 1))
	}
	return t.tone(0.03*t.grain(4, 1) - when(!t.wall() && t.inset() == 3, 0.14))
}
