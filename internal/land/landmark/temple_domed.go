package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

const (
	// The colonnade of a domed temple is this far from its middle, and its roof starts at colonnadeTop.
	colonnadeHalf, colonnadeTop = 12, sanctumHeight + 2
	porticoHalf, porticoEnd     = 6, 16
	domeRadius, cupolaHeight    = 8, 5
)

var column, _ = plan.Log("quartz_pillar")

func (t *temple) drumHeight() int32 { return 6 + 2*t.size }

func (t *temple) addDomed(s *site) {
	s.add(0, 0, plan.Mass{HalfX: colonnadeHalf, HalfZ: colonnadeHalf, Eaves: podium + colonnadeTop, Wall: marble.block})
	s.addIn(plan.Frame{}.At(0, 0, colonnadeHalf).Turned(plan.East), plan.Mass{
		Shape: plan.Gabled, HalfX: 4, HalfZ: porticoHalf, Eaves: podium + colonnadeTop, Peak: porticoHalf,
		Wall: marble.block, Roof: t.tiles.block, ShownTo: 3,
	})
	s.add(0, 0, plan.Mass{
		Shape: plan.Round, HalfX: domeRadius, HalfZ: domeRadius, Eaves: podium + colonnadeTop + t.drumHeight(),
		Peak: domeRadius + cupolaHeight, Wall: marble.block, Roof: t.tiles.block, Light: t.light, LitTo: 4,
	})
}

func (t *temple) drawDomed(p plan.Pen) {
	const half, top = colonnadeHalf, colonnadeTop
	t.drawPodium(p.At(0, 0, porticoEnd-3), porticoHalf+1, 4, marble)
	t.drawPodium(p, half+1, half+1, marble)
	p.Box(-porticoHalf-1, 0, half, porticoHalf+1, podium-1, porticoEnd+1, marble.block)
	p = p.At(0, podium, 0)
	p.Box(-sanctumHalf, 0, -sanctumHalf, sanctumHalf, top-1, sanctumHalf, marble.block)
	p.Box(-half, top-2, -half, half, top-1, half, marble.block)
	skirt(p, half+1, half+1, top-1, marble.corbel(plan.North))
	for i, f := range faces(p, half, half) {
		for x := int32(-half + 4); x <= half; x += 4 {
			if i != front || abs(x) > 4 {
				fluted(f.At(x, 0, 0), top-2)
			}
			f.Set(x-2, top-2, 0, t.tiles.block)
			if abs(x-2) < sanctumHalf && i != back && (i != front || abs(x-2) > 2) {
				f.Post(x-2, 2, 6, sanctumHalf-half, t.cloth.pane)
				f.Set(x-2, top-3, -2, hangingLantern)
			}
		}
		f.Box(-half, top, 0, half, top, 0, marble.slab)
		if t.spread == 0 {
			brazier(f.At(half, top, 0), marble, campfire)
		} else {
			t.drawCupola(f.At(half-2, top, -2), t.spread)
		}
	}
	p.Box(-porticoHalf, top-2, half, porticoHalf, top-1, porticoEnd, marble.block)
	for x := int32(-porticoHalf); x <= porticoHalf; x += 4 {
		fluted(p.At(x, 0, porticoEnd), top-2)
	}
	gable{4, porticoHalf, 1, t.tiles, marble, marble.block}.draw(p.At(0, top, porticoEnd-4).Turned(plan.East))
	p.Box(-2, top, porticoEnd, 2, top+1, porticoEnd, t.tiles.block)
	p.Box(-1, top+2, porticoEnd, 1, top+2, porticoEnd, t.tiles.block)
	p.Set(0, top+1, porticoEnd, t.light)
	chandelier(p.At(0, top-3, half), 2, &t.style.frame, hangingLantern)
	t.drawDome(p.At(0, top, 0))
	t.drawSanctum(p, marble, sanctumHalf)
	overgrow(p, half+1, top-3, t.style.lushness/2)
}

// drawCupola draws a little dome on four posts, on a base of some height.
func (t *temple) drawCupola(p plan.Pen, base int32) {
	p.Box(-2, 0, -2, 2, 2*base-2, 2, marble.block)
	p = p.At(0, 2*base-1, 0)
	for _, side := range p.Around() {
		side.Post(2, 0, 2, 2, marble.wall)
	}
	p.Box(-2, 3, -2, 2, 3, 2, marble.block)
	p.Set(0, 2, 0, hangingLantern)
	dome(p.At(0, 4, 0), 2, t.tiles)
}

// fluted draws a column with a capital.
func fluted(p plan.Pen, height int32) {
	p.Post(0, 0, height-1, 0, column)
	for _, side := range bothSides {
		p.Set(side, height-1, 0, marble.corbel(towards(-side)))
	}
}

func (t *temple) drawDome(p plan.Pen) {
	height := t.drumHeight()
	p.Disc(domeRadius, 0, height-1, marble.block)
	p.Ring(domeRadius+1, height-1, height-1, marble.corbel(plan.South))
	for _, side := range p.Around() {
		for x, z := range plan.Arc(domeRadius) {
			if abs(x) == 1 || abs(x) == 4 {
				side.Post(x, height-5, height-3, z, t.light)
			}
		}
	}
	dome(p.At(0, height, 0), domeRadius, t.tiles)
	cupola := p.At(0, height+domeRadius, 0)
	cupola.Disc(1, 0, 0, marble.block)
	cupola.Post(0, 1, 2, 0, t.light)
	for _, side := range cupola.Around() {
		side.Post(1, 1, 2, 1, marble.wall)
	}
	cupola.Set(0, 3+pyramid(cupola.At(0, 3, 0), 1, 1, gilding), 0, rod)
}
