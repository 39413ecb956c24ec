package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var castleLoot = []prize{
	{plain, "bread", 3, 8}, {plain, "cooked_pork", 2, 5}, {plain, "torch", 4, 12}, {plain, "coal", 4, 10},
	{plain, "arrow", 6, 16}, {plain, "apple", 2, 6}, {plain, "copper_helmet", 1, 1},
	{good, "iron_ingot", 3, 8}, {good, "iron_sword", 1, 1}, {good, "gold_ingot", 2, 5}, {good, "red_banner", 1, 3},
	{good, "iron_helmet", 1, 1}, {good, "iron_breastplate", 1, 1}, {good, "shield", 1, 1}, {good, "bow", 1, 1},
	{good, "anvil", 1, 1},
	{best, "star_ingot", 2, 4}, {best, "diamond", 2, 5}, {best, "golden_apple", 2, 4},
	{best, "diamond_breastplate", 1, 1}, {best, "gold_block", 1, 3}, {best, "ruby_block", 1, 3},
	{best, "cake", 1, 1},
}

// castle is a curtain wall with a turret at each corner, round a yard and a keep. The keep has the great hall, and a
// donjon at one side.
type castle struct {
	style *style
	// The middle of the wall is this far from the castle's, and feet on it are at wallHeight.
	halfX, halfZ, wallHeight int32
	corners                  [plan.Ways]turret
	gate, donjon             turret
	// donjonSide is 1 for the east, and otherwise −1. The house stands across the yard from it.
	donjonSide int32
	house      house
	tiles      cut
	cloth      dye
}

const (
	keepHalfX, keepHalfZ = 8, 10
	// The keep's upper floor is at keepStorey, and its walls end at keepHeight.
	keepStorey, keepHeight = 11, 17
	donjonRadius           = 5
	// gateHalf is how far each of the gate's turrets is from its middle.
	gateHalf = 6
)

func layOutCastle(s *site) {
	luck, st := &s.luck, s.style
	c := &castle{
		style: st, halfX: luck.Between(22, 28), halfZ: luck.Between(25, 30), wallHeight: luck.Between(8, 10),
		donjonSide: pick(luck, bothSides[:]...), house: chooseHouse(luck, st),
		tiles: pick(luck, st.fineRoofs...), cloth: pick(luck, dyes...),
	}
	c.gate = turret{st, 3, c.wallHeight + 6, c.wallHeight, luck.Chance(40), c.tiles, 0}
	c.donjon = turret{st, donjonRadius, 0, keepStorey, true, c.tiles, 6}
	c.donjon.height = luck.Between(62, 76) - turretRoom - c.donjon.peak()
	for way := range plan.Ways {
		height := c.wallHeight + luck.Between(7, 16)
		c.corners[way] = turret{st, luck.Between(4, 5), height, c.wallHeight, luck.Chance(65), c.tiles, 3}
	}
	c.addMasses(s)
	s.enterAt(0, c.halfZ+7)
	s.hallAt(2, 0, c.keepZ())
	s.draw = c.draw
}

func (c *castle) keepZ() int32 { return keepHalfZ + 5 - c.halfZ }

// sideFrame returns the frame of one wall, with the outside to the south, and half its length.
func (c *castle) sideFrame(way plan.Way) (plan.Frame, int32) {
	if way%2 == 0 {
		return plan.Frame{Turn: way}.At(0, 0, c.halfZ), c.halfX
	}
	return plan.Frame{Turn: way}.At(0, 0, c.halfX), c.halfZ
}

func (c *castle) donjonFrame() plan.Frame {
	return plan.Frame{}.At(c.donjonSide*(keepHalfX+donjonRadius), 0, c.keepZ()+2).Turned(towards(c.donjonSide))
}

func (c *castle) houseFrame() plan.Frame {
	return plan.Frame{}.At(c.donjonSide*(9-c.halfX), 0, c.halfZ-13).Turned(towards(-c.donjonSide))
}

func (c *castle) addMasses(s *site) {
	st := c.style
	c.house.addTo(s, c.houseFrame())
	for way := range plan.Ways {
		f, half := c.sideFrame(way)
		s.addIn(f, plan.Mass{HalfX: half, HalfZ: 1, Eaves: c.wallHeight + 1, Wall: st.ashlar})
	}
	for way := range plan.Ways {
		f, half := c.sideFrame(way)
		corner := c.corners[way].mass()
		corner.ShownTo = 5
		s.addIn(f.At(half, 0, 0), corner)
	}
	for _, side := range bothSides {
		gate := c.gate.mass()
		gate.ShownTo = 3
		s.add(side*gateHalf, c.halfZ+1, gate)
	}
	keep := plan.Mass{
		Shape: plan.Gabled, HalfX: keepHalfZ, HalfZ: keepHalfX, Eaves: keepHeight, Wall: st.ashlar, ShownTo: 5,
	}
	if !st.flatRoofs {
		keep.Peak, keep.Roof = 2*keepHalfX, c.tiles.block
	}
	s.addIn(plan.Frame{}.At(0, 0, c.keepZ()).Turned(plan.East), keep)
	s.addIn(c.donjonFrame(), c.donjon.mass())
}

func (c *castle) draw(p plan.Pen) {
	p.Terrace(-c.halfX, -c.halfZ, c.halfX, c.halfZ, plan.Keep, 0)
	p.Terrace(-3, c.halfZ, 3, c.halfZ+8, plan.Keep, 10)
	for way := range plan.Ways {
		f, half := c.sideFrame(way)
		c.drawWall(face{p.In(f), half})
	}
	for way := range plan.Ways {
		f, half := c.sideFrame(way)
		c.drawCorner(p.In(f).At(half, 0, 0), &c.corners[way])
	}
	c.drawGate(p.At(0, 0, c.halfZ))
	c.drawKeep(p.At(0, 0, c.keepZ()))
	c.drawDonjon(p.In(c.donjonFrame()))
	c.drawYard(p)
	overgrow(p, c.halfZ+7, c.wallHeight-2, c.style.lushness)
}

func (c *castle) drawWall(f face) {
	st, top := c.style, c.wallHeight
	f.Terrace(-f.half, -1, f.half, 2, st.rubble, 10)
	f.Box(-f.half, 0, -1, f.half, 2, 1, st.rubble)
	f.Box(-f.half, 3, -1, f.half, top-1, 1, st.ashlar)
	f.Box(-f.half, 0, 2, f.half, 0, 2, st.stone.stairs)
	f.Box(-f.half, top-1, 2, f.half, top-1, 2, st.stone.block)
	f.Box(-f.half, top, -1, f.half, top, -1, st.frame.fence)
	battlements(face{f.At(0, 0, 2), f.half}, top, st.ashlar, st.stone)
	for x := -f.half; x <= f.half; x += 2 {
		f.Set(x, top-2, 2, st.stone.corbel(plan.North))
	}
	for _, x := range [...]int32{-13, -4, 4, 13} {
		f.Post(x, 0, top-2, 2, st.stone.block)
		f.Set(x, top-3, 3, c.cloth.banner.Facing(plan.South))
		f.Set(x, top+1, -1, lantern)
	}
}

// drawCorner has the yard to the pen's north-west.
func (c *castle) drawCorner(p plan.Pen, t *turret) {
	t.draw(p)
	p.Box(-2, 0, -t.radius, -2, 1, -2, air)
	p.Box(-t.radius, c.wallHeight, 0, -t.radius, c.wallHeight+1, 0, air)
	p.Box(0, c.wallHeight, -t.radius, 0, c.wallHeight+1, -t.radius, air)
	if p.Chance(50) {
		p.Chest(0, t.height, t.radius, plan.North, plain)
	}
}

func (c *castle) drawGate(p plan.Pen) {
	st, top := c.style, c.wallHeight+3
	p.Box(-gateHalf, -1, -2, gateHalf, top-1, 3, st.ashlar)
	p.Box(-gateHalf, top-2, 4, gateHalf, top-2, 4, st.stone.corbel(plan.North))
	battlements(face{p.At(0, 0, 4), gateHalf}, top-1, st.ashlar, st.stone)
	battlements(face{p.At(0, 0, -2), gateHalf}, top, st.ashlar, st.stone)
	for _, side := range bothSides {
		c.gate.draw(p.At(side*gateHalf, 0, 1))
		p.Door(side*gateHalf, 0, -2, st.frame.door.Facing(plan.South))
		p.Set(side*3, 0, 6, st.stone.block)
		p.Set(side*3, 1, 6, campfire)
		p.Set(side, 7, 4, c.cloth.banner.Facing(plan.South))
	}
	arch(p, 2, 6, -2, 3, st.stone)
	p.Box(-2, 4, 2, 2, 5, 2, bars)
	p.Set(0, 5, 0, hangingLantern)
	p.Box(-2, -1, -2, 2, -1, 6, st.rubble)
	trail(p.At(0, 0, 7), 16, st.road)
}

func (c *castle) drawKeep(p plan.Pen) {
	const x, z = keepHalfX, keepHalfZ
	st := c.style
	p.Box(-x, 3, -z, x, keepHeight-1, z, st.ashlar)
	p.Box(-x, -1, -z, x, 2, z, st.rubble)
	p.Box(1-x, 0, 1-z, x-1, keepHeight-2, z-1, air)
	p.Box(1-x, keepStorey-1, 1-z, x-1, keepStorey-1, z-1, st.floor.block)
	for i, f := range faces(p, x, z) {
		c.drawKeepFace(f, i)
	}
	c.drawKeepRoof(p.At(0, keepHeight, 0))
	great := hall{
		x - 1, z - 1, keepStorey - 1, st.stone, st.floor.block, marble.block, &st.frame, c.cloth,
		hangingLantern, campfire,
	}
	great.draw(p)
	throne(p.At(0, 1, 1-z), c.cloth)
	c.drawSolar(p.At(0, keepStorey, 0))

	porch := p.At(0, 0, z)
	porch.Box(-3, -1, 1, 3, 4, 2, st.stone.block)
	gable{1, 3, 1, c.tiles, st.stone, st.ashlar}.draw(porch.At(0, 5, 1).Turned(plan.East))
	porch.Box(-4, 4, -1, 4, 8, -1, air)
	porch.Box(-3, 5, 0, 3, 7, 0, st.ashlar)
	arch(porch, 1, 4, 0, 2, st.stone)
	for _, side := range bothSides {
		porch.Set(side*2, 2, 3, torch.Facing(plan.South))
	}
}

func (c *castle) drawKeepFace(f face, which int) {
	st := c.style
	f.Box(-f.half-1, keepStorey-1, 1, f.half+1, keepStorey-1, 1, st.stone.corbel(plan.North))
	for x := int32(-6); x <= 6; x += pillarSpacing {
		if which != front || abs(x) > 2 {
			f.Post(x, 3, 7, 0, c.cloth.pane)
		}
		f.Post(x, keepStorey+1, keepStorey+3, 0, pane)
	}
	if which == left || which == right {
		for x := int32(-8); x <= 8; x += pillarSpacing {
			buttress(f.At(x, 0, 0), 2, keepStorey-3, st.stone.block, st.stone)
		}
	}
}

func (c *castle) drawKeepRoof(p plan.Pen) {
	st := c.style
	if st.flatRoofs {
		skirt(p, keepHalfX+1, keepHalfZ+1, -1, st.stone.corbel(plan.North))
		for _, f := range faces(p, keepHalfX+1, keepHalfZ+1) {
			battlements(f, 0, st.ashlar, st.stone)
		}
		dome(p, 5, c.tiles)
	} else {
		gable{keepHalfZ, keepHalfX, 2, c.tiles, st.stone, st.ashlar}.draw(p.Turned(plan.East))
		for _, side := range bothSides {
			p.Box(-1, 3, side*keepHalfZ, 1, 5, side*keepHalfZ, c.cloth.pane)
			p.Post(0, 2, 6, side*keepHalfZ, c.cloth.pane)
			p.Set(0, 4, side*keepHalfZ, lamp)
		}
	}
	for _, side := range bothSides {
		pinnacle(p.At(side*keepHalfX, -1, keepHalfZ), st, 5, c.tiles)
	}
}

// throne draws a high seat with its back to a wall to the north.
func throne(p plan.Pen, cloth dye) {
	p.Box(-1, 0, 0, 1, 2, 0, gold)
	p.Post(0, 1, 2, 0, cloth.wool)
	p.Set(0, 0, 0, marble.stairs)
	p.Set(0, 1, 0, air)
	p.Set(0, 3, 0, gilding.slab)
}

// drawSolar furnishes the lord's room, over the hall.
func (c *castle) drawSolar(p plan.Pen) {
	st, north := c.style, int32(1-keepHalfZ)
	p.Box(-2, 0, north+3, 2, 0, -1, c.cloth.carpet)
	for _, side := range bothSides {
		p.Bed(side, 0, north+1, plan.North, c.cloth.bed)
		p.Box(side*3, 0, north, side*5, 2, north, bookshelf)
		p.Set(side*4, 3, north, candles)
		table(p.At(side*3, 0, 5), &st.floor, candles)
		p.Set(0, keepHeight-keepStorey-2, side*5, hangingLantern)
	}
	p.Chest(0, 0, north, plan.South, good)
}

// drawDonjon has the keep to the pen's south.
func (c *castle) drawDonjon(p plan.Pen) {
	c.donjon.draw(p)
	for _, y := range [...]int32{0, keepStorey} {
		p.Box(0, y, donjonRadius, 0, y+2, donjonRadius, air)
	}
	p.Chest(0, c.donjon.height, -donjonRadius, plan.South, good)
	// A balcony goes round its last floor but one.
	balcony := p.At(0, (c.donjon.height-10)/keepStorey*keepStorey, 0)
	balcony.Ring(donjonRadius+1, -2, -2, c.style.stone.corbel(plan.South))
	balcony.Ring(donjonRadius+1, -1, -1, c.style.stone.block)
	balcony.Ring(donjonRadius+1, 0, 0, c.style.stone.wall)
	pinnacle(p.At(0, c.donjon.height-3, -donjonRadius-3), c.style, 9, c.tiles)
	p.Box(0, c.donjon.height-8, -donjonRadius-1, 0, c.donjon.height-2, -donjonRadius-2, c.style.stone.block)
}

func (c *castle) drawYard(p plan.Pen) {
	st := c.style
	p.Box(-1, -1, c.keepZ()+keepHalfZ+3, 1, -1, c.halfZ-3, st.road)
	c.house.draw(p.In(c.houseFrame()))
	footpath(p.In(c.houseFrame()), c.house.halfZ+2, c.halfX-11, st.road)
	well(p.At(c.donjonSide*7, 0, c.halfZ-12), st, c.tiles)
	tree(p.At(c.donjonSide*(c.halfX-7), 0, c.halfZ-18), st)
	stall := p.At(c.donjonSide*(c.halfX-5), 0, c.halfZ-11)
	awning(stall, st, 1, 2)
	stores(stall, -1, -1, 1, 1)
	for _, side := range bothSides {
		lampPost(p.At(side*3, 0, c.halfZ-6).Turned(towards(side)), st)
	}
}
