package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var (
	sarsen    = mostly(stone, andesite, mossyCobble)
	runeStone = plan.Cube("carved_stone")
)

// circle is a ring of standing stones round an altar.
type circle struct {
	style          *style
	radius, height int32
}

func layOutCircle(s *site) {
	c := &circle{style: s.style, radius: s.luck.Between(10, 12), height: s.luck.Between(5, 7)}
	for way := range plan.Ways {
		s.addIn(plan.Frame{Turn: way}.At(0, 0, c.radius), plan.Mass{HalfX: 3, Eaves: c.height + 1, Wall: sarsen})
	}
	s.enterAt(0, c.radius+2)
	s.draw = c.draw
}

func (c *circle) draw(p plan.Pen) {
	p.RoundTerrace(c.radius+2, plan.Keep, 10)
	for way, side := range p.Around() {
		c.drawTrilithon(side.At(0, 0, c.radius), way == front || side.Chance(70))
		diagonal := c.radius * 5 / 7
		c.drawStone(side.At(diagonal, 0, diagonal), side.Between(2, c.height))
		side.Post(3, 0, side.Between(0, 1), 3, sarsen)
		side.Set(0, -1, 2, seaLamp)
	}
	for _, side := range p.Around() {
		for x, z := range plan.Arc(6) {
			side.Pave(x, z, c.style.rubble)
			if side.Chance(c.style.lushness) {
				side.Add(x, 0, z-1, pick(p.Luck(), flowers...))
			}
		}
	}
	p.Box(-1, -1, -1, 1, -1, 1, runeStone)
	p.Box(-1, 0, -1, 1, 0, -1, runeStone)
	p.Set(0, 1, -1, blueCampfire)
	p.Set(-1, 1, -1, candles)
	p.Set(1, 1, -1, candles)
	p.Chest(0, 0, 0, plan.South, good)
	overgrow(p, c.radius+1, c.height, c.style.lushness)
	trail(p.At(0, 0, 4), 20, c.style.road)
}

// drawTrilithon draws two stones with a lintel, or else the one that still stands and the lintel where it fell.
func (c *circle) drawTrilithon(p plan.Pen, standing bool) {
	p.Box(-3, -1, -1, -2, c.height-1, 0, sarsen)
	p.Set(-2, 2, -1, runeStone)
	if standing {
		p.Box(2, -1, -1, 3, c.height-1, 0, sarsen)
		p.Box(-4, c.height, -1, 4, c.height, 0, sarsen)
		return
	}
	p.Box(2, -1, -1, 3, p.Between(0, 2), 0, sarsen)
	p.Box(0, 0, -3, 4, 0, -2, sarsen)
}

// drawStone draws one that narrows to its top.
func (c *circle) drawStone(p plan.Pen, height int32) {
	p.Box(-1, -1, -1, 0, height-2, 0, sarsen)
	p.Post(0, 0, height, 0, sarsen)
	p.Post(-1, 0, height-1, 0, sarsen)
}
