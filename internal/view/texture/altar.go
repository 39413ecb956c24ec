package texture

// altarRunes is carved on the part of an altar's walls that shows between its horns.
var altarRunes = drawing{
	9: "       33",
	"   33 3  3 33",
	"     3 55 3",
	"   33 3  3 33",
	"       33",
}

// altar is dark stone with carvings, which are alight while its guardian sleeps in it.
func altar(t texel) rgba {
	const glow = 0x58e8f0
	cut := altarRunes.plain(t.coloured(glow))
	if !t.wall() {
		cut = cutOut(fromHex(glow), t.inset() == 2 && (t.x+t.y)%3 != 0)
	}
	switch {
	case cut[3] > 0 && t.pose.On:
		return cut
	case cut[3] > 0:
		return t.tone(-0.5)
	}
	return t.tone(0.08*t.blotch(4) + 0.05*t.grain(1, 1))
}
