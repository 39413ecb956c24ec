package texture

// altarRunes is what is carved on an altar's walls, and altarSeal what is on its top.
var (
	altarRunes = drawing{
		3: "       33",
		"      3  3",
		"   3 3    3 3",
		"  3 3  55  3 3",
		"  3 3  55  3 3",
		"   3 3    3 3",
		"      3  3",
		"       33",
		"",
		"   33 3333 33",
	}
	altarSeal = drawing{
		2: "      3333",
		"    33    33",
		"   3   44   3",
		"   3   44   3",
		"  3   4554   3",
		"  3 44555544 3",
		"  3 44555544 3",
		"  3   4554   3",
		"   3   44   3",
		"   3   44   3",
		"    33    33",
		"      3333",
	}
)

// altar is dark stone with carvings, which are alight while its guardian sleeps in it.
func altar(t texel) rgba {
	const glow = 0x58e8f0
	carving := altarSeal
	if t.wall() {
		carving = altarRunes
	}
	cut := carving.plain(t.coloured(glow))
	switch {
	case cut[3] > 0 && t.pose.On:
		return cut
	case cut[3] > 0:
		return t.tone(-0.5)
	case t.inset() == 0:
		return t.tone(0.3 + 0.06*t.grain(2, 2))
	}
	return t.tone(0.08*t.blotch(4) + 0.05*t.grain(1, 1) - when(t.inset() == 1, 0.2))
}
