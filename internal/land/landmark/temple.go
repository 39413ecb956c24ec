package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var templeLoot = []prize{
	{plain, "candle", 2, 8}, {plain, "bread", 1, 4}, {plain, "urn", 1, 2}, {plain, "apple", 2, 5},
	{plain, "copper_ingot", 2, 6}, {plain, "feather", 2, 6},
	{good, "gold_ingot", 3, 8}, {good, "amethyst", 2, 6}, {good, "bell", 1, 1}, {good, "sea_lamp", 2, 4},
	{good, "iron_ingot", 2, 6}, {good, "golden_apple", 1, 3}, {good, "iron_boots", 1, 1},
	{best, "star_ingot", 2, 4}, {best, "diamond", 2, 5}, {best, "golden_apple", 3, 5},
	{best, "diamond_helmet", 1, 1}, {best, "gold_block", 2, 4}, {best, "emerald_block", 1, 3},
	{best, "beacon", 1, 1},
}

// templeForm is a way of building a temple.
type templeForm uint8

const (
	domed   templeForm = iota // a colonnade, a pediment and a dome
	tiered                    // a tower of wide roofs
	stepped                   // a pyramid with a shrine on top
)

// temple has the same hall in every form, at the end of an avenue.
type temple struct {
	style *style
	form  templeForm
	// size and spread are each 0, 1 or 2. The first is for heights, and the second for widths and ornament.
	size, spread int32
	// lacquer is the frame of a tiered temple.
	lacquer plan.Block
	tiles   cut
	cloth   dye
	// light is a cube that glows.
	light plan.Block
}

const (
	// The hall's walls are sanctumHalf from its middle, and it has sanctumHeight of air.
	sanctumHalf, sanctumHeight = 8, 9
	// podium is the height of the floor of a temple that is not a pyramid.
	podium = 2
	// avenueEnd is how far south its paving goes.
	avenueEnd = 32
)

func layOutTemple(s *site) {
	t := &temple{
		style: s.style, size: s.luck.Between(0, 2), tiles: pick(&s.luck, s.style.fineRoofs...),
		cloth: pick(&s.luck, dyes...), light: pick(&s.luck, lamp, seaLamp, orangeLamp),
		form: pick(&s.luck, s.style.temples...), spread: s.luck.Between(0, 2), lacquer: pick(&s.luck, lacquers...),
	}
	s.enterAt(0, avenueEnd)
	s.hallAt(2, podium, 0)
	var body func(plan.Pen)
	switch t.form {
	case domed:
		t.addDomed(s)
		body = t.drawDomed
	case tiered:
		t.addTiered(s)
		body = t.drawTiered
	case stepped:
		t.addStepped(s)
		body = t.drawStepped
		s.hallAt(2, 0, 0)
	}
	s.draw = func(p plan.Pen) {
		t.drawAvenue(p)
		body(p)
	}
}

func (t *temple) drawAvenue(p plan.Pen) {
	st := t.style
	p.Terrace(-10, 12, 10, avenueEnd, plan.Keep, 9)
	p.Box(-2, -1, 12, 2, -1, avenueEnd, st.rubble)
	for _, side := range bothSides {
		obelisk := p.At(side*5, 0, avenueEnd-1)
		skirt(obelisk, 1, 1, 0, st.stone.stairs)
		obelisk.Post(0, 0, 3+t.size, 0, st.stone.block)
		obelisk.Set(0, 4+t.size, 0, t.light)
		obelisk.Set(0, 5+t.size, 0, gilding.slab)
		if t.form != stepped {
			t.drawGarden(p.At(side*7, 0, avenueEnd-8))
			brazier(p.At(side*3, 0, avenueEnd-12), st.stone, campfire)
		}
	}
	trail(p.At(0, 0, avenueEnd+1), 10, st.road)
}

// drawGarden draws a tree or a pool beside the avenue.
func (t *temple) drawGarden(p plan.Pen) {
	if t.spread == 1 || t.style.lushness == 0 {
		tree(p, t.style)
		return
	}
	p.Box(-2, -2, -4, 2, -1, 4, t.style.stone.block)
	p.Box(-1, -1, -3, 1, -1, 3, water)
	p.Walls(-2, 0, -4, 2, 0, 4, t.style.stone.slab)
	p.Set(0, -2, 0, seaLamp)
	for range 3 {
		p.Set(p.Between(-1, 1), 0, p.Between(-3, 3), lilyPad)
	}
}

// drawSanctum hollows and furnishes the hall, and cuts its doorway out to some z.
func (t *temple) drawSanctum(p plan.Pen, stone cut, doorway int32) {
	const inner = sanctumHalf - 1
	p.Box(-inner, 0, -inner, inner, sanctumHeight-1, inner, air)
	arch(p, 1, 5, sanctumHalf, doorway, stone)
	h := hall{
		inner, inner, sanctumHeight, stone, stone.block, t.tiles.block, &t.style.frame, t.cloth,
		hangingLantern, campfire,
	}
	h.draw(p)
	idol(p.At(0, 1, -inner), stone, t.light)
	for _, side := range bothSides {
		p.Set(side*inner, 0, inner, urn)
		p.Set(side*inner, 0, 1-inner, urn)
	}
	p.Chest(inner, 0, -inner, plan.West, plain)
	p.Chest(-inner, 0, -inner, plan.East, good)
}

// drawPodium draws a platform with steps on every side.
func (t *temple) drawPodium(p plan.Pen, halfX, halfZ int32, stone cut) {
	p.Terrace(-halfX-podium, -halfZ-podium, halfX+podium, halfZ+podium, t.style.rubble, 9)
	for y := range int32(podium) {
		x, z := halfX+podium-y, halfZ+podium-y
		p.Box(-x, y, -z, x, y, z, stone.block)
		skirt(p, x, z, y, stone.stairs)
	}
}
