package texture

// woods gives the start of each wood's names, and how its parts are drawn.
var woods = []struct {
	prefix string
	bark   pattern
	// panel fills the frame of its doors and trapdoors.
	panel panelling
}{
	{"", furrowed, panelled},
	{"birch_", scarred, papered},
	{"spruce_", scaly, boarded},
	{"dark_", furrowed, coffered},
	{"jungle_", banded, louvred},
	{"acacia_", furrowed, slatted},
	{"mangrove_", scaly, braced},
	{"cherry_", banded, latticed},
	{"pale_", scaly, panelled},
	{"bamboo_", canes, slatted},
	{"ember_", veined(0xd8402c), louvred},
	{"teal_", veined(0x22a898), braced},
}

func woodLooks() map[string]look {
	all := map[string]look{"planks": even(planks), "bamboo_planks": even(splitCanes), "bamboo_parquet": even(parquet)}
	for _, w := range woods {
		log := w.prefix + "log"
		all[log] = free(trunk(w.bark, colourOf(w.prefix+"planks")))
		all[w.prefix+"bark"] = free(w.bark).seeded(log)
		all[w.prefix+"beam"] = free(beam)
		all[w.prefix+"timber"] = free(hewn).seeded(w.prefix + "beam")
		all[w.prefix+"door"] = free(door(w.panel, timber))
		all[w.prefix+"trapdoor"] = even(trapdoor(w.panel, timber))
	}
	all["birch_planks"] = sided(planks)
	all["birch_log"] = free(trunk(scarred, colourOf("planks")))
	all["giant_log"] = free(trunk(stringy, fromHex(0xc08058)))
	return all
}

// trunk is bark, with rings of the colour of its heart on the ends.
func trunk(bark pattern, heart rgba) pattern {
	return func(t texel) rgba {
		if t.wall() || t.inset() == 0 {
			return bark(t)
		}
		t.base = heart
		return rings(t)
	}
}

func rings(t texel) rgba { return t.base.times(1 - 0.12*float32((t.inset()+1)%2) + 0.03*t.grain(1, 1)) }

func furrowed(t texel) rgba {
	return t.base.times(1 + 0.16*t.grain(1, 6) + 0.08*t.grain(1, Size) + 0.04*t.grain(1, 1))
}

// stringy is thick ropes of fibre, which wander a little, with deep furrows between.
func stringy(t texel) rgba {
	t = t.moved(int(1.5+1.2*sine(float32(t.y)/Size+float32(t.x/8)/2)), 0)
	rope := [8]float32{0.14, 0.06, -0.02, -0.28, 0.16, 0.1, 0, -0.2}[t.x%8]
	return t.tone(rope + 0.08*t.moved(0, 5*t.x).grain(1, 8) + 0.03*t.grain(1, 2))
}

func scarred(t texel) rgba {
	if t.grain(3, 1) > 0.72 {
		return t.base.times(0.3)
	}
	return t.base.times(1.05 + 0.04*t.grain(1, 2))
}

func scaly(t texel) rgba {
	t = t.moved(0, int(8*luck(t.seed, t.x/2, 0, Size)))
	return t.tone(0.04 + 0.15*t.grain(2, 4) - when(t.y%4 == 3, 0.15) + 0.05*t.grain(1, 1))
}

func banded(t texel) rgba {
	t = t.moved(5*t.y, 0)
	return t.tone(-0.03 + when(t.grain(4, 1) > 0.6, 0.26) + 0.09*t.grain(Size, 2) + 0.05*t.grain(1, 1))
}

// veined is bark with bright sap in its furrows.
func veined(sap uint32) pattern {
	return func(t texel) rgba {
		if t.moved(0, 3*t.x).grain(1, 4) > 0.7 {
			return t.base.mix(fromHex(sap), 0.55+0.25*t.grain(1, 1))
		}
		return furrowed(t).times(0.92)
	}
}

// canes is round stalks side by side, with their joints at different heights.
func canes(t texel) rgba {
	round := [4]float32{0.04, 0.14, 0.02, -0.2}[t.x%4]
	joint := [8]float32{0.16, -0.2}[(t.y+t.x/4*3)%8]
	return t.tone(round + joint + 0.025*t.grain(1, 2))
}

// beam is a trunk without its bark.
func beam(t texel) rgba {
	if !t.wall() {
		return rings(t).times(1.06)
	}
	return hewn(t)
}

// hewn is bare wood, along the grain.
func hewn(t texel) rgba {
	t = t.moved(0, 5*t.x)
	return t.base.times(0.98 + 0.05*t.grain(1, 8) + 0.045*t.grain(1, Size) + 0.012*t.grain(1, 1))
}

func splitCanes(t texel) rgba {
	joint := when((t.x+t.y/4*6)%Size == 3, -0.14)
	return t.tone([4]float32{0.08, 0.04, 0, -0.2}[t.y%4] + joint + 0.04*t.grain(Size, 4) + 0.02*t.grain(4, 1))
}

// parquet is squares of strips, each across its neighbours.
func parquet(t texel) rgba {
	if (t.x/8+t.y/8)%2 == 1 {
		t.x, t.y = t.y, t.x
	}
	return t.tone(0.05*t.grain(8, 4) + 0.02*t.grain(2, 1) - when(t.y%4 == 3, 0.2) - when(t.x%8 == 7, 0.1))
}
