package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var wreckLoot = []prize{
	{plain, "cooked_fish", 2, 5}, {plain, "planks", 6, 20}, {plain, "wool", 3, 8}, {plain, "coal", 3, 9},
	{plain, "string", 2, 6}, {plain, "potato", 3, 8}, {plain, "sponge", 1, 3},
	{good, "gold_ingot", 4, 12}, {good, "iron_sword", 1, 1}, {good, "copper_ingot", 4, 10}, {good, "spyglass", 1, 1},
	{good, "diamond", 1, 2}, {good, "sea_lamp", 1, 3}, {good, "boat", 1, 1},
}

// wreck is a ship that lies along a shore with her back broken. Her stern sits on a sandbank, and her bow has ridden up
// on rocks. The way in is through the break. Its floor is the sea's surface, so that all that is hollow is dry.
type wreck struct {
	hull, deck timber
	// Her stern and her bow are this far from the break.
	stern, bow int32
	// heading is east or west.
	heading plan.Way
	// The mast leans, and the bow is slewed, to the side that is given by 1 or −1.
	mast, lean, slew int32
	sail             plan.Block
}

const (
	// halfBeam is how far her sides are from her keel, and deckHeight is the y of feet on her deck.
	halfBeam, deckHeight = 4, 4
	cabinLength          = 6
	mastPlace            = 6
)

// bowHalves has half her width at each metre back from the stem.
var bowHalves = [...]int32{0, 1, 1, 2, 2, 3, 3, 3, 3, halfBeam}

func layOutWreck(s *site) {
	luck := &s.luck
	w := &wreck{
		hull: pick(luck, darkWood, spruce, mangrove), deck: pick(luck, oak, oak, jungleWood),
		stern: luck.Between(17, 20), bow: luck.Between(16, 20), heading: pick(luck, plan.East, plan.West),
		mast: luck.Between(19, 24), lean: pick(luck, bothSides[:]...), slew: pick(luck, bothSides[:]...),
		sail: pick(luck, wool, wool, dyes[0].wool),
	}
	ship := plan.Frame{Turn: w.heading}
	s.addIn(ship.At(0, 0, w.stern/2+1), plan.Mass{HalfX: 3, HalfZ: w.stern/2 - 1, Eaves: 6, Wall: w.hull.block})
	s.addIn(ship.At(0, 0, -w.bow/2-2), plan.Mass{HalfX: 2, HalfZ: w.bow/2 - 1, Eaves: 6, Wall: w.hull.block})
	s.addIn(ship.At(w.mastX(w.mast/2), 0, mastPlace), plan.Mass{
		Eaves: w.mast, Wall: w.hull.log, Stripe: w.sail, StripeHeight: w.mast / 2, ShownTo: 2,
	})
	s.ground = plan.Ground{Turf: sand, Soil: sandstone}
	s.enterAt(0, halfBeam+3)
	s.draw = w.draw
}

func (w *wreck) mastX(y int32) int32 { return w.lean * y / 5 }

func (w *wreck) draw(p plan.Pen) {
	ship := p.Turned(w.heading)
	ship.At(0, -1, 0).Terrace(-halfBeam, -w.bow, halfBeam, w.stern, plan.Keep, 7)
	w.drawRocks(ship.At(w.slew*2, 0, 4-w.bow))
	p.Terrace(-1, -2, 1, halfBeam+4, sand, 4)
	for z := int32(2); z <= w.stern; z++ {
		half := int32(halfBeam)
		if z > w.stern-2 {
			half--
		}
		w.drawSection(ship.At(0, 0, z), half, z-2)
	}
	for z := int32(3); z <= w.bow; z++ {
		half := bowHalves[min(int(w.bow-z), len(bowHalves)-1)]
		w.drawSection(ship.At(w.slew*z/6, z/4, -z), half, z-3)
	}
	w.drawBowsprit(ship.At(w.slew*w.bow/6, w.bow/4+deckHeight, -w.bow))
	ship.Post(w.slew, 2, deckHeight+ship.Between(6, 10), -9, w.hull.log)
	w.drawCabin(ship.At(0, deckHeight, w.stern))
	w.drawMast(ship.At(0, 0, mastPlace))
	w.drawHold(ship)
	for _, side := range bothSides {
		p.Set(side, 0, halfBeam+p.Between(1, 4), pick(p.Luck(), barrel, crate, w.deck.slab))
	}
}

// drawSection draws one metre of the hull, at some distance from the break. Near that, little is left but ribs.
func (w *wreck) drawSection(p plan.Pen, half, fromBreak int32) {
	const broken = 4
	floor := max(half-1, 0)
	p.Box(-floor, -1, 0, floor, 0, 0, w.hull.block)
	p.Set(0, -2, 0, w.hull.beam)
	if half < 2 {
		p.Box(-half, 1, 0, half, deckHeight, 0, w.hull.block)
		return
	}
	p.Box(1-floor, 0, 0, floor-1, 0, 0, air)
	p.Box(-floor, 1, 0, floor, deckHeight-2, 0, air)
	for _, x := range bothSides {
		p.Set(x*half, 1, 0, w.hull.corbel(towards(-x)))
		p.Set(x*floor, 1, 0, w.hull.stairs.Facing(towards(x)))
		switch {
		case fromBreak < broken && fromBreak%2 == 0:
			p.Post(x*half, 2, p.Between(2, deckHeight), 0, w.hull.log)
		case fromBreak >= broken:
			p.Set(x*half, 2, 0, pick(p.Luck(), w.hull.block, w.hull.block, w.hull.block, w.hull.stairs))
			p.Set(x*half, deckHeight-1, 0, w.deck.block)
			p.Set(x*half, deckHeight, 0, pick(p.Luck(), w.hull.slab, w.hull.block, w.hull.block))
		}
	}
	for x := -floor; x <= floor; x++ {
		if fromBreak > broken || fromBreak == broken && p.Chance(60) {
			p.Set(x, deckHeight-1, 0, w.deck.block)
		}
	}
}

func (w *wreck) drawRocks(p plan.Pen) {
	for range 6 {
		rock := p.At(p.Between(-3, 3), 0, p.Between(-3, 4))
		radius := p.Between(1, 2)
		rock.RoundTerrace(radius, stone, 0)
		rock.Disc(radius, -1, p.Between(-1, 0), greyRubble)
		rock.Disc(radius-1, 0, p.Between(1, 2), greyRubble)
	}
}

func (w *wreck) drawBowsprit(p plan.Pen) {
	for i := range int32(3) {
		p.Set(0, i, -2*i, w.hull.block)
		p.Set(0, i, -2*i-1, w.hull.slab.Upper())
		p.Set(0, i+1, -2*i-1, w.hull.slab)
	}
	p.Set(0, 1, -4, chain)
	p.Set(0, 0, -4, hangingLantern)
}

// drawCabin has the pen on the deck at the stern.
func (w *wreck) drawCabin(p plan.Pen) {
	const half, door = halfBeam - 1, -cabinLength
	p.Box(-half, -deckHeight, 0, half, -1, 0, w.hull.block)
	p.Post(0, -deckHeight-2, -2, 1, w.hull.log)
	p.Box(-half, -1, door, half, 3, 1, w.hull.block)
	p.Box(1-half, -1, door+1, half-1, -1, 0, w.deck.block)
	p.Box(1-half, 0, door+1, half-1, 2, 0, air)
	p.Box(1-half, 3, door+1, half-1, 3, 0, w.deck.block)
	p.Box(1-half, 1, 1, half-1, 1, 1, pane)
	p.Box(-half, 3, 2, half, 3, 2, w.deck.corbel(plan.North))
	p.Walls(-half, 4, door, half, 4, 1, w.hull.fence)
	for _, side := range bothSides {
		p.Box(side*half, 1, -3, side*half, 1, -2, pane)
		p.Post(side*half, 0, 4, 1, w.hull.log)
		p.Post(side*half, 0, 4, door, w.hull.log)
	}
	p.Set(w.lean*half, 5, 1, lantern)
	p.Door(0, 0, door, w.deck.door.Facing(plan.South))
	p.Chest(0, 0, 0, plan.North, good)
	p.Bed(1-half, 0, -1, plan.South, dyes[0].bed)
	p.Set(half-1, 0, 0, barrel)
	p.Set(half-1, 1, 0, lantern)
	p.Set(half-1, 2, door+1, cobweb)
}

func (w *wreck) drawMast(p plan.Pen) {
	for y := range w.mast {
		p.Post(w.mastX(y), max(y-1, 0), y, 0, w.hull.log)
	}
	w.drawYard(p.At(w.mastX(w.mast-8), w.mast-8, -1), 6, 6)
	w.drawYard(p.At(w.mastX(w.mast-2), w.mast-2, -1), 4, 4)
}

// drawYard draws a spar that tilts with the mast, and the rags of its sail.
func (w *wreck) drawYard(p plan.Pen, half, drop int32) {
	for x := -half; x <= half; x++ {
		y := -w.lean * x / 4
		p.Set(x, y, 0, w.hull.slab)
		if abs(x) < half && p.Chance(85) {
			p.Post(x, y-p.Between(drop/2, drop), y-1, 0, w.sail)
		}
	}
}

// drawHold puts the stairs on the side that the mast leans away from.
func (w *wreck) drawHold(p plan.Pen) {
	flight(p.At(-w.lean*2, 0, 4).Turned(plan.South), 0, deckHeight, w.deck.cut)
	p.Box(-2, deckHeight-1, 8, 2, deckHeight-1, 9, w.deck.block)
	p.Chest(0, 0, w.stern-1, plan.North, plain)
	p.Set(0, deckHeight-2, w.stern-4, hangingLantern)
	stores(p, -2, 10, -2, w.stern-3)
	stores(p, 2, 10, 2, w.stern-3)
}
