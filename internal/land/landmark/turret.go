package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// turret is a round tower with stairs up the middle. Its top is either open behind battlements, or a room under a roof.
type turret struct {
	style *style
	// height is the y of feet at its top, and storey the height from one floor to the next.
	radius, height, storey int32
	roofed                 bool
	tiles                  cut
	// litTo is the last level that shows the light in its top room.
	litTo uint8
}

// turretRoom is the height of a turret's top room.
const turretRoom = 4

func (t *turret) peak() int32 {
	if t.style.flatRoofs {
		return t.radius + 2
	}
	return (t.radius + 2) * 9 / 4
}

func (t *turret) mass() plan.Mass {
	m := plan.Mass{Shape: plan.Round, HalfX: t.radius, HalfZ: t.radius, Eaves: t.height + 2, Wall: t.style.ashlar}
	if t.roofed {
		m.Eaves, m.Peak, m.Roof = t.height+turretRoom, t.peak(), t.tiles.block
		m.Light, m.LitTo = lamp, t.litTo
	}
	return m
}

func (t *turret) draw(p plan.Pen) {
	st := t.style
	p.RoundTerrace(t.radius+1, st.rubble, 8)
	p.Disc(t.radius, 3, t.height-1, st.ashlar)
	p.Disc(t.radius, -1, 2, st.rubble)
	p.Disc(t.radius-1, 0, t.height-2, air)
	for y := int32(0); y < t.height-5; y += t.storey {
		if y > 0 {
			p.Disc(t.radius-1, y-1, y-1, st.floor.block)
			p.Ring(t.radius, y-1, y-1, st.band)
		}
		slits(p, t.radius, 1, y+3, pane)
	}
	p.Ring(t.radius, t.height-3, t.height-3, st.band)
	overhang(p, t.radius, t.height, st.stone)
	top := p.At(0, t.height, 0)
	if t.roofed {
		t.drawRoom(top)
	} else {
		roundBattlements(top, t.radius+1, 0, st.ashlar, st.stone)
		top.Set(0, 0, 0, st.stone.wall)
		top.Set(0, 1, 0, lantern)
	}
	newelStairs(p, t.height, st.stone, lamp)
}

func (t *turret) drawRoom(p plan.Pen) {
	outer := t.radius + 1
	p.Disc(outer, 0, turretRoom-1, t.style.ashlar)
	p.Disc(t.radius, 0, turretRoom-1, air)
	for _, side := range p.Around() {
		side.Box(-1, 1, outer, 1, 2, outer, air)
		side.Set(0, 2, outer, porchLantern)
	}
	roof := p.At(0, turretRoom, 0)
	if t.style.flatRoofs {
		overhang(roof, outer, 1, t.style.stone)
		dome(roof.At(0, 1, 0), t.radius, t.tiles)
		roof.Set(0, t.peak(), 0, rod)
	} else {
		cone(roof, outer+1, t.peak(), t.tiles)
	}
	p.Set(0, turretRoom-1, 0, hangingLantern)
}

// pinnacle draws a small solid turret that stands on corbels, from the pen up.
func pinnacle(p plan.Pen, st *style, height int32, tiles cut) {
	p.Disc(1, -3, -1, st.ashlar)
	p.Ring(1, -4, -4, st.stone.corbel(plan.South))
	p.Ring(2, -1, -1, st.stone.corbel(plan.South))
	p.Disc(2, 0, height-1, st.ashlar)
	p.Post(0, height-3, height-2, 0, lamp)
	slits(p, 2, 2, height-3, pane)
	if st.flatRoofs {
		dome(p.At(0, height, 0), 2, tiles)
	} else {
		cone(p.At(0, height, 0), 3, 7, tiles)
	}
}
