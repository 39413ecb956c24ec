package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// windmill stands between two fields, with its sails over its door.
type windmill struct {
	style *style
	// height is that of its walls, and sail how far each sail reaches up and across.
	height, sail int32
	plaster      plan.Block
	cloth        plan.Block
	tiles        cut
}

const (
	millRadius, millRoof = 4, 8
	// millStage is the y of feet on the gallery that goes round a mill's base.
	millStage = 5
	// sailsZ is how far in front of a mill's middle its sails turn.
	sailsZ = millRadius + 2
)

func layOutWindmill(s *site) {
	luck, st := &s.luck, s.style
	w := &windmill{
		style: st, height: luck.Between(17, 21), sail: luck.Between(7, 8), plaster: pick(luck, st.plasters...),
		cloth: pick(luck, wool, wool, wool, dyes[0].wool), tiles: pick(luck, st.roofs...),
	}
	s.add(0, 0, plan.Mass{
		Shape: plan.Round, HalfX: millRadius, HalfZ: millRadius, Eaves: w.height, Peak: millRoof,
		Wall: w.plaster, Roof: w.tiles.block, Light: lamp, LitTo: 3,
	})
	// At level 2 the sails are eight blocks of 4 m.
	for _, x := range [...]int32{-6, -2, 2, 6} {
		for _, y := range bothSides {
			sail := plan.Mass{Eaves: 4, Wall: w.cloth, ShownTo: 2, Hanging: true}
			s.addIn(plan.Frame{}.At(x, w.height-3+y*x, sailsZ+1), sail)
		}
	}
	s.enterAt(0, millRadius+4)
	s.draw = w.draw
}

func (w *windmill) draw(p plan.Pen) {
	const base = millRadius + 1
	st := w.style
	for _, side := range bothSides {
		field(p.At(side*15, 0, p.Between(-3, 3)), st, p.Between(4, 6), p.Between(5, 9), wheat)
	}
	p.RoundTerrace(base+3, plan.Keep, 8)
	p.Disc(base, -1, millStage-2, st.rubble)
	p.Ring(base+1, millStage-2, millStage-2, st.frame.corbel(plan.South))
	p.Disc(base+2, millStage-1, millStage-1, st.floor.block)
	p.Ring(base+2, millStage, millStage, st.frame.fence)
	p.Disc(millRadius, millStage, w.height-1, w.plaster)
	loft := w.height - 5
	p.Ring(millRadius, loft-1, loft-1, st.frame.log)
	p.Disc(millRadius-1, 0, w.height-1, air)
	for _, y := range [...]int32{millStage, loft} {
		p.Disc(millRadius-1, y-1, y-1, st.floor.block)
		slits(p, millRadius, 1, y+1, pane)
	}
	for _, side := range p.Around() {
		side.Post(3, millStage, w.height-1, 3, st.frame.log)
	}
	cone(p.At(0, w.height, 0), base, millRoof, w.tiles)
	newelStairs(p, loft, st.floor.cut, lamp)
	p.Set(0, w.height-1, 0, hangingLantern)
	p.Door(0, millStage, millRadius, st.frame.door)
	p.Post(0, 0, 1, millRadius, air)
	p.Door(0, 0, base, st.frame.door)
	p.Set(2, millStage-2, base+2, porchLantern)
	p.Chest(0, loft, 1-millRadius, plan.South, plain)
	p.Set(millRadius-1, millStage, 0, grindstone)
	stores(p, 1-millRadius, -1, 1-millRadius, 1)
	stores(p, 3, base+1, 4, base+1)
	w.drawSails(p.At(0, w.height-1, sailsZ))
	trail(p.At(0, 0, base+1), 20, st.road)
}

// drawSails has the pen at their hub. They stand as a saltire, and widen toward their tips.
func (w *windmill) drawSails(p plan.Pen) {
	t := &w.style.frame
	for _, x := range bothSides {
		for _, y := range bothSides {
			for along := int32(1); along <= w.sail; along++ {
				p.Set(x*along, y*along, 0, t.block)
				for across := int32(1); across <= min(along-1, 1+along/3); across++ {
					p.Set(x*(along-across), y*along, 0, w.cloth)
					p.Set(x*along, y*(along-across), 0, w.cloth)
				}
			}
		}
	}
	p.Box(0, 0, -2, 0, 0, 1, t.beam)
}
