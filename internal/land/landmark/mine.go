package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var mineLoot = []prize{
	{plain, "torch", 6, 16}, {plain, "coal", 6, 16}, {plain, "rail", 4, 12}, {plain, "baked_potato", 2, 5},
	{plain, "stone_pickaxe", 1, 1}, {plain, "ladder", 4, 10}, {plain, "copper_ingot", 2, 8},
	{good, "iron_ingot", 3, 9}, {good, "gold_ingot", 2, 5}, {good, "iron_pickaxe", 1, 1}, {good, "lantern", 1, 3},
	{good, "powder_keg", 1, 3}, {good, "bucket", 1, 1}, {good, "iron_helmet", 1, 1},
	{best, "star_ingot", 1, 2}, {best, "diamond", 2, 5}, {best, "diamond_pickaxe", 1, 1}, {best, "gold_block", 1, 2},
	{best, "emerald_ore", 2, 4}, {best, "ruby_ore", 2, 5},
}

// seams has the rock and the ores of each level of a mine, from the top.
var seams = [...]struct {
	rock plan.Block
	ores []plan.Block
}{
	{mostly(stone, andesite, andesite), []plan.Block{plan.Cube("coal_ore"), plan.Cube("copper_ore")}},
	{mostly(stone, tuff, andesite), []plan.Block{plan.Cube("iron_ore"), plan.Cube("coal_ore"), plan.Cube("tin_ore")}},
	{mostly(tuff, slate.block, stone), []plan.Block{plan.Cube("gold_ore"), plan.Cube("iron_ore")}},
}

var (
	amethyst, crystal = plan.Cube("amethyst"), plan.Cube("crystal")
	geodeLining       = mostly(amethyst, amethyst, crystal)
	crystals          = plan.Thing("amethyst_crystals")
	spoil             = plan.Mixture(gravel, andesite, cobble.block, tuff)
)

// mine is a headframe over a shaft, which has stairs down to three levels of galleries. The last ends in a geode.
type mine struct {
	style *style
	// firstLevel is how deep that is, and headframe how high the wheel's platform is.
	firstLevel, headframe int32
	shed                  house
	// shedSide is 1 for the east, and otherwise −1. The spoil heap is on the other.
	shedSide int32
}

const (
	shaftHalf = 2
	// levelSpacing is one turn of the shaft's stairs, so that every level has a landing.
	levelSpacing                 = 4 * (2*shaftHalf - 1)
	gallerySpacing, galleryReach = 11, 3
	wheelRadius, spoilRadius     = 3, 5
	mineYard                     = 13
)

func layOutMine(s *site) {
	const leastCover = 12
	m := &mine{
		style: s.style, headframe: 5 * s.luck.Between(2, 3), shed: chooseHouse(&s.luck, s.style),
		firstLevel: max((leastCover-s.lowest+levelSpacing-1)/levelSpacing, 2) * levelSpacing,
		shedSide:   pick(&s.luck, bothSides[:]...),
	}
	m.shed.trade = smithy
	m.shed.addTo(s, m.shedFrame())
	s.add(-m.shedSide*mineYard, 0, plan.Mass{
		Shape: plan.Round, HalfX: spoilRadius, HalfZ: spoilRadius, Peak: spoilRadius, Wall: spoil, ShownTo: 2,
	})
	s.add(0, 0, plan.Mass{HalfX: 3, HalfZ: 3, Eaves: m.headframe, Wall: s.style.frame.log, Light: lamp, LitTo: 2})
	s.add(0, 0, plan.Mass{HalfX: wheelRadius, Eaves: m.headframe + 2*wheelRadius + 2, Wall: ironBlock})
	s.enterAt(2, 7)
	s.draw = m.draw
}

func (m *mine) shedFrame() plan.Frame {
	return plan.Frame{}.At(m.shedSide*mineYard, 0, 1).Turned(towards(m.shedSide))
}

func (m *mine) draw(p plan.Pen) {
	p.RoundTerrace(9, plan.Keep, 10)
	m.shed.draw(p.In(m.shedFrame()))
	m.drawSpoil(p.At(-m.shedSide*mineYard, 0, 0))
	for range 150 {
		if x, z := p.Between(-9, 9), p.Between(-9, 9); plan.InCircle(x, z, 9) {
			p.Pave(x, z, pick(p.Luck(), coarseDirt, spoil, m.style.road))
		}
	}
	m.drawHeadframe(p)
	p.Box(-m.shedSide*5, 0, 0, -m.shedSide*7, 0, 0, rail.Facing(plan.East))
	p.Set(-m.shedSide*6, 0, 0, hopper)
	stores(p, -3, -7, 2, -6)
	trail(p.At(2, 0, 5), 20, m.style.road)
	if p.Near() {
		m.drawWorkings(p)
	}
}

func (m *mine) drawSpoil(p plan.Pen) {
	p.RoundTerrace(spoilRadius, plan.Keep, 5)
	for z := int32(-spoilRadius); z <= spoilRadius; z++ {
		for x := int32(-spoilRadius); x <= spoilRadius; x++ {
			if plan.InCircle(x, z, spoilRadius) {
				p.Post(x, -1, 3-(abs(x)+abs(z)+max(abs(x), abs(z))+p.Between(0, 1))*2/5, z, spoil)
			}
		}
	}
}

func (m *mine) drawHeadframe(p plan.Pen) {
	const half = shaftHalf + 1
	st, t, top := m.style, &m.style.frame, m.headframe
	p.Box(-half-1, -1, -half-1, half+1, -1, half+1, st.rubble)
	p.Walls(-half, 0, -half, half, 0, half, t.fence)
	p.Box(1, 0, half, 2, 0, half, air)
	for _, f := range faces(p, half, half) {
		f.Post(half, 0, top-1, 0, t.log)
		f.Set(half, 0, 1, st.stone.stairs)
		f.Set(-half, 0, 1, st.stone.stairs)
		for y := int32(4); y < top; y += 5 {
			f.Box(1-half, y, 0, half-1, y, 0, t.crossbeam())
			f.Set(half-1, y-1, 0, t.corbel(plan.East))
			f.Set(1-half, y-1, 0, t.corbel(plan.West))
			f.Set(0, y-1, 0, porchLantern)
		}
	}
	skirt(p, half+1, half+1, 4, m.shed.tiles.stairs)
	p.Box(1-half, 4, 1-half, half-1, 4, half-1, st.floor.block)
	p.Box(-half-1, top, -half-1, half+1, top, half+1, st.floor.block)
	p.Walls(-half-1, top+1, -half-1, half+1, top+1, half+1, t.fence)
	p.Post(0, 5, top-1, 0, chain)
	hub := top + 1 + wheelRadius
	for y := int32(-wheelRadius); y <= wheelRadius; y++ {
		for x := int32(-wheelRadius); x <= wheelRadius; x++ {
			if plan.OnCircle(x, y, wheelRadius) {
				p.Set(x, hub+y, 0, ironBlock)
			} else if x == 0 || y == 0 {
				p.Set(x, hub+y, 0, t.fence)
			}
		}
	}
	p.Box(0, hub, -2, 0, hub, 2, t.beam)
	p.Post(0, top+1, hub-1, -2, t.log)
	p.Post(0, top+1, hub-1, 2, t.log)
}

func (m *mine) drawWorkings(p plan.Pen) {
	depth := m.firstLevel + levelSpacing*int32(len(seams)-1)
	for level := range seams {
		m.drawLevel(p.At(0, -m.firstLevel-int32(level)*levelSpacing, 0), level)
	}
	bottom := p.At(0, -depth, 0)
	bottom.Dig(-shaftHalf, 0, -shaftHalf, shaftHalf, depth-2, shaftHalf, seams[0].rock)
	spiral(bottom, shaftHalf, depth, m.style.floor.cut)
	bottom.Post(0, 3, depth+3, 0, chain)
	bottom.Set(0, 2, 0, hangingLantern)
	for y := int32(8); y < depth; y += levelSpacing / 2 {
		bottom.Set(0, y, 0, lamp)
	}
}

func (m *mine) drawLevel(p plan.Pen, level int) {
	seam := &seams[level]
	maze := growMaze(p.Luck(), 0, 0, galleryReach, int(p.Between(10, 15)))
	last := maze[len(maze)-1].pen(p, gallerySpacing)
	hasGeode := level == len(seams)-1
	if hasGeode {
		digGeode(last)
	}
	p.Dig(-4, 0, -4, 4, 3, 4, seam.rock)
	for _, j := range maze[1:] {
		j.pen(p, gallerySpacing).Dig(-1, 0, -gallerySpacing, 1, 2, 1, seam.rock)
	}
	for _, side := range p.Around() {
		side.Post(4, 0, 3, 4, m.style.frame.log)
		side.Set(3, 3, 4, hangingLantern)
	}
	for i, j := range maze[1:] {
		gallery := j.pen(p, gallerySpacing)
		m.drawGallery(gallery, seam.ores)
		if j.deadEnd && (!hasGeode || i < len(maze)-2) {
			gallery.Chest(0, 0, 1, plan.North, min(level, good))
			gallery.Set(1, 0, 1, pick(p.Luck(), barrel, crate, skull, lantern))
		}
	}
	if hasGeode {
		last.Set(0, -1, 2, crystal)
		last.Chest(0, 0, 2, plan.North, best)
	}
}

// drawGallery props and furnishes one that runs north from the pen. Props need a roof, which a larger room takes away.
func (m *mine) drawGallery(p plan.Pen, ores []plan.Block) {
	t := &m.style.frame
	for _, z := range [...]int32{-3, -6} {
		if p.Empty(0, 3, z) || p.Empty(-2, 1, z) || p.Empty(2, 1, z) {
			continue
		}
		p.Box(-1, 3, z, 1, 3, z, t.crossbeam())
		for _, side := range bothSides {
			p.Post(side*2, 0, 2, z, t.log)
			p.Set(side, 2, z, t.corbel(towards(side)))
		}
		if z == -6 || p.Chance(30) {
			p.Set(0, 2, z, hangingLantern)
		}
	}
	for z := int32(-6); z < -1; z++ {
		if p.Chance(80) {
			p.Stand(0, 0, z, rail)
		}
	}
	ore := pick(p.Luck(), ores...)
	for range 5 {
		x, y, z := pick[int32](p.Luck(), -2, 2), p.Between(0, 2), p.Between(-2, 1)
		if p.Get(x, y, z).Whole() {
			p.Set(x, y, z, ore)
		}
	}
	if p.Chance(40) && !p.Empty(0, 3, -4) {
		p.Add(pick(p.Luck(), bothSides[:]...), 2, -4, cobweb)
	}
}

func digGeode(p plan.Pen) {
	const radius = 5
	for z := int32(-radius); z <= radius; z++ {
		for x := int32(-radius); x <= radius; x++ {
			if plan.InCircle(x, z, radius) {
				p.Dig(x, 0, z, x, 6-(x*x+z*z)/7-p.Between(0, 1), z, geodeLining)
			}
		}
	}
	for range 20 {
		p.Stand(p.Between(-radius, radius), 0, p.Between(-radius, radius), crystals)
	}
}
