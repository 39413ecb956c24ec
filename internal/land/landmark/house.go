package landmark

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark/plan"
)

// storeyHeight is from one floor of a house to the next.
const storeyHeight = 4

// trade is what the ground floor of a house is furnished for.
type trade uint8

const (
	dwelling trade = iota
	smithy
	library
	storehouse
)

// house has its door in the middle of its south wall.
type house struct {
	style        *style
	halfX, halfZ int32
	storeys      int32
	// endOn is set if a gable faces the street.
	endOn   bool
	trade   trade
	plaster plan.Block
	tiles   cut
}

// A house's walls are at most this far from its middle.
const maxHouseX, maxHouseZ = 5, 4

func chooseHouse(luck *canvas.Luck, st *style) house {
	h := house{
		style: st, halfX: luck.Between(3, maxHouseX), halfZ: luck.Between(3, maxHouseZ), storeys: 1,
		trade:   pick(luck, dwelling, dwelling, dwelling, smithy, library, storehouse),
		plaster: pick(luck, st.plasters...), tiles: pick(luck, st.roofs...),
	}
	// Stairs need a wider house.
	if h.halfX > 3 && luck.Chance(55) {
		h.storeys = 2
	}
	h.endOn = h.halfX <= h.halfZ && luck.Chance(70)
	return h
}

// addTo adds the house's mass to a site.
func (h *house) addTo(s *site, f plan.Frame) {
	m := plan.Mass{
		Shape: plan.Gabled, HalfX: h.halfX + 1, HalfZ: h.halfZ + 1, Eaves: h.storeys * storeyHeight, Peak: h.halfZ + 2,
		Wall: h.plaster, Roof: h.tiles.block, ShownTo: 3,
	}
	if h.storeys > 1 {
		m.Light, m.LitTo = lamp, 2
	}
	if h.style.flatRoofs {
		m.Eaves, m.Peak, m.Roof = m.Eaves+1, 0, plan.Keep
	}
	if h.endOn {
		f, m.HalfX, m.HalfZ = f.Turned(plan.East), m.HalfZ, m.HalfX
	}
	s.addIn(f, m)
}

func (h *house) draw(p plan.Pen) {
	st := h.style
	p.Terrace(-h.halfX-1, -h.halfZ-1, h.halfX+1, h.halfZ+1, plan.Keep, 5)
	p.Terrace(-h.halfX, -h.halfZ, h.halfX, h.halfZ, st.rubble, 0)
	// An upper storey juts out over the street and the yard.
	halfZ := h.halfZ
	for storey := range h.storeys {
		if storey > 0 && !st.flatRoofs {
			halfZ++
		}
		h.drawStorey(p.At(0, storey*storeyHeight, 0), halfZ, storey)
	}
	top := p.At(0, h.storeys*storeyHeight, 0)
	if st.flatRoofs {
		h.drawFlatRoof(top)
	} else {
		h.drawRoof(top, halfZ)
		h.drawChimney(p, halfZ)
	}
	h.drawDoor(p.At(0, 0, h.halfZ))
	h.furnish(p)
	if h.storeys > 1 {
		h.furnishUpstairs(p, halfZ)
	}
}

// windowPlaces has the windows of a wall of each half length.
var windowPlaces = [...][]int32{3: {0}, 4: {-2, 2}, 5: {-3, 0, 3}}

func (h *house) drawStorey(p plan.Pen, halfZ, storey int32) {
	const top = storeyHeight - 1
	st, wall := h.style, h.plaster
	if storey == 0 && h.storeys > 1 && !st.flatRoofs {
		wall = st.rubble
	}
	p.Box(-h.halfX, 0, -halfZ, h.halfX, top, halfZ, wall)
	p.Box(1-h.halfX, 0, 1-halfZ, h.halfX-1, top, halfZ-1, air)
	p.Box(1-h.halfX, -1, 1-h.halfZ, h.halfX-1, -1, h.halfZ-1, st.floor.block)
	for i, f := range faces(p, h.halfX, halfZ) {
		if storey == 0 {
			f.Box(-f.half, 0, 0, f.half, 0, 0, st.rubble)
		}
		if !st.flatRoofs {
			h.drawFrame(f, storey > 0 && (i == front || i == back))
		}
		places := windowPlaces[f.half]
		if storey == 0 && i == front {
			places = []int32{-max(f.half-2, 2), max(f.half-2, 2)}
		}
		for _, x := range places {
			h.drawWindow(f, x, storey == 0 && (i == front || i == right))
		}
	}
}

func (h *house) drawFrame(f face, jutting bool) {
	const top = storeyHeight - 1
	t := &h.style.frame
	f.Box(1-f.half, top, 0, f.half-1, top, 0, t.crossbeam())
	f.Post(f.half, 0, top, 0, t.log)
	f.Post(-f.half, 0, top, 0, t.log)
	if jutting {
		f.Box(-f.half, -1, 0, f.half, -1, 0, t.crossbeam())
		f.Set(f.half, -2, 0, t.corbel(plan.North))
		f.Set(-f.half, -2, 0, t.corbel(plan.North))
	}
}

func (h *house) drawWindow(f face, x int32, planted bool) {
	st := h.style
	f.Set(x, 1, 0, pane)
	if st.flatRoofs {
		f.Set(x, 2, 0, pane)
		f.Set(x, 0, 1, st.stone.corbel(plan.North))
		return
	}
	f.Set(x, 2, 0, pane)
	if planted && f.Chance(2*st.lushness) {
		f.Set(x, 0, 1, floweringLeaves)
	}
	if f.half == 4 || x == 0 {
		f.Post(x-1, 1, 2, 1, st.floor.shutter.Facing(plan.South))
		f.Post(x+1, 1, 2, 1, st.floor.shutter.Facing(plan.South))
	}
}

func (h *house) drawRoof(p plan.Pen, halfZ int32) {
	t := &h.style.frame
	g := gable{halfX: h.halfX, halfZ: halfZ, pitch: 1, tiles: h.tiles, trim: t.cut, infill: h.plaster}
	if h.endOn {
		p, g.halfX, g.halfZ = p.Turned(plan.East), g.halfZ, g.halfX
	} else if h.halfX > 3 && p.Chance(65) {
		dormer := g
		dormer.halfX, dormer.halfZ = halfZ, 2
		p.Box(-2, 0, -halfZ, 2, 1, halfZ, h.plaster)
		dormer.draw(p.At(0, 2, 0).Turned(plan.East))
		p.Post(0, 1, 2, halfZ, pane)
		p.Post(0, 1, 2, -halfZ, pane)
	}
	g.draw(p)
	for _, side := range bothSides {
		p.Set(side*g.halfX, 1, 0, pane)
	}
	p.Box(0, -1, 1-g.halfZ, 0, -1, g.halfZ-1, t.beam)
	p.Set(0, -2, 0, hangingLantern)
}

func (h *house) drawFlatRoof(p plan.Pen) {
	st := h.style
	p.Box(1-h.halfX, -1, 1-h.halfZ, h.halfX-1, -1, h.halfZ-1, h.tiles.block)
	p.Set(0, -2, 0, hangingLantern)
	for _, f := range faces(p, h.halfX, h.halfZ) {
		f.Box(-f.half+1, 0, 0, f.half-1, 0, 0, st.stone.slab)
		f.Set(f.half, 0, 0, h.plaster)
		f.Set(f.half, 1, 0, st.stone.slab)
		for x := 1 - f.half; x < f.half; x += 2 {
			f.Set(x, -1, 1, st.frame.fence)
		}
	}
	if p.Chance(35) {
		p.Disc(2, 0, 0, h.plaster)
		dome(p.At(0, 1, 0), 2, pick(p.Luck(), greenCopper, marble, h.tiles))
	} else if p.Chance(70) {
		awning(p.At(0, 0, -1), st, h.halfX-2, 1)
		p.Set(h.halfX-1, 0, h.halfZ-1, urn)
	}
}

// awning draws a striped cloth on four poles.
func awning(p plan.Pen, st *style, halfX, halfZ int32) {
	stripes := [2]plan.Block{pick(p.Luck(), dyes...).wool, wool}
	for x := -halfX; x <= halfX; x++ {
		p.Box(x, 3, -halfZ, x, 3, halfZ, stripes[(x+halfX)%2])
	}
	for _, f := range faces(p, halfX, halfZ) {
		f.Post(f.half, 0, 2, 0, st.frame.fence)
	}
}

func (h *house) drawChimney(p plan.Pen, halfZ int32) {
	st, x := h.style, -h.halfX-1
	top := h.storeys*storeyHeight + halfZ + 1
	if h.endOn {
		top -= 2
	}
	p.Box(x, 0, -1, x, 1, 1, st.rubble)
	p.Set(x, 2, -1, st.stone.stairs.Facing(plan.South))
	p.Set(x, 2, 1, st.stone.stairs)
	p.Post(x, 2, top, 0, st.rubble)
	p.Set(x, top+1, 0, st.stone.wall)
	p.Post(x+1, 0, 2, 0, st.rubble)
}

// drawDoor has the pen in the doorway.
func (h *house) drawDoor(p plan.Pen) {
	st := h.style
	p.Door(0, 0, 0, st.frame.door)
	p.Set(0, -1, 0, st.stone.block)
	p.Set(0, -1, 1, st.stone.block)
	if p.Empty(1, 3, 1) {
		p.Set(1, 3, 1, st.frame.fence)
	}
	p.Set(1, 2, 1, porchLantern)
	p.Set(1, 1, 1, air)
	if p.Chance(50) {
		p.Add(-h.halfX, 0, 1, pick(p.Luck(), barrel, crate, urn, thatch.block))
	}
}

// furnish keeps clear the way from the door to the stairs, which start in the north-west corner.
func (h *house) furnish(p plan.Pen) {
	st, x, z := h.style, h.halfX-1, h.halfZ-1
	cloth := pick(p.Luck(), dyes...)
	p.Set(-x, 0, z, workbench)
	p.Set(-x, 1, z, windowLantern)
	p.Set(-x-1, 0, 0, furnace.Facing(plan.East))
	switch h.trade {
	case smithy:
		p.Set(x, 0, z, anvil)
		p.Set(x, 0, z-1, grindstone.Facing(plan.West))
		p.Set(x, 0, z-2, cauldron)
		p.Chest(x-1, 0, z, plan.North, good)
	case library:
		p.Box(x, 0, 1-z, x, 0, z, bookshelf)
		p.Post(x, 1, 2, z, bookshelf)
		p.Set(x, 1, 1-z, candles)
		p.Set(x-1, 0, z, lectern)
		p.Box(-1, 0, -1, 1, 0, 1, cloth.carpet)
	case storehouse:
		p.Chest(x-1, 0, z, plan.North, plain)
		stores(p, x, 1-z, x, z)
	default:
		table(p.At(x, 0, z-1).Turned(plan.East), &st.floor, pick(p.Luck(), pots...))
		p.Box(-1, 0, 0, 0, 0, 1, cloth.carpet)
	}
	if h.storeys == 1 {
		p.Bed(-x, 0, 1-z, plan.North, cloth.bed)
		p.Set(1-x, 0, -z, barrel)
		p.Set(1-x, 1, -z, pick(p.Luck(), pots...))
		if h.trade == dwelling && p.Chance(60) {
			p.Chest(2-x, 0, -z, plan.South, plain)
		}
	}
}

func (h *house) furnishUpstairs(p plan.Pen, halfZ int32) {
	x, z, cloth := h.halfX-1, halfZ-1, pick(p.Luck(), dyes...)
	flight(p.At(1-x, 0, 1-h.halfZ).Turned(plan.East), 0, storeyHeight, h.style.floor.cut)
	p.Set(0, storeyHeight-2, 1, hangingLantern)
	p = p.At(0, storeyHeight, 0)
	p.Bed(x, 0, z-1, plan.South, cloth.bed)
	p.Bed(-x, 0, z-1, plan.South, cloth.bed)
	p.Set(1-x, 0, z, bookshelf)
	p.Set(1-x, 1, z, windowLantern)
	p.Box(-1, 0, 0, 1, 0, 1, cloth.carpet)
	if p.Chance(60) {
		p.Chest(x-1, 0, z, plan.North, plain)
	}
}
