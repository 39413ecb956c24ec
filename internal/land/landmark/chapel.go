package landmark

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/landmark/plan"
)

// chapel is a village's bell tower, with a nave to its north.
type chapel struct {
	style *style
	// belfry is the y of feet under the bell.
	belfry int32
	pitch  int32
	tiles  cut
}

const (
	chapelTowerHalf, belfryHeight = 3, 5
	naveHalfX, naveHalfZ          = 4, 5
	naveMiddle, naveHeight        = -chapelTowerHalf - naveHalfZ, 6
)

func chooseChapel(luck *canvas.Luck, st *style) chapel {
	c := chapel{style: st, belfry: luck.Between(13, 17), pitch: luck.Between(2, 3), tiles: pick(luck, st.fineRoofs...)}
	if st.flatRoofs {
		c.belfry += 4
	}
	return c
}

func (c *chapel) addTo(s *site, f plan.Frame) {
	s.addIn(f.At(0, 0, naveMiddle).Turned(plan.East), plan.Mass{
		Shape: plan.Gabled, HalfX: naveHalfZ, HalfZ: naveHalfX, Eaves: naveHeight, Peak: naveHalfX + 1,
		Wall: c.style.ashlar, Roof: c.tiles.block, ShownTo: 3,
	})
	peak := 1 + (chapelTowerHalf+1)*c.pitch
	if c.style.flatRoofs {
		peak = chapelTowerHalf + 2
	}
	s.addIn(f, plan.Mass{
		HalfX: chapelTowerHalf, HalfZ: chapelTowerHalf, Eaves: c.belfry + belfryHeight, Peak: peak,
		Wall: c.style.ashlar, Roof: c.tiles.block, Light: lamp, LitTo: 4,
	})
}

func (c *chapel) draw(p plan.Pen) {
	const half = chapelTowerHalf
	st, cloth := c.style, pick(p.Luck(), dyes...)
	c.drawNave(p.At(0, 0, naveMiddle), cloth)
	p.Terrace(-half-1, -half, half+1, half+1, plan.Keep, 5)
	p.Terrace(-half, -half, half, half, st.rubble, 0)
	p.Box(-half, -1, -half, half, c.belfry+belfryHeight-1, half, st.ashlar)
	p.Box(1-half, 0, 1-half, half-1, c.belfry-2, half-1, air)
	p.Box(1-half, c.belfry, 1-half, half-1, c.belfry+belfryHeight-2, half-1, air)
	newelStairs(p, c.belfry, st.floor.cut, lamp)
	skirt(p, half+1, half+1, c.belfry-1, st.stone.stairs.Upper())
	slits(p, half, 1, 8, cloth.pane)
	for i, f := range faces(p, half, half) {
		arch(f.At(0, c.belfry, 0), 1, 4, 0, 0, st.stone)
		f.Box(-1, c.belfry, 0, 1, c.belfry, 0, st.frame.fence)
		f.Set(0, c.belfry+3, 0, porchLantern)
		if i == front {
			buttress(f.At(half, 0, 0), 1, 6, st.rubble, st.stone)
			buttress(f.At(-half, 0, 0), 1, 6, st.rubble, st.stone)
			f.Door(0, 0, 0, st.frame.door)
			f.Box(-1, 3, 1, 1, 3, 1, c.tiles.stairs)
			f.Set(-1, 2, 1, porchLantern)
			f.Set(1, 2, 1, porchLantern)
		}
	}
	p.Set(0, c.belfry+belfryHeight-2, 0, lamp)
	p.Set(0, c.belfry+belfryHeight-3, 0, bell)
	arch(p, 1, 3, -half, -half, st.stone)
	roof := p.At(0, c.belfry+belfryHeight, 0)
	if st.flatRoofs {
		skirt(roof, half+1, half+1, -1, st.stone.stairs.Upper())
		roof.Disc(half, 0, 0, c.tiles.block)
		dome(roof.At(0, 1, 0), half, c.tiles)
		roof.Set(0, half+2, 0, rod)
	} else {
		roof.Set(0, pyramid(roof, half+1, c.pitch, c.tiles), 0, rod)
	}
}

func (c *chapel) drawNave(p plan.Pen, cloth dye) {
	const halfX, halfZ = naveHalfX, naveHalfZ
	st := c.style
	p.Terrace(-halfX-1, -halfZ-1, halfX+1, halfZ, plan.Keep, 5)
	p.Terrace(-halfX, -halfZ, halfX, halfZ, st.rubble, 0)
	p.Box(-halfX, -1, -halfZ, halfX, naveHeight-1, halfZ, st.ashlar)
	p.Box(1-halfX, 0, 1-halfZ, halfX-1, naveHeight-1, halfZ-1, air)
	gable{halfZ, halfX, 1, c.tiles, st.stone, st.ashlar}.draw(p.At(0, naveHeight, 0).Turned(plan.East))
	for _, side := range bothSides {
		for z := int32(-3); z <= 3; z += 3 {
			p.Post(side*halfX, 2, 4, z, cloth.pane)
		}
		for z := int32(-1); z <= 3; z += 2 {
			p.Box(side*2, 0, z, side*3, 0, z, st.floor.stairs.Facing(plan.South))
		}
		p.Set(side, 0, 1-halfZ, st.stone.block)
		p.Set(side, 1, 1-halfZ, candles)
	}
	p.Box(-1, 3, -halfZ, 1, 5, -halfZ, cloth.pane)
	p.Set(0, 6, -halfZ, cloth.pane)
	p.Box(0, 0, 2-halfZ, 0, 0, halfZ-1, cloth.carpet)
	p.Chest(0, 0, 1-halfZ, plan.South, good)
	chandelier(p.At(0, naveHeight+halfX-2, 0), 3, &st.frame, hangingLantern)
}
