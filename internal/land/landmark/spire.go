package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// spire is the tallest thing that is built: three stages, each narrower than the last, and a beacon under a needle.
type spire struct {
	style *style
	// balconies has the y of feet at the top of each stage.
	balconies [3]int32
	tiles     cut
	cloth     dye
	light     plan.Block
}

const (
	// spireRadius is that of the lowest stage.
	spireRadius                = 6
	beaconHeight, needleHeight = 8, 18
)

func layOutSpire(s *site) {
	luck := &s.luck
	sp := &spire{
		style: s.style, tiles: pick(luck, s.style.fineRoofs...), cloth: pick(luck, dyes...),
		light: pick(luck, lamp, seaLamp, orangeLamp),
	}
	top := int32(0)
	for i := range sp.balconies {
		top += luck.Between(21, 29)
		sp.balconies[i] = top
		radius := spireRadius - int32(i)
		s.add(0, 0, plan.Mass{Shape: plan.Round, HalfX: radius, HalfZ: radius, Eaves: top, Wall: marble.block})
	}
	s.add(0, 0, plan.Mass{
		Shape: plan.Round, HalfX: 4, HalfZ: 4, Eaves: top + beaconHeight, Peak: needleHeight,
		Wall: marble.block, Roof: sp.tiles.block, Light: sp.light, LitTo: lastLevel,
	})
	s.enterAt(0, spireRadius+6)
	s.draw = sp.draw
}

func (s *spire) draw(p plan.Pen) {
	st, top := s.style, s.balconies[len(s.balconies)-1]
	p.RoundTerrace(spireRadius+6, plan.Keep, plan.MaxBank)
	p.Disc(spireRadius+5, -1, -1, st.rubble)
	floor := int32(0)
	for i, balcony := range s.balconies {
		s.drawStage(p.At(0, floor, 0), spireRadius-int32(i), balcony-floor, i == 0)
		floor = balcony
	}
	s.drawBeacon(p.At(0, top, 0))
	newelStairs(p, top, marble, s.light)
	arch(p, 1, 5, spireRadius, spireRadius, st.stone)
	p.Chest(0, 0, 1-spireRadius, plan.South, plain)
	p.Chest(0, s.balconies[1], -3, plan.South, good)
	p.Chest(3, top, 0, plan.West, best)
	for _, side := range bothSides {
		brazier(p.At(side*3, 0, spireRadius+4), st.stone, campfire)
	}
	trail(p.At(0, 0, spireRadius+6), 18, st.road)
}

func (s *spire) drawStage(p plan.Pen, radius, height int32, lowest bool) {
	st := s.style
	p.Disc(radius, 0, height-1, marble.block)
	p.Ring(radius, height-4, height-3, s.tiles.block)
	if lowest {
		p.Disc(radius, 0, 3, st.ashlar)
	}
	p.Disc(radius-1, 0, height-2, air)
	overhang(p, radius, height, marble)
	overhang(p, radius+1, height, marble)
	p.Ring(radius+1, height-2, height-2, marble.block)
	p.Ring(radius+1, height-3, height-3, marble.corbel(plan.South))
	p.Ring(radius+2, height, height, marble.wall)
	for _, side := range p.Around() {
		for y := int32(7); y+5 < height-4; y += 8 {
			side.Post(0, y, y+4, radius, s.cloth.pane)
			side.Set(0, y-1, radius+1, marble.corbel(plan.North))
			side.Set(0, y+5, radius+1, s.tiles.stairs)
		}
		side.Set(0, height+1, radius+2, lantern)
		rib := radius*3/4 + 1
		side.Post(rib, 0, height-3, rib-1, st.stone.block)
		side.Post(rib-1, 0, height-3, rib, st.stone.block)
		if lowest {
			s.drawFlyingButtress(side, height)
		}
	}
	if !lowest {
		p.Post(0, 0, 2, radius, air)
	}
}

// drawFlyingButtress draws a pier to the south-east, and the arm by which it props the lowest stage.
func (s *spire) drawFlyingButtress(p plan.Pen, stage int32) {
	const place = spireRadius + 2
	pier, height := p.At(place, 0, place), stage/2
	pier.Terrace(-1, -1, 1, 1, s.style.rubble, 6)
	pier.Box(-1, 0, -1, 1, height, 1, s.style.ashlar)
	pier.Box(-1, height-1, -1, 1, height-1, 1, s.light)
	pier.Set(0, height+1+pyramid(pier.At(0, height+1, 0), 2, 3, s.tiles), 0, rod)
	for i := int32(2); i <= 3; i++ {
		pier.Box(-i, height+2*i-8, -i, 1-i, height+2*i-6, 1-i, marble.block)
	}
}

func (s *spire) drawBeacon(p plan.Pen) {
	for _, side := range p.Around() {
		side.Post(2, 0, beaconHeight-1, 3, column)
		side.Post(-2, 0, beaconHeight-1, 3, column)
		side.Box(-1, beaconHeight-1, 3, 1, beaconHeight-1, 3, marble.slab.Upper())
	}
	p.Disc(1, 3, beaconHeight-1, s.light)
	p.Disc(2, 4, beaconHeight-3, s.light)
	cone(p.At(0, beaconHeight, 0), 5, needleHeight, s.tiles)
}
