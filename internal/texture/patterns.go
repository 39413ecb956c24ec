package texture

import "math"

// patterns is by block name, or by what follows the underscore in one.
var patterns = map[string]pattern{
	"stone": stone, "grass": turf, "log": bark, "leaves": leaves, "ore": ore, "tuft": tuft,
	"poppy": flower, "buttercup": flower, "cornflower": flower,
	"planks": planks, "brick": brick, "glass": glass, "lamp": lamp,
	"sand":   func(t texel) rgba { return t.base.times(1 + 0.035*t.grain(1, 1) + 0.02*t.blotch(4)) },
	"snow":   func(t texel) rgba { return t.base.times(1 + 0.015*t.grain(1, 1) + 0.02*t.blotch(4)) },
	"gravel": func(t texel) rgba { return t.base.times(1 + 0.16*t.grain(2, 2) + 0.07*t.grain(1, 1)) },
	"sandstone": func(t texel) rgba {
		return t.base.times(1 + 0.07*t.grain(Size, 2) + 0.035*t.grain(3, 1))
	},
	"water": func(t texel) rgba {
		c := t.base.times(1 + 0.05*t.grain(4, 1) + 0.04*t.blotch(8))
		c[3] = 0.62
		return c
	},
	"cactus": func(t texel) rgba {
		if t.x%4 == 1 && t.grain(1, 1) > 0.6 {
			return fromHex(0xd9dba8)
		}
		return t.base.times(1.08 - 0.07*float32(t.x%4) + 0.03*t.grain(1, 2))
	},
	"slab": func(t texel) rgba {
		if t.x == 0 || t.y%8 == 0 && t.side == Wall || t.y == 0 {
			return t.base.times(0.82)
		}
		return t.base.times(1 + 0.03*t.grain(2, 1))
	},
}

func grainy(t texel) rgba { return t.base.times(1 + 0.1*t.grain(1, 1) + 0.07*t.blotch(4)) }

func stone(t texel) rgba {
	return t.base.times(1 + 0.045*t.grain(1, 1) + 0.06*t.grain(3, 1) + 0.07*t.blotch(4))
}

func turf(t texel) rgba {
	if fringe := 6.5 + 2.2*luck(t.seed, t.x, 0, Size); t.side == Bottom || t.side == Wall && float32(t.y) > fringe {
		t.base = colourOf("dirt")
		return grainy(t)
	}
	c := t.base.times(1 + 0.07*t.grain(1, 1) + 0.035*t.blotch(4))
	c[0] += 0.02 * t.grain(2, 1)
	return c
}

func bark(t texel) rgba {
	ring := int(max(math.Abs(float64(t.x)-7.5), math.Abs(float64(t.y)-7.5)))
	switch {
	case t.side != Wall && ring < 7:
		return colourOf("planks").times(1 - 0.12*float32(ring%2) + 0.03*t.grain(1, 1))
	case t.base[2] > 0.5 && t.grain(3, 1) > 0.72: // a pale trunk is a birch's, with its dark scars
		return t.base.times(0.3)
	case t.base[2] > 0.5:
		return t.base.times(1.05 + 0.04*t.grain(1, 2))
	}
	return t.base.times(1 + 0.16*t.grain(1, 6) + 0.08*t.grain(1, Size) + 0.04*t.grain(1, 1))
}

func leaves(t texel) rgba {
	light := 0.2*t.grain(2, 2) + 0.14*t.grain(1, 1) + 0.1*t.blotch(4)
	if light < -0.22 {
		light = -0.42
	}
	return t.base.times(1.02 + light)
}

func ore(t texel) rgba {
	// The block's colour is stone tinted by the ore, so the ore's is that tint, magnified.
	rock, vein := colourOf("stone"), t.base
	for channel := range 3 {
		vein[channel] = rock[channel] + 4.5*(vein[channel]-rock[channel])
	}
	if t.blotch(2)+0.3*t.grain(1, 1) > 0.42 {
		return vein.times(1 + 0.12*t.grain(1, 1))
	}
	t.base = rock
	return stone(t)
}

func planks(t texel) rgba {
	if t.y%4 == 3 || (t.x+t.y/4*7)%Size == 0 {
		return t.base.times(0.72)
	}
	return t.base.times(1.05 + 0.05*t.grain(Size, 4) + 0.05*t.grain(5, 1))
}

func brick(t texel) rgba {
	if t.x = (t.x + t.y/4%2*4) % Size; t.y%4 == 3 || t.x%8 == 7 {
		return fromHex(0xb5a393).times(1 + 0.04*t.grain(1, 1))
	}
	return t.base.times(0.96 + 0.1*t.grain(8, 4) + 0.05*t.grain(1, 1))
}

func glass(t texel) rgba {
	c := t.base
	switch diagonal := t.x + t.y; {
	case t.x == 0 || t.y == 0 || t.x == Size-1 || t.y == Size-1:
		c[3] = 0.85
	case (diagonal == 7 || diagonal == 9) && t.x > 1 && t.y > 1:
		c = rgba{1, 1, 1, 0.5}
	default:
		c[3] = 0.14
	}
	return c
}

func lamp(t texel) rgba {
	if t.x == 0 || t.y == 0 || t.x == Size-1 || t.y == Size-1 {
		return t.base.times(0.62)
	}
	c := t.base
	c[2] += 0.3 - 0.05*float32(math.Hypot(float64(t.x)-7.5, float64(t.y)-7.5))
	return c.times(1.06 + 0.02*t.grain(2, 2))
}

// cutOut keeps a colour where it is not shown, so that mipmaps do not darken the edges.
func cutOut(c rgba, shown bool) rgba {
	if !shown {
		c[3] = 0
	}
	return c
}

func tuft(t texel) rgba {
	up := Size - 1 - t.y
	for blade := range 7 {
		height := 8 + 3.5*luck(t.seed, blade, 1, Size) - 0.7*float32(max(blade-3, 3-blade))
		if x := 3 + 1.5*float32(blade) + 0.11*float32((blade-3)*up); int(x) == t.x && float32(up) < height {
			return t.base.times(0.82 + 0.035*float32(up) + 0.08*luck(t.seed, blade, 2, Size))
		}
	}
	return cutOut(t.base, false)
}

func flower(t texel) rgba {
	dx, dy := t.x-8, t.y-7
	switch reach := dx*dx + dy*dy; {
	case reach == 0:
		return fromHex(0x4a3820)
	case reach <= 5:
		return t.base.times(1.08 - 0.04*float32(reach) + 0.06*t.grain(1, 1))
	case dy <= 2:
		return cutOut(t.base, false)
	}
	return cutOut(fromHex(0x4d8433), dx == 0 || dy > 4 && dy+max(dx, -dx) == 7)
}
