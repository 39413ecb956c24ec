package texture

import "math"

func sand(t texel) rgba { return t.base.times(1 + 0.035*t.grain(1, 1) + 0.02*t.blotch(4)) }

func snow(t texel) rgba { return t.base.times(1 + 0.015*t.grain(1, 1) + 0.02*t.blotch(4)) }

func gravel(t texel) rgba { return t.base.times(1 + 0.16*t.grain(2, 2) + 0.07*t.grain(1, 1)) }

func sandstone(t texel) rgba { return t.base.times(1 + 0.07*t.grain(Size, 2) + 0.035*t.grain(3, 1)) }

func clay(t texel) rgba {
	return t.base.times(1 + 0.02*t.grain(1, 1) + 0.025*t.grain(4, 1) + 0.03*t.blotch(8))
}

func moss(t texel) rgba {
	return t.base.times(1 + 0.1*t.grain(1, 1) + 0.16*t.blotch(2) + 0.07*t.blotch(4))
}

func granite(t texel) rgba {
	switch fleck := t.grain(1, 1); {
	case fleck > 0.78:
		return t.base.mix(fromHex(0xe8d2c4), 0.5)
	case fleck < -0.8:
		return t.base.times(0.66)
	}
	return t.base.times(1 + 0.07*t.grain(2, 1) + 0.08*t.blotch(4))
}

func marble(t texel) rgba {
	vein := math.Abs(math.Sin(math.Pi * (float64(t.x+t.y)/Size + 0.42*float64(t.blotch(8)) + 0.1*float64(t.blotch(4)))))
	veined := t.base.mix(fromHex(0xa5a8b0), 0.6*max(1-4*float32(vein), 0))
	return veined.times(1.02 + 0.02*t.blotch(4) + 0.008*t.grain(1, 1))
}

func slate(t texel) rgba {
	if !t.wall() {
		return stone(t)
	}
	t.x = (t.x + t.y/2*5) % Size
	return t.base.times(1.07 - 0.14*float32(t.y%2) + 0.13*t.grain(8, 2) + 0.04*t.grain(1, 1))
}

func obsidian(t texel) rgba {
	own, joint, lit := t.pebble(3)
	if joint < 0.7 {
		return t.base.mix(fromHex(0x6a4fa0), 0.3+0.2*t.grain(1, 1))
	}
	return t.base.times(0.9 + 0.25*own + 0.4*lit)
}

func ice(t texel) rgba {
	if _, joint, _ := t.pebble(2); joint < 0.8 {
		return t.base.mix(fromHex(0xffffff), 0.4+0.15*t.grain(1, 1))
	}
	return t.base.times(1 + 0.045*t.blotch(8) + 0.015*t.grain(1, 1))
}

func water(t texel) rgba {
	c := t.base.times(1 + 0.05*t.grain(4, 1) + 0.04*t.blotch(8))
	c[3] = 0.62
	if t.pose.Flowing {
		// Thin water has little colour of its own, so foam shows where it runs.
		foam := t.blotch(4) + 0.6*t.grain(2, 1)
		if t.wall() {
			foam = 0.7*t.grain(1, 8) + 0.6*t.grain(1, 4)
		}
		return c.mix(rgba{0.85, 0.94, 1, 0.85}, 0.55*max(foam-0.25, 0))
	}
	return c
}

func cactus(t texel) rgba {
	if t.x%4 == 1 && t.grain(1, 1) > 0.6 {
		return fromHex(0xd9dba8)
	}
	return t.base.times(1.08 - 0.07*float32(t.x%4) + 0.03*t.grain(1, 2))
}

func grainy(t texel) rgba { return t.base.times(1 + 0.1*t.grain(1, 1) + 0.07*t.blotch(4)) }

func stone(t texel) rgba {
	return t.base.times(1 + 0.045*t.grain(1, 1) + 0.06*t.grain(3, 1) + 0.07*t.blotch(4))
}

func turf(t texel) rgba {
	if fringe := 6.5 + 2.2*luck(t.seed, t.x, 0, Size); t.view == below || t.wall() && float32(t.y) > fringe {
		return grainy(t.of("dirt"))
	}
	c := t.base.times(1 + 0.07*t.grain(1, 1) + 0.035*t.blotch(4))
	c[0] += 0.02 * t.grain(2, 1)
	return c
}

func leaves(t texel) rgba {
	light := 0.2*t.grain(2, 2) + 0.14*t.grain(1, 1) + 0.1*t.blotch(4)
	return cutOut(t.base.times(0.95+light), light > -0.11)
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
	return stone(t.of("stone"))
}

func cutOut(c rgba, shown bool) rgba {
	if !shown {
		return rgba{}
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
	return rgba{}
}

func flower(t texel) rgba {
	dx, dy := t.x-8, t.y-7
	switch reach := dx*dx + dy*dy; {
	case reach == 0:
		return fromHex(0x4a3820)
	case reach <= 5:
		return t.base.times(1.08 - 0.04*float32(reach) + 0.06*t.grain(1, 1))
	case dy <= 2:
		return rgba{}
	}
	return cutOut(fromHex(0x4d8433), dx == 0 || dy > 4 && dy+max(dx, -dx) == 7)
}

func sapling(t texel) rgba {
	crown := math.Hypot(float64(t.x)-7.5, 1.15*(float64(t.y)-6.5))
	if float32(crown) < 4.3+1.5*t.grain(1, 1) {
		return moss(t)
	}
	return cutOut(colourOf("log").times(1.25-0.3*float32(t.x-7)), t.in(7, 8, 8, Size))
}
