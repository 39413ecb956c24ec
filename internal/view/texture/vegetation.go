package texture

// vegetationLooks is what grows as whole blocks, or flat against them.
func vegetationLooks() map[string]look {
	return map[string]look{
		"leaves": flat(leaves), "cactus": flat(cactus), "roots": flat(roots), "bamboo": flat(cane),
		"cherry_leaves": flat(blossoming(0xe6adc4, 0xf6d0de)), "flowering_leaves": flat(blossoming(0x5c762d, 0xd878d0)),
		"giant_leaves": flat(needles), "frosted_leaves": free(frosted), "palm_leaves": flat(fronds),
		"willow_leaves": flat(trailing), "glowing_cap": even(luminousCap),
		"cap": even(clinker), "red_cap": even(spottedCap), "brown_cap": even(mud), "mushroom_stalk": even(fibrous),
		"pumpkin": capped(pumpkin), "carved_pumpkin": capped(carvedPumpkin(0x3c1c08)).seeded("pumpkin"),
		"pumpkin_lamp": capped(carvedPumpkin(0xfff0a0)), "melon": capped(melon), "dried_kelp": even(bale),
		"thatch": even(thatch),
		"vine":   flat(vine), "lichen": flat(lichen), "lily_pad": flat(lilyPad), "petals": flat(petals),
		"fallen_leaves": flat(fallenLeaves),
	}
}

// blossoming is leaves with flowers among them.
func blossoming(leaf, flower uint32) pattern {
	return func(t texel) rgba {
		if t.moved(t.y/2, 0).grain(2, 2) > 0.66 {
			return fromHex(flower).times(0.96 + 0.08*t.grain(1, 1))
		}
		c := leaves(t.coloured(leaf))
		return cutOut(c.mix(fromHex(leaf), 0.45), c[3] > 0)
	}
}

// needles is sprays that slope down to each side of a twig.
func needles(t texel) rgba {
	spray := t.moved(0, abs(t.x%8-4)*(Size-1)+t.x/8*2)
	light := [4]float32{0.18, 0.04, -0.06, -0.2}[spray.y%4] + 0.12*t.grain(1, 1) + 0.08*t.blotch(4)
	return cutOut(t.tone(light-0.04), light > -0.19)
}

// frosted is needles that carry snow. Most of it lies on top.
func frosted(t texel) rgba {
	lying := t.blotch(4) + 0.4*t.grain(2, 1) + 0.4
	if t.view != above {
		lying = 0.5*t.blotch(2) + 0.3*t.grain(1, 1) + 0.75 - 0.19*float32(t.y%8)
	}
	if lying > 0 {
		return fromHex(0xdfe9ee).times(0.97 + 0.05*min(lying, 1) + 0.02*t.grain(1, 1))
	}
	return needles(t.coloured(0x4c7864))
}

// fronds is long leaflets that slant away from a pale rib.
func fronds(t texel) rgba {
	aside := abs(t.x - 8)
	if aside == 0 {
		return t.tone(0.25)
	}
	along := (t.y + aside) % 4
	light := [4]float32{0.14, 0, -0.14, -0.22}[along] + 0.06*t.grain(2, 2)
	return cutOut(t.tone(light), along < 3 || aside < 3)
}

// trailing is narrow leaves on twigs that hang straight down.
func trailing(t texel) rgba {
	t = t.moved(0, int(8*luck(t.seed, t.x, 0, Size)))
	light := 0.18*t.grain(1, 4) + 0.1*t.grain(1, Size) + 0.04*t.grain(1, 1)
	return cutOut(t.tone(light-0.03), light > -0.14)
}

// luminousCap has round spots that are brighter than its skin.
func luminousCap(t texel) rgba {
	_, joint, _ := t.pebble(3)
	return t.tone(0.06*t.blotch(4)-0.12).mix(fromHex(0xd8fff0), min(max(0.4*(joint-1.6), 0), 0.85))
}

func roots(t texel) rgba {
	_, joint, lit := t.pebble(3)
	return cutOut(t.tone(0.3*lit+0.1*t.grain(1, 1)), joint < 1.7)
}

// cane is one stalk, in the middle of its block.
func cane(t texel) rgba { return t.tone(0.12*float32(7-t.x%9)/2 + [8]float32{3: 0.3, 4: -0.25}[t.y%8]) }

func spottedCap(t texel) rgba {
	if min(t.distance(3.5, 3.5), t.distance(11.5, 5.5), t.distance(6.5, 11.5), t.distance(13.5, 13.5)+0.8) < 1.7 {
		return fromHex(0xf4e8dc)
	}
	return clay(t)
}

func fibrous(t texel) rgba { return t.tone(0.05*t.moved(0, 3*t.x).grain(1, 8) + 0.015*t.grain(1, 1)) }

// lobe returns where a texel lies across the ribs of a gourd, from 0 to 3. On its ends they meet in the middle.
func (t texel) lobe() int {
	if t.wall() {
		return t.x % 4
	}
	x, y := abs(float32(t.x)-7.5), abs(float32(t.y)-7.5)
	return int(3.9 * abs(2*min(x, y)/max(x, y)-1))
}

func pumpkin(t texel) rgba {
	if t.view == above && t.radius() < 1.7 {
		return fromHex(0x5a5c24).times(1 + 0.2*t.grain(1, 1))
	}
	shoulder := when(t.wall() && (t.y == 0 || t.y == Size-1), -0.12)
	return t.tone([4]float32{0.03, 0.13, 0.05, -0.18}[t.lobe()] + shoulder + 0.025*t.grain(1, 3))
}

var grin = drawing{4: "    #", "   ###", "  #####", 8: "       #", 10: "  #", "  ### ##", "   #####", "     # #"}

// carvedPumpkin has a face, through which its inside shows.
func carvedPumpkin(inside uint32) pattern {
	return func(t texel) rgba {
		if t.view == front && grin.at(min(t.x, Size-1-t.x), t.y) != ' ' {
			return fromHex(inside)
		}
		return pumpkin(t)
	}
}

func melon(t texel) rgba {
	if t.wall() {
		t = t.moved(int(1.4*t.grain(4, 2)), 0)
	} else if t.radius() < 1 {
		return fromHex(0x6b5a26)
	}
	return t.tone([4]float32{0.2, 0.22, -0.16, -0.26}[t.lobe()] + 0.05*t.grain(1, 1))
}

// bale is strips, tied both ways with string.
func bale(t texel) rgba {
	if t.x == 7 || t.y == 7 {
		return fromHex(0x9c9470).times(1 + 0.1*t.grain(1, 1))
	}
	return t.tone(0.25*t.moved(5*t.y, 0).grain(8, 1) + 0.06*t.grain(1, 1))
}

func vine(t texel) rgba {
	_, joint, lit := t.pebble(4)
	if joint > 1.25 {
		return t.tone(0.08 + 0.4*lit + 0.08*t.grain(1, 1))
	}
	stem := t.moved(int(1.5+1.5*sine(float32(t.y)/Size+float32(t.x/8)/3)), 0)
	return cutOut(t.tone(-0.3), stem.x%4 == 2)
}

func lichen(t texel) rgba {
	thickness := t.blotch(4) + 0.6*t.grain(1, 1)
	return cutOut(t.tone(0.12*t.grain(1, 1)).mix(fromHex(0xe4f0b8), when(thickness > 0.7, 0.6)), thickness > 0.05)
}

func lilyPad(t texel) rgba {
	x, y := abs(2*t.x-15), 2*t.y-15
	notch, vein := y > 0 && 3*x <= y, x == abs(y) || x == 1 && y < 0
	light := 0.05*t.grain(1, 1) + when(vein, 0.22) - when(t.radius() > 6.4, 0.18)
	return cutOut(t.tone(light), t.radius() < 7.4 && !notch)
}

var petals = drawing{
	"", "  4        4", " 4Y3      4Y3", "  3g       3", "       4", "      4Y3", "       3     4", "            4Y3",
	"   4         3", "  4Y3", "   3     4g", "        4Y3", "         3", "    4        43", "    3",
}.plain

var fallenLeaves = drawing{
	"", "  44      oo", " 4432    oo32", " 332      32", " 1    33     1", "     3322", "      221   44",
	"           4433",
	"  oo        332", " oo33   4", "  332  443", "    1  3322", "        22  33", "   43      3322", "   32       2",
}.plain
