package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// hall is the furnishing of a great room, which is entered from the south. It has two rows of pillars, a clear floor
// between them with a guardian's altar in its middle, and the best chest on a dais at its north end.
type hall struct {
	// Its floor reaches this far from its middle, and has this much air above it.
	halfX, halfZ, height int32
	stone                cut
	// floor and inlay are its two kinds of flagstone.
	floor, inlay plan.Block
	wood         *timber
	cloth        dye
	// light hangs from the ceiling, and fire burns by the dais.
	light, fire plan.Block
}

// pillarSpacing is how far apart a hall's pillars are. One pair is level with its middle.
const pillarSpacing = 4

func (h *hall) draw(p plan.Pen) {
	p.Box(-h.halfX, -1, -h.halfZ, h.halfX, -1, h.halfZ, h.floor)
	p.Walls(3-h.halfX, -1, 1-h.halfZ, h.halfX-3, -1, h.halfZ-1, h.inlay)
	p.Box(-1, 0, 5-h.halfZ, 1, 0, h.halfZ, h.cloth.carpet)
	p.Set(0, 0, 0, guardianAltar)
	for z := -(h.halfZ - 2) / pillarSpacing * pillarSpacing; z <= h.halfZ-2; z += pillarSpacing {
		h.drawPillar(p.At(h.halfX-2, 0, z).Turned(plan.East))
		h.drawPillar(p.At(2-h.halfX, 0, z).Turned(plan.West))
		p.Box(-h.halfX, h.height-1, z, h.halfX, h.height-1, z, h.stone.block)
		if z%(2*pillarSpacing) == 0 && z > 5-h.halfZ {
			chandelier(p.At(0, h.height-2, z), max(h.height-7, 1), h.wood, h.light)
		}
	}
	h.drawDais(p.At(0, 0, -h.halfZ))
}

// drawPillar has the pen's south toward the middle of the hall.
func (h *hall) drawPillar(p plan.Pen) {
	p.Post(0, 0, h.height-1, 0, h.stone.block)
	p.Set(0, 0, 0, h.inlay)
	for _, side := range p.Around() {
		side.Set(0, h.height-2, 1, h.stone.corbel(plan.North))
		side.Set(0, h.height-1, 1, h.stone.block)
	}
	p.Set(0, 3, 1, h.cloth.banner.Facing(plan.South))
	p.Set(0, 4, -1, h.stone.corbel(plan.South))
	p.Set(0, 3, -1, h.light)
}

// drawDais has the pen against the north wall.
func (h *hall) drawDais(p plan.Pen) {
	p.Box(-3, 0, 0, 3, 0, 3, h.inlay)
	p.Box(-3, 0, 4, 3, 0, 4, h.stone.stairs)
	p.Set(0, 0, 2, gold)
	p.Chest(0, 1, 2, plan.South, best)
	for _, side := range bothSides {
		brazier(p.At(side*3, 1, 1), h.stone, h.fire)
		p.Post(side*3, h.height-3, h.height-1, 1, chain)
		p.Set(side*3, h.height-4, 1, h.light)
	}
}

// idol draws a gilded figure with glowing eyes, with its back to a wall to the north.
func idol(p plan.Pen, stone cut, eyes plan.Block) {
	p.Box(-1, 0, 0, 1, 0, 0, stone.block)
	p.Post(0, 1, 3, 0, gold)
	p.Set(0, 4, 0, eyes)
	p.Set(0, 5, 0, gilding.slab)
	for _, side := range bothSides {
		p.Set(side, 1, 0, gilding.stairs.Facing(towards(-side)))
		p.Set(side, 3, 0, gilding.corbel(towards(-side)))
		p.Set(side, 4, 0, candles)
	}
}
