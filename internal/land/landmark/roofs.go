package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// gable is a roof with a ridge from east to west. It is drawn with the pen on top of its walls, and overhangs them.
type gable struct {
	halfX, halfZ int32
	// pitch is how far it rises for each metre.
	pitch int32
	// trim is its edges, and infill the walls under its ends.
	tiles, trim cut
	infill      plan.Block
}

func (g gable) draw(p plan.Pen) {
	for _, half := range []plan.Pen{p, p.Turned(plan.South)} {
		g.row(half, g.halfZ+1, -1, g.tiles.stairs, g.trim.stairs)
		for z := g.halfZ; z > 0; z-- {
			y := (g.halfZ - z) * g.pitch
			g.under(half, z, y)
			for i := range g.pitch - 1 {
				g.row(half, z, y+i, g.tiles.block, g.trim.block)
			}
			g.row(half, z, y+g.pitch-1, g.tiles.stairs, g.trim.stairs)
			for _, side := range bothSides {
				half.Set(side*(g.halfX+1), y-1, z, g.trim.corbel(plan.South))
			}
		}
	}
	ridge := g.halfZ * g.pitch
	g.under(p, 0, ridge-1)
	g.row(p, 0, ridge-1, g.tiles.block, g.trim.block)
	g.row(p, 0, ridge, g.trim.slab, plan.Keep)
	for _, side := range bothSides {
		p.Set(side*(g.halfX+1), ridge, 0, g.trim.stairs.Facing(towards(side)))
	}
}

func (g gable) row(p plan.Pen, z, y int32, tile, end plan.Block) {
	p.Box(-g.halfX-1, y, z, g.halfX+1, y, z, end)
	p.Box(-g.halfX, y, z, g.halfX, y, z, tile)
}

// under draws the loft and the end walls under one row.
func (g gable) under(p plan.Pen, z, height int32) {
	p.Box(-g.halfX, 0, z, g.halfX, height-1, z, g.infill)
	p.Box(1-g.halfX, 0, z, g.halfX-1, height-1, z, air)
}

// skirt draws a ring of stairs round a rectangle. Given stairs that face north, they rise inward.
func skirt(p plan.Pen, halfX, halfZ, y int32, stairs plan.Block) {
	for _, f := range faces(p, halfX, halfZ) {
		f.Box(-f.half, y, 0, f.half, y, 0, stairs)
	}
}

// pyramid draws a solid roof that rises from four sides by some pitch, and returns the y above it.
func pyramid(p plan.Pen, half, pitch int32, tiles cut) (top int32) {
	p.Box(-half, 0, -half, half, 0, half, tiles.block)
	skirt(p, half, half, 0, tiles.stairs)
	top = 1
	for half--; half > 0; half-- {
		p.Box(-half, top, -half, half, top+pitch-1, half, tiles.block)
		top += pitch
		skirt(p, half, half, top-1, tiles.stairs)
	}
	p.Post(0, top, top+pitch-1, 0, tiles.block)
	return top + pitch
}

// cone draws a solid round roof that flares at its foot, with a rod on top.
func cone(p plan.Pen, radius, height int32, tiles cut) {
	radiusAt := func(y int32) int32 {
		if y == 0 {
			return radius
		}
		return (radius*(height-y) - 1) / height
	}
	for y := range height {
		r := radiusAt(y)
		p.Disc(r, y, y, tiles.block)
		if r > 0 && radiusAt(y+1) < r {
			p.Ring(r, y, y, tiles.stairs.Facing(plan.South))
		}
	}
	p.Set(0, height, 0, rod)
}

// dome draws a hollow half of a ball.
func dome(p plan.Pen, radius int32, tiles cut) {
	radiusAt := func(y, of int32) int32 {
		r := of
		for r >= 0 && !plan.InCircle(r, y, of) {
			r--
		}
		return r
	}
	for y := int32(0); y <= radius; y++ {
		r := radiusAt(y, radius)
		p.Disc(r, y, y, tiles.block)
		if radiusAt(y+1, radius) < r {
			p.Ring(r, y, y, tiles.stairs.Facing(plan.South))
		}
		p.Disc(min(radiusAt(y, radius-2), r-2), y, y, air)
	}
}

// battlements draws a parapet with merlons along a face.
func battlements(f face, y int32, wall plan.Block, stone cut) {
	f.Box(-f.half, y, 0, f.half, y, 0, wall)
	for x := -f.half; x <= f.half; x += 2 {
		f.Set(x, y+1, 0, stone.block)
	}
}

// roundBattlements is battlements for a circle.
func roundBattlements(p plan.Pen, radius, y int32, wall plan.Block, stone cut) {
	p.Ring(radius, y, y, wall)
	for _, side := range p.Around() {
		for x, z := range plan.Arc(radius) {
			if x%2 == 0 {
				side.Set(x, y+1, z, stone.block)
			}
		}
	}
}

// overhang draws a round floor on corbels, for feet at some height, that is a metre wider than its tower.
func overhang(p plan.Pen, radius, y int32, stone cut) {
	p.Ring(radius+1, y-2, y-2, stone.corbel(plan.South))
	p.Disc(radius+1, y-1, y-1, stone.block)
}
