package texture

import "terrace.example/terrace/terrain"

var iron, soot = fromHex(0xc8cacc), fromHex(0x1c1917)

// timber is sawn wood, with its grain upright.
func timber(t texel) rgba { return t.base.times(1 + 0.07*t.grain(1, 8) + 0.035*t.grain(1, 2)) }

var bindings = [...]uint32{0xa33a32, 0x35598f, 0x3f7a45, 0xc9a23c, 0x6d4585, 0xd9d2bd, 0x2f7f80}

func bookshelf(t texel) rgba {
	down := (t.y - 1) % 7
	switch {
	case !t.wall():
		return planks(t)
	case t.inset() == 0 || down == 6:
		return t.base.times(1.1 + 0.06*t.grain(4, 1))
	}
	book, shelf := (t.x+1)/2, (t.y-1)/7
	top := int(1 + luck(t.seed, book, shelf, Size) + 0.5)
	if down < top {
		return t.base.times(0.28)
	}
	spine := fromHex(bindings[(book*3+shelf*4+int(t.view))%len(bindings)])
	if down == top+1 && book%3 != 0 {
		spine = spine.mix(fromHex(0xf0dc9a), 0.55)
	}
	return spine.times(1.05 - 0.22*float32((t.x+1)%2))
}

func workbench(t texel) rgba {
	switch {
	case t.view == above && t.inset() == 0:
		return t.base.times(0.66)
	case t.view == above && t.inset() > 1 && (t.x%4 == 1 || t.y%4 == 1):
		return t.base.times(0.8)
	case !t.wall() || t.y < 3:
		return t.base.times(1.16 + 0.05*t.grain(6, 1))
	case t.y == 3:
		return t.base.times(0.45)
	case t.x < 2 || t.x > 13:
		return timber(t).times(0.95)
	case t.view == front && t.in(3, 5, 7, 6), // a hammer
		t.view == front && (t.in(10, 8, 12, 10) || t.in(10, 11, 11, 12) || t.in(10, 13, 10, 13)), // a saw
		t.view == flank && (t.in(4, 5, 4, 12) || t.in(4, 12, 8, 12)),                             // a square
		t.view == flank && t.in(11, 9, 11, 13):                                                   // a chisel
		return iron.times(0.95 + 0.08*t.grain(1, 1))
	case t.view == front && (t.in(5, 7, 5, 13) || t.in(10, 5, 12, 7)), t.view == flank && t.in(11, 5, 11, 8):
		return fromHex(0xd9a55c)
	}
	return planks(t).times(0.6)
}

func furnace(t texel) rgba {
	mouth := t.in(4, 9, 11, 13) || t.in(5, 8, 10, 8)
	switch {
	case t.view == above && t.inset() > 5, t.view == front && t.in(4, 3, 11, 4) && t.x%3 != 0:
		return soot
	case t.view == front && mouth && !t.pose.On: // cold ash
		return soot.mix(t.base, when(t.y == 13 || t.y == 12 && t.grain(1, Size) > 0, 0.6+0.3*t.grain(1, 1)))
	case t.view == front && mouth:
		heat := float32(t.y-10)/3 + 0.4*t.grain(1, Size)
		if heat < 0 {
			return soot
		}
		return fromHex(0xd8431a).mix(fromHex(0xffd24a), min(heat, 1))
	case t.view == front && t.in(3, 7, 12, 14), t.view == above && t.inset() == 5:
		return t.base.times(1.35 + 0.05*t.grain(2, 1))
	case t.inset() == 0:
		return t.base.times(0.74 + 0.04*t.grain(2, 2))
	}
	return cobbles(t).mix(t.base, 0.35)
}

func chest(t texel) rgba {
	switch {
	case t.view == front && t.in(7, 7, 8, 7):
		return soot
	case t.view == front && t.in(6, 4, 9, 8):
		return fromHex(0xf0cd5a).times(1.05 - 0.05*float32(t.x+t.y-10))
	case t.inset() == 0 || t.wall() && t.y == 5:
		return t.base.times(0.42 + 0.03*t.grain(1, 1))
	case t.view != flank && (t.x == 3 || t.x == 12):
		return fromHex(0x55565a).times(1 + 0.45*float32(t.y%4/3))
	}
	return t.base.times(1.16 - 0.1*float32(t.y%5/4) + 0.07*t.grain(Size, 5) + 0.05*t.grain(5, 1))
}

// torch is drawn by the place in its block, and one on a wall is higher. Its flame has three colours.
func torch(tip, middle, root uint32) pattern {
	return func(t texel) rgba {
		down := t.y - 6
		if t.pose.Mount == terrain.OnWall {
			down += 3
		}
		switch {
		case t.view == above || t.wall() && down < 1:
			return fromHex(tip)
		case t.wall() && down < 3:
			return fromHex(middle).mix(fromHex(root), float32(down-1)*0.7+0.25*float32(t.x%2))
		case t.wall() && down == 3:
			return fromHex(0x3d2a1a)
		}
		return fromHex(0x8a6436).times(1.05 - 0.2*float32(t.x%2) + 0.06*t.grain(1, 2))
	}
}

// standIn is hazard stripes, which nothing else in a build has.
func standIn(t texel) rgba {
	switch {
	case t.inset() == 0:
		return t.base.times(0.55)
	case (t.x+t.y)%8 < 3:
		return fromHex(0xfff0fa)
	}
	return t.base.times(0.92)
}

func unknown(t texel) rgba {
	switch {
	case query.at(t.x, t.y) != ' ':
		return fromHex(0xfff2a8)
	case t.inset() == 0 || query.at(t.x-1, t.y-1) != ' ':
		return t.base.times(0.45)
	}
	return t.base.times(0.86 + 0.14*float32((t.x/4+t.y/4)%2))
}
