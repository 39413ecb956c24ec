package texture

// plantLooks is what is drawn on two crossed sheets.
func plantLooks() map[string]look {
	all := map[string]look{}
	for name, p := range map[string]pattern{
		"tuft": tuft, "sapling": sapling, "poppy": flower, "buttercup": flower, "cornflower": flower,
		"tall_tuft": tallTuft, "fern": fern(13), "tall_fern": fern(28), "reeds": reeds, "cobweb": cobweb,
		"bush": shrub(11, 0, 0), "berry_bush": shrub(12, 0x3f6a3c, 0xd02838),
		"lilac": shrub(31, 0x4c7d34, 0xc496cc), "rose_bush": shrub(29, 0x356a26, 0xc42a26),
		"peony": shrub(28, 0x3f6a3c, 0xe4b4ec), "sunflower": halves(sunflowerStalk, sunflower),
		"wheat": wheat, "carrots": rootCrop(0xf08020), "potatoes": rootCrop(0xd0ac68), "beets": rootCrop(0x98203c),
		"hanging_roots": strands(11), "hanging_moss": strands(18), "hanging_vine": liana(0),
		"glowing_vine": liana(0xffc040), "ember_vine": liana(0xe85030), "teal_vine": liana(0x50e8c8),
		"kelp": kelp, "seagrass": seagrass, "heather": heather, "lavender": lavender,
	} {
		all[name] = flat(p)
	}
	for name, d := range plantDrawings {
		all[name] = flat(d.plain)
	}
	return all
}

// height returns how far the texel is above the ground that its plant grows from.
func (t texel) height() int {
	if t.pose.Upper {
		return 2*Size - 1 - t.y
	}
	return Size - 1 - t.y
}

func halves(lower, upper drawing) pattern {
	return func(t texel) rgba {
		if t.pose.Upper {
			return upper.plain(t)
		}
		return lower.plain(t)
	}
}

func tallTuft(t texel) rgba {
	up := float32(t.height())
	for blade := range 7 {
		lean := float32(blade - 3)
		height := 28 + 3*luck(t.seed, blade, 1, Size) - 3.5*abs(lean)
		if int(8.3+1.7*lean+0.0022*lean*up*up) == t.x && up < height {
			return t.base.times(0.8 + 0.016*up + 0.1*luck(t.seed, blade, 2, Size))
		}
	}
	return rgba{}
}

// fern is an upright frond of some height, and a shorter one to each side. Their leaflets slant upwards.
func fern(height float32) pattern {
	return func(t texel) rgba {
		up := float32(t.height())
		for _, lean := range [...]float32{0, -1, 1} {
			part := up / (height * (1 - 0.36*abs(lean)))
			aside := abs(t.x - int(8+6*lean*part))
			leaflet := (t.height()-aside+3)%3 == 0 && float32(aside) < (1.2-part)*(3+height/9) && part > 0.2
			if part <= 1 && (aside == 0 || leaflet) {
				return t.tone(0.25*part + 0.06*float32(aside) - 0.16 - 0.1*abs(lean))
			}
		}
		return rgba{}
	}
}

// shrub is a mound of leaves on a stem. Without a colour for its flowers, it has none and is of the block's colour.
func shrub(height float32, leaf, flower uint32) pattern {
	return func(t texel) rgba {
		up := t.height()
		across, along := (float32(t.x)-7.5)/7.2, (float32(up)-0.52*height)/(0.5*height)
		t.seed += uint32(up / Size)
		if across*across+along*along > 0.85+0.3*t.grain(1, 1) {
			return cutOut(fromHex(0x5a4426), up < 4 && (t.x == 7 || t.x == 8))
		}
		if flower != 0 {
			// A berry is one texel, and a flower on a tall shrub is a cluster.
			size := 1 + int(height)/Size
			if t.moved(t.y/size, 0).grain(size, size) > 0.72-when(size > 1, 0.3+0.5*along) {
				return t.coloured(flower).tone(0.14 * t.moved(3, 5).grain(1, 1))
			}
			t = t.coloured(leaf)
		}
		light := 0.18*t.grain(2, 1) + 0.12*t.moved(7, 2).grain(1, 1)
		return cutOut(t.tone(light+0.12*along), light > -0.17)
	}
}

// reeds go on from one block to the next.
func reeds(t texel) rgba {
	stalk, across := t.x/5, t.x%5
	along := (t.y + 3*stalk) % 8
	switch {
	case across == 2 || across == 3:
		return t.tone(0.1 - 0.2*float32(across-2) + [8]float32{0.22, -0.22}[along])
	case t.x > 0 && (across == 4 && along == 7 || across == 0 && along == 1):
		return t.tone(-0.2)
	}
	return rgba{}
}

func cobweb(t texel) rgba {
	x, y := abs(t.x-8), abs(t.y-8)
	spoke, ring := x == 0 || y == 0 || x == y, max(x, y)+min(x, y)/3
	shown := spoke || ring == 7 || x+y == 4
	return cutOut(t.tone(0.05*t.grain(1, 1)-when(!spoke, 0.2)), shown && t.x > 0 && t.y > 0)
}

// ripe is the Count of a crop that has finished growing.
const ripe = 4

func wheat(t texel) rgba {
	stage, stalk := float32(t.pose.Count), (t.x+2)/3
	top := 3.3*stage + 0.5 + 0.5*stage*luck(t.seed, stalk, 0, Size)
	fromTop, across := top-float32(t.height()), (t.x+2)%3
	t.base = fromHex(0x58a030).mix(t.base, max(stage-2, 0)/2)
	switch ear := stage > 2 && fromTop < 5; {
	case fromTop < 0 || t.x == 0:
	case ear && (across == 1 || across == 2 && fromTop > 1):
		return t.tone(0.2 - when((t.y+across)%2 == 0, 0.22))
	case across == 1:
		return t.tone(-0.08 + 0.08*t.grain(1, 2))
	case across == 2 && fromTop > 1 && (t.y+3*stalk)%8 == 0: // a leaf
		return t.tone(-0.2)
	}
	return rgba{}
}

// rootCrop is three sprays of leaves, under which the roots show once they are ripe.
func rootCrop(root uint32) pattern {
	return func(t texel) rgba {
		up, aside := t.height(), abs((t.x+4)%5-2)
		top := 2*int(t.pose.Count) + 1 + (t.x-1)/5%2*2
		switch {
		case t.x == 0 || up >= top-aside/2:
			return rgba{}
		case t.pose.Count == ripe && up < 3 && aside < 2:
			return t.coloured(root).tone(0.08*float32(up) - 0.1 - when(t.x%5 == 4, 0.15))
		case aside == 0:
			return t.tone(-0.16)
		}
		return cutOut(t.tone(0.1+0.16*t.grain(1, 1)), 2*up >= top-3+2*aside && (up+aside)%3 != 0)
	}
}

// strands hang from the top, the longest by some texels.
func strands(length float32) pattern {
	return func(t texel) rgba {
		x := t.x + int(1.3*luck(t.seed, t.x/4, t.y/4, Size))
		reach := length * (0.72 + 0.28*luck(t.seed, x, 0, Size) - 0.04*abs(float32(x)-7.5))
		return cutOut(t.tone(0.16*t.grain(1, 2)), t.in(1, 0, 14, Size) && (x%2 == 0 || t.y < 2) && float32(t.y) < reach)
	}
}

// liana is a twisting stem that goes on from one block to the next. Its fruit has a colour, if it bears any.
func liana(fruit uint32) pattern {
	return func(t texel) rgba {
		aside := t.x - int(8+1.6*sine(float32(t.y)/Size))
		out := aside * (1 - t.y/4%2*2) // leaves take turns to each side
		switch {
		case fruit != 0 && t.y%8 > 4 && t.y%8 < 7 && abs(aside) > 1 && abs(aside) < 4 && aside > 0 == (t.y < 8):
			return t.coloured(fruit).tone(0.12 - 0.2*float32((t.y+1)%2))
		case aside == 0 || aside == -1:
			return t.tone(-0.1 + 0.14*float32(aside))
		}
		return cutOut(t.tone(0.2+0.14*t.grain(1, 1)), out > 0 && t.y%4 < 3 && out >= t.y%4 && out < 4+t.y%2)
	}
}

// kelp is a waving stalk that goes on from one block to the next. Broad blades rise from it, each from a float.
func kelp(t texel) rgba {
	aside := t.x - int(8+1.2*sine(float32(t.y)/Size))
	if aside == 0 {
		return t.tone(-0.22)
	}
	out, up := abs(aside), t.height()
	if aside < 0 {
		up += 4 // the blades take turns to each side
	}
	across := (up - out + Size) % 8
	width := [Size]int{1: 2, 3, 4, 4, 3, 2}[out]
	if out == 1 && across < width {
		return fromHex(0xb8b048)
	}
	return cutOut(t.tone(0.09*float32(across)+0.03*float32(out)-0.16+0.05*t.grain(1, 1)), across < width)
}

// seagrass is ribbons that wave together.
func seagrass(t texel) rgba {
	up := float32(t.height())
	for blade := range 6 {
		height := 11.5 + 4.5*luck(t.seed, blade, 1, Size)
		x := 2 + 2.3*float32(blade) + 0.13*up*sine(up/14+0.13*float32(blade))
		if int(x) == t.x && up < height {
			return t.tone(0.035*up - 0.22 + 0.1*luck(t.seed, blade, 2, Size))
		}
	}
	return rgba{}
}

// heather is a low cushion of dark twigs, which flower at their tips.
func heather(t texel) rgba {
	across := (float32(t.x) - 7.5) / 8
	top := 8*(1-across*across) + 1.8*luck(t.seed, t.x, 0, Size)
	switch fromTop := top - float32(t.height()); {
	case fromTop < 0:
		return rgba{}
	case fromTop < 4+2*t.grain(1, 1):
		return cutOut(t.tone(0.25*t.grain(1, 2)+0.2-0.07*fromTop), t.moved(3, 5).grain(1, 1) > -0.7)
	}
	return cutOut(t.coloured(0x4c6038).tone(0.2*t.grain(1, 2)), t.moved(7, 0).grain(1, 2) > -0.5)
}

// lavender is a fan of grey-green stalks, each with a spike of flowers.
func lavender(t texel) rgba {
	up := float32(t.height())
	for stalk := range 5 {
		lean := float32(stalk - 2)
		fromTop := 14 + luck(t.seed, stalk, 1, Size) - 1.6*abs(lean) - up
		aside := t.x - int(7.5+lean*(1+0.19*up))
		switch {
		case fromTop < 0:
		case fromTop < 5.5 && (aside == 0 || aside == 1 && fromTop > 1):
			return t.tone(0.16 - when((t.y+aside)%2 == 0, 0.28))
		case aside == 0:
			return t.coloured(0x74946c).tone(0.1 * t.grain(1, 2))
		}
	}
	return rgba{}
}
