package texture

func furnitureLooks() map[string]look {
	return map[string]look{
		"bookshelf": capped(bookshelf), "workbench": sided(workbench), "furnace": sided(furnace).switching(),
		"chest": sided(chest).turning(), "ladder": flat(timber), "stand_in": sided(standIn),
		"barrel": capped(barrel), "powder_keg": capped(keg), "crate": even(crate), "beehive": capped(beehive),
		"machine": capped(machine), "guardian_altar": free(altar).switching(),
	}
}

var hoop = fromHex(0x4a4b50)

func barrel(t texel) rgba {
	switch {
	case !t.wall() && t.inset() == 0, t.wall() && (t.y == 3 || t.y == 12):
		return hoop.times(1.15 + 0.12*t.grain(2, 1))
	case t.wall() && (t.y == 2 || t.y == 11):
		return hoop.times(1.5 + 0.12*t.grain(2, 1))
	case !t.wall() && (t.inset() == 1 || t.in(10, 7, 11, 8)):
		return t.tone(-0.35)
	}
	belly := when(t.wall(), 0.14-0.025*abs(float32(t.y)-7.5))
	return t.tone(0.08 + belly + 0.06*t.grain(4, Size) + 0.05*t.grain(1, 4) - when(t.x%4 == 3, 0.26))
}

// keg is painted, and has a warning on its label.
func keg(t texel) rgba {
	switch {
	case !t.wall() && t.radius() < 2:
		return soot
	case !t.wall() || !t.in(4, 5, 11, 10):
		return barrel(t)
	case t.in(5, 6, 10, 9) && abs(abs(2*t.x-15)-abs(2*t.y-15)) == 0:
		return soot
	}
	return fromHex(0xeadfc4)
}

func crate(t texel) rgba {
	switch off := min(abs(t.x-t.y), abs(t.x+t.y-15)); {
	case t.inset() == 0:
		return t.tone(-0.1)
	case t.inset() == 1 && off == 0:
		return iron.times(0.7)
	case t.inset() == 1, t.inset() > 1 && abs(t.x+t.y-15) < 2:
		return t.tone(0.3 + 0.05*t.grain(2, 2))
	case t.inset() == 2 || t.x+t.y == 17:
		return t.tone(-0.35)
	}
	return planks(t)
}

func beehive(t texel) rgba {
	switch {
	case !t.wall():
		return planks(t)
	case t.view == front && t.in(5, 9, 10, 10):
		return soot
	case t.view == front && (t.in(4, 11, 11, 11) || t.in(6, 12, 6, 13) || t.in(9, 12, 9, 12)):
		return fromHex(0xf8bc30)
	}
	return t.tone([5]float32{-0.28, 0.14, 0.08, 0.04, 0}[t.y%5] + 0.04*t.grain(4, 1))
}

func machine(t texel) rgba {
	switch reach := t.radius(); {
	case t.view == front && reach < 2.6:
		return soot
	case t.view == front && reach < 4.4:
		return iron.times(0.85 - 0.03*float32(t.x+t.y-15))
	case t.view == front && t.in(7, 1, 8, 1):
		return fromHex(0xf03820)
	case t.wall() && t.view != front && t.in(4, 5, 11, 11):
		return t.tone([2]float32{0.15, -0.55}[t.y%2])
	}
	return plate(t)
}
