package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var lighthouseLoot = []prize{
	{plain, "coal", 6, 16}, {plain, "torch", 4, 12}, {plain, "bread", 2, 5}, {plain, "cooked_fish", 2, 6},
	{plain, "pane", 3, 8}, {plain, "boat", 1, 1},
	{good, "lamp", 2, 6}, {good, "sea_lamp", 1, 4}, {good, "copper_ingot", 4, 10}, {good, "iron_ingot", 2, 5},
	{good, "lantern", 2, 4}, {good, "gold_ingot", 1, 3}, {good, "spyglass", 1, 1},
}

var (
	lighthouseWhite   = plan.Cube("quartz")
	lighthouseStripes = []plan.Block{
		plan.Cube("red_concrete"), plan.Cube("red_concrete"), plan.Cube("blue_concrete"), slate.block, brick.block,
	}
)

// lighthouse has its back to the sea, and its keeper's cottage on the landward side.
type lighthouse struct {
	style *style
	// gallery is the y of feet beside the lamp, shoulder the y at which it narrows, and band the height of a stripe.
	gallery, shoulder, band int32
	// twisted is set if its stripes wind round it.
	twisted      bool
	stripe       plan.Block
	tiles        cut
	cottage      house
	cottageFrame plan.Frame
}

const (
	lighthouseFoot, lighthouseShaft = 6, 4
	lampRoomRadius, lampRoomHeight  = 3, 6
	lampRoofHeight                  = 5
)

func layOutLighthouse(s *site) {
	luck := &s.luck
	l := &lighthouse{
		style: s.style, gallery: luck.Between(28, 42), band: luck.Between(4, 8),
		stripe: pick(luck, lighthouseStripes...), tiles: pick(luck, greenCopper, slate, brick),
		cottage: chooseHouse(luck, s.style), twisted: luck.Chance(35),
	}
	l.shoulder = l.gallery * luck.Between(30, 55) / 100
	side := pick(luck, bothSides[:]...)
	l.cottageFrame = plan.Frame{}.At(side*10, 0, 12).Turned(towards(side))
	l.cottage.addTo(s, l.cottageFrame)
	s.add(0, 0, plan.Mass{
		Shape: plan.Round, HalfX: lighthouseShaft, HalfZ: lighthouseShaft,
		Eaves: l.gallery + lampRoomHeight, Peak: lampRoofHeight, Wall: lighthouseWhite, Roof: l.tiles.block,
		Stripe: l.stripe, StripeHeight: l.band, Light: lamp, LitTo: 5,
	})
	s.ground = plan.Ground{Turf: stone, Soil: stone}
	s.enterAt(0, lighthouseFoot+3)
	s.draw = l.draw
}

func (l *lighthouse) draw(p plan.Pen) {
	st := l.style
	p.Terrace(-1, lighthouseFoot, 1, 12, plan.Keep, 8)
	l.cottage.draw(p.In(l.cottageFrame))
	footpath(p.In(l.cottageFrame), l.cottage.halfZ+2, 9, st.road)
	l.drawQuay(p)
	l.drawShaft(p)
	l.drawLampRoom(p.At(0, l.gallery, 0))
	watch := l.gallery - 6
	p.Disc(lighthouseShaft-1, watch-1, watch-1, st.floor.block)
	newelStairs(p, l.gallery, st.floor.cut, lamp)
	p.Chest(lighthouseShaft-1, watch, 0, plan.West, good)
	p.Set(1-lighthouseShaft, watch, 0, lectern.Facing(plan.East))
	p.Chest(0, 0, 1-lighthouseShaft, plan.South, plain)
	arch(p, 1, 3, lighthouseFoot-1, lighthouseFoot, st.stone)
	p.Door(0, 0, lighthouseShaft, st.frame.door)
	p.Set(0, 2, lighthouseFoot, porchLantern)
	trail(p.At(0, 0, lighthouseFoot+3), 16, st.road)
}

// drawQuay draws the paved platform that it stands on, which goes down into the sea if need be.
func (l *lighthouse) drawQuay(p plan.Pen) {
	const radius = lighthouseFoot + 2
	p.RoundTerrace(radius, plan.Keep, 6)
	p.RoundTerrace(radius, l.style.rubble, 0)
	p.Disc(radius, -1, -1, l.style.rubble)
	for _, side := range []plan.Pen{p, p.Turned(plan.East), p.Turned(plan.West)} {
		for x, z := range plan.Arc(radius) {
			side.Set(x, 0, z, l.style.stone.wall)
		}
		side.Set(0, 1, -radius, lantern)
	}
}

func (l *lighthouse) drawShaft(p plan.Pen) {
	const plinth, wide = 4, lighthouseShaft + 1
	st := l.style
	p.Disc(lighthouseFoot, 0, plinth-1, st.ashlar)
	p.Ring(lighthouseFoot, plinth, plinth, st.stone.stairs.Facing(plan.South))
	p.Disc(lighthouseShaft, plinth, l.shoulder, lighthouseWhite)
	l.drawStripes(p, wide, plinth, l.shoulder)
	l.drawStripes(p, lighthouseShaft, l.shoulder, l.gallery)
	p.Ring(wide, l.shoulder, l.shoulder, marble.stairs.Facing(plan.South))
	p.Disc(lighthouseShaft-1, 0, l.gallery-2, air)
	slits(p, wide, 2, plinth+2, pane)
	for y := l.gallery - 5; y > l.shoulder+1; y -= 8 {
		slits(p, lighthouseShaft, 1, y, pane)
	}
}

// drawStripes draws a round wall from y0 up to but not including y1. A twist of one band for each side meets itself.
func (l *lighthouse) drawStripes(p plan.Pen, radius, y0, y1 int32) {
	paints := [2]plan.Block{lighthouseWhite, l.stripe}
	for way, side := range p.Around() {
		for x, z := range plan.Arc(radius) {
			twist := int32(0)
			if l.twisted {
				twist = int32(way)*l.band + (x-z)*l.band/(-2*z)
			}
			for y := y0; y < y1; y++ {
				side.Set(x, y, z, paints[(y+twist)/l.band%2])
			}
		}
	}
}

func (l *lighthouse) drawLampRoom(p plan.Pen) {
	const radius, top = lampRoomRadius, lampRoomHeight
	overhang(p, lighthouseShaft, 0, slateBrick)
	overhang(p, lighthouseShaft+1, 0, slateBrick)
	p.Ring(lighthouseShaft+1, -2, -2, slateBrick.block)
	p.Ring(lighthouseShaft+1, -3, -3, slateBrick.corbel(plan.South))
	p.Ring(lighthouseShaft+2, 0, 0, bars)
	p.Ring(radius, 0, 1, lighthouseWhite)
	p.Ring(radius, 2, top-1, glass)
	p.Disc(1, 3, top-1, lamp)
	for _, side := range p.Around() {
		side.Post(2, 2, top-1, 2, ironBlock)
		side.Post(0, 0, 1, radius, air)
		side.Box(-1, 3, 2, 1, 4, 2, lamp)
	}
	cone(p.At(0, top, 0), radius+1, lampRoofHeight, l.tiles)
}
