package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

const (
	// Each upper tier of a temple is tierHeight high, and the first has walls tierHalf from its middle.
	tierHeight, tierHalf = 6, 6
	// tieredPeak is the height of its last roof and its finial.
	tieredPeak = 10
)

var lacquers = []plan.Block{plan.Cube("red_concrete"), plan.Cube("red_concrete"), darkWood.block, acacia.block}

func (t *temple) tiers() int32 { return 2 + t.size }

func tierHalfAt(tier int32) int32 { return max(tierHalf-tier, 3) }

func (t *temple) addTiered(s *site) {
	const eaves = podium + sanctumHeight
	s.add(0, 0, plan.Mass{
		HalfX: sanctumHalf + 2, HalfZ: sanctumHalf + 2, Eaves: eaves - 2, Peak: 8, Wall: t.lacquer, Roof: t.tiles.block,
	})
	s.add(0, 0, plan.Mass{
		HalfX: tierHalf, HalfZ: tierHalf, Eaves: eaves + 1 + t.tiers()*tierHeight, Peak: tieredPeak,
		Wall: t.lacquer, Roof: t.tiles.block, Stripe: t.tiles.block, StripeHeight: tierHeight / 2,
		Light: t.light, LitTo: 4,
	})
}

func (t *temple) drawTiered(p plan.Pen) {
	const veranda = sanctumHalf + 3
	t.drawPodium(p, veranda+1, veranda+1, t.style.stone)
	p = p.At(0, podium, 0)
	t.drawTierWalls(p, sanctumHalf, sanctumHeight+1, 2)
	if t.spread > 0 {
		t.drawGateway(p.At(0, -podium, avenueEnd-3))
	}
	for _, f := range faces(p, veranda, veranda) {
		for _, x := range [...]int32{-7, -3, 3, 7, veranda} {
			f.Post(x, 0, 5, 0, t.lacquer)
		}
		f.Box(-veranda, 6, 0, veranda, 6, 0, t.lacquer)
		f.Set(-5, 5, 0, hangingLantern)
		f.Set(5, 5, 0, hangingLantern)
	}
	t.drawEaves(p.At(0, 6, 0), veranda+2, tierHalf)
	tier := p.At(0, sanctumHeight+1, 0)
	for i := range t.tiers() {
		half := tierHalfAt(i)
		t.drawTierWalls(tier, half, tierHeight, 3)
		inner := tierHalfAt(i + 1)
		if i == t.tiers()-1 {
			inner = 0
		}
		tier = tier.At(0, tierHeight, 0)
		t.drawEaves(tier.At(0, -1, 0), half+3+min(t.spread, 1), inner)
	}
	tier.Post(0, 0, 4, 0, gold)
	tier.Set(0, 5, 0, t.light)
	tier.Post(0, 6, tieredPeak-2, 0, gold)
	tier.Set(0, tieredPeak-1, 0, rod)
	t.drawSanctum(p, t.style.stone, sanctumHalf)
}

// drawTierWalls draws white panels between red posts, with windows that start at some height.
func (t *temple) drawTierWalls(p plan.Pen, half, height, sill int32) {
	p.Box(-half, 0, -half, half, height-1, half, whitewash)
	for _, f := range faces(p, half, half) {
		f.Box(-half, height-1, 0, half, height-1, 0, t.lacquer)
		f.Post(half, 0, height-1, 0, t.lacquer)
		for _, side := range bothSides {
			f.Post(side*2, 0, height-1, 0, t.lacquer)
			if half > tierHalf {
				f.Box(side*4, sill, 0, side*6, sill+1, 0, t.style.frame.fence)
			}
		}
		if half <= tierHalf {
			f.Box(-1, sill-1, 0, 1, sill, 0, t.style.frame.fence)
			f.Box(-1, sill-1, -1, 1, sill, -1, t.light)
		}
	}
}

// drawEaves draws a roof that rises by half a metre for each metre, from its edge in to a wall, and curls up at its
// corners.
func (t *temple) drawEaves(p plan.Pen, outer, inner int32) {
	for half := outer; half > inner; half-- {
		rise := outer - half
		tile := t.tiles.block
		if rise%2 == 0 {
			tile = t.tiles.slab
		}
		p.Walls(-half, rise/2, -half, half, rise/2, half, tile)
	}
	for _, f := range faces(p, outer, outer) {
		f.Box(outer-2, 0, 0, outer, 0, 0, t.tiles.block)
		f.Box(-outer, 0, 0, 2-outer, 0, 0, t.tiles.block)
		f.Set(outer-1, 1, 0, t.tiles.slab)
		f.Set(1-outer, 1, 0, t.tiles.slab)
		f.Set(outer, 1, 0, t.tiles.block)
		f.Set(outer, 2, 0, gilding.slab)
		f.Set(outer, -1, 0, hangingLantern)
	}
}

// drawGateway draws two posts and two lintels across the avenue.
func (t *temple) drawGateway(p plan.Pen) {
	p.Box(-4, 5, 0, 4, 5, 0, t.lacquer)
	p.Box(-4, 7, 0, 4, 7, 0, t.lacquer)
	p.Box(-4, 8, 0, 4, 8, 0, t.tiles.slab)
	p.Set(0, 6, 0, gold)
	for _, side := range bothSides {
		p.Post(side*3, 0, 6, 0, t.lacquer)
		p.Set(side*5, 7, 0, t.tiles.slab.Upper())
		p.Set(side*5, 8, 0, t.tiles.stairs.Facing(towards(side)))
	}
}
