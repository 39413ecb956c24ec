package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

const (
	// A pyramid has five terraces, each so much higher and so much further in than the last.
	pyramidTerraces, terraceRise, terraceInset = 5, 4, 3
	pyramidHeight                              = pyramidTerraces * terraceRise
	shrineHalf, shrineHeight, shrinePeak       = 4, 6, 6
)

// summitHalf returns how far the top terrace of a pyramid reaches from its middle.
func (t *temple) summitHalf() int32 { return 6 + t.spread }

func (t *temple) terraceHalf(terrace int32) int32 {
	return t.summitHalf() + (pyramidTerraces-1-terrace)*terraceInset
}

func (t *temple) addStepped(s *site) {
	for i := range int32(pyramidTerraces) {
		half := t.terraceHalf(i)
		s.add(0, 0, plan.Mass{HalfX: half, HalfZ: half, Eaves: (i + 1) * terraceRise, Wall: t.style.ashlar, ShownTo: 4})
	}
	s.add(0, 0, plan.Mass{
		HalfX: shrineHalf, HalfZ: shrineHalf, Eaves: pyramidHeight + shrineHeight, Peak: shrinePeak,
		Wall: t.style.ashlar, Roof: t.tiles.block, Light: t.light, LitTo: 4,
	})
}

func (t *temple) drawStepped(p plan.Pen) {
	st, foot := t.style, t.terraceHalf(0)
	p.Terrace(-foot-1, -foot-1, foot+1, foot+1, plan.Keep, 10)
	for i := range int32(pyramidTerraces) {
		t.drawTerrace(p.At(0, i*terraceRise, 0), t.terraceHalf(i))
	}
	stairsFoot := t.summitHalf() + pyramidHeight
	for _, side := range bothSides {
		t.drawGreatStairs(p.At(side*5, 0, stairsFoot), 1)
	}
	for _, way := range [][]plan.Way{nil, {plan.East, plan.West}, {plan.East, plan.South, plan.West}}[t.size] {
		t.drawGreatStairs(p.Turned(way).At(0, 0, stairsFoot), p.Between(1, 2))
	}
	t.drawShrine(p.At(0, pyramidHeight, 0))

	portal := p.At(0, 0, foot+1)
	portal.Box(-2, 0, -5, 2, 6, 0, st.stone.block)
	portal.Box(-2, 7, -4, 2, 7, 0, t.tiles.slab)
	portal.Box(-1, 5, 0, 1, 6, 0, gold)
	portal.Set(0, 6, 0, t.light)
	t.drawSanctum(p, st.stone, foot+1)
	for z := int32(sanctumHalf + 2); z < foot; z += 5 {
		p.Set(0, 4, z, hangingLantern)
	}
	overgrow(p, foot+1, pyramidHeight, st.lushness)
}

func (t *temple) drawTerrace(p plan.Pen, half int32) {
	const top = terraceRise - 1
	st := t.style
	p.Box(-half, -1, -half, half, top, half, st.stone.block)
	for _, f := range faces(p, half, half) {
		f.Box(-half, 0, 0, half, top-2, 0, st.ashlar)
		f.Box(-half, top, 0, half, top, -terraceInset, st.ashlar)
		f.Box(-half, top-1, 0, half, top-1, 0, st.band)
		for x := 1 - half; x < half; x += 2 + t.size {
			f.Set(x, top-1, 0, t.tiles.block)
		}
		f.Set(half, top+1, 0, st.stone.wall)
		f.Set(half, top+2, 0, lantern)
		for range st.lushness / 15 {
			f.Add(f.Between(1-half, half-1), top+1, -f.Between(0, 1), st.foliage)
		}
	}
}

// drawGreatStairs draws a flight to the summit between two ramps.
func (t *temple) drawGreatStairs(p plan.Pen, half int32) {
	st := t.style
	p.Terrace(-half-1, -pyramidHeight/2, half+1, 1, plan.Keep, 6)
	flight(p, half, pyramidHeight, st.stone)
	for _, side := range bothSides {
		for y := range int32(pyramidHeight) {
			p.Post(side*(half+1), 0, y, -y, st.ashlar)
			p.Set(side*(half+1), y+1, -y, t.tiles.slab)
		}
		p.Set(side*(half+1), 1, 0, campfire)
	}
}

func (t *temple) drawShrine(p plan.Pen) {
	const half = shrineHalf
	st := t.style
	p.Box(-half, 0, -half, half, shrineHeight-1, half, st.ashlar)
	p.Box(1-half, 0, 1-half, half-1, shrineHeight-2, half-1, air)
	for _, side := range p.Around() {
		arch(side, 1, 4, half, half, st.stone)
		side.Set(0, 4, half, t.light)
	}
	skirt(p, half+1, half+1, shrineHeight-1, st.stone.corbel(plan.North))
	p.Box(-half-1, shrineHeight, -half-1, half+1, shrineHeight, half+1, t.tiles.block)
	p.Set(0, shrineHeight+pyramid(p.At(0, shrineHeight+1, 0), half, 1, t.tiles), 0, gold)
	p.Set(0, shrineHeight-2, 0, hangingLantern)
	p.Chest(0, 0, 0, plan.South, good)
}
