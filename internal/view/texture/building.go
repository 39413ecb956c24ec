package texture

import "math"

// plaster is nearly flat, so that a paint is its colour, with just enough to show a wall's distance.
func plaster(t texel) rgba {
	return t.base.mix(rgba{0.5, 0.5, 0.5, 1}, 0.012*(1+t.blotch(4))).times(1.005 + 0.014*t.grain(1, 1))
}

// planks is long boards with a grain along them. Their ends are few and faint, or they would look like bricks.
func planks(t texel) rgba {
	board := t.y / 4
	tone := 1.04 + 0.06*luck(t.seed, 0, board, Size)
	if t.y%4 == 3 {
		return t.base.times(0.8 + 0.04*t.grain(4, 1))
	}
	if board == 1 && t.x == 11 {
		tone -= 0.11
	}
	t.x = (t.x + 5*t.y) % Size // each line of the grain starts somewhere else
	return t.base.times(tone + 0.055*t.grain(8, 1) + 0.03*t.grain(Size, 1) + 0.012*t.grain(1, 1))
}

func brick(t texel) rgba {
	t.x = (t.x + t.y/4%2*4) % Size
	if t.y%4 == 3 || t.x%8 == 7 {
		return fromHex(0xb5a393).times(1 + 0.04*t.grain(1, 1))
	}
	return t.base.times(0.96 + 0.1*t.grain(8, 4) + 0.05*t.grain(1, 1))
}

func glass(t texel) rgba {
	c := t.base
	switch diagonal := t.x + t.y; {
	case t.inset() == 0:
		c[3] = 0.85
	case (diagonal == 7 || diagonal == 9) && t.x > 1 && t.y > 1:
		c = rgba{1, 1, 1, 0.5}
	default:
		c[3] = 0.14
	}
	return c
}

func lamp(t texel) rgba {
	if t.inset() == 0 {
		return t.base.times(0.62)
	}
	c := t.base
	c[2] += 0.3 - 0.05*float32(math.Hypot(float64(t.x)-7.5, float64(t.y)-7.5))
	return c.times(1.06 + 0.02*t.grain(2, 2))
}

// bevel lights the top and left of a stone of some size, and makes a joint of its bottom and right.
func bevel(x, y, width, height int) float32 {
	switch {
	case x%width == width-1 || y%height == height-1:
		return 0.68
	case x%width == 0 || y%height == 0:
		return 1.14
	}
	return 1.03
}

func ashlar(t texel) rgba {
	t.x = (t.x + t.y/8*8) % Size
	return t.base.times(bevel(t.x, t.y, Size, 8) + 0.04*t.grain(Size, 8) + 0.03*t.grain(2, 1) + 0.04*t.blotch(4))
}

func dressed(t texel) rgba {
	height := Size
	if t.wall() {
		height /= 2
	}
	return t.base.times(0.5 + 0.5*bevel(t.x, t.y, Size, height) + 0.03*t.grain(2, 1))
}

func cobbles(t texel) rgba {
	own, joint, lit := t.pebble(3)
	if joint < 0.85 {
		return t.base.times(0.66 + 0.05*t.grain(1, 1))
	}
	return t.base.times(1.1 + 0.11*own + 0.17*lit + 0.04*t.grain(1, 1))
}

func mossyCobbles(t texel) rgba {
	if _, joint, _ := t.pebble(3); t.blotch(4)+0.3*t.grain(1, 1) > 0.2*joint-0.15 {
		return moss(t.of("moss"))
	}
	return cobbles(t.of("cobblestone"))
}

func thatch(t texel) rgba {
	// Each course hangs over the next, with ragged ends.
	down := (t.y + int(1.5+1.4*luck(t.seed, t.x, 0, Size))) % 8
	return t.base.times(0.82 + 0.045*float32(down) + 0.09*t.grain(1, 8) + 0.03*t.grain(1, 1))
}

func wool(t texel) rgba {
	knit := float32((t.y+max(t.x%4, 3-t.x%4))%4)/1.5 - 1
	return t.base.mix(rgba{0.6, 0.6, 0.6, 1}, 0.02*(1+knit)).times(1 + 0.045*knit + 0.025*t.grain(1, 1))
}

// plate is a block of metal.
func plate(t texel) rgba {
	sheen := 0.06*float32(math.Sin(float64(t.x+t.y)/2.6)) + 0.015*t.grain(4, 1)
	switch x, y := t.x%11, t.y%11; {
	case x == 2 && y == 2:
		return t.base.mix(rgba{1, 1, 1, 1}, 0.35)
	case x == 3 && y == 3:
		sheen = -0.2
	}
	return t.base.times(bevel(t.x, t.y, Size, Size) + sheen)
}
