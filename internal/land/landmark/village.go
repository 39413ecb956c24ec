package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var villageLoot = []prize{
	{plain, "bread", 2, 6}, {plain, "apple", 1, 5}, {plain, "grain", 3, 12}, {plain, "carrot", 2, 6},
	{plain, "potato", 2, 6}, {plain, "beet", 2, 6}, {plain, "torch", 2, 8}, {plain, "sapling", 1, 3},
	{plain, "wool", 2, 6},
	{good, "iron_ingot", 1, 4}, {good, "coal", 4, 12}, {good, "stone_pickaxe", 1, 1}, {good, "stone_hoe", 1, 1},
	{good, "pie", 1, 2}, {good, "bucket", 1, 1}, {good, "shears", 1, 1}, {good, "copper_boots", 1, 1},
	{good, "copper_ingot", 2, 6},
}

const (
	// greenRadius is that of the open place in the middle of a village, and streetEnd the farthest that a street goes.
	greenRadius, streetEnd = 8, 52
	streetSpots            = (streetEnd-greenRadius)/lattice + 1
	// maxCutting is how far a street or a house may be above or below the natural ground.
	maxCutting = 4
	// A field lies in each quarter between the streets, this far along both.
	fieldPlace = 32
)

// plots has the places along a street that may be built on. Only one side of each street is built on next to the green,
// as the next street takes the other.
var plots = [...]struct{ side, z int32 }{{1, 16}, {1, 31}, {-1, 31}, {1, 46}, {-1, 46}}

// street runs south from the green, in its own frame.
type street struct {
	frame  plan.Frame
	length int32
	// heights has the y of feet on it, at each point of the lattice from the green's edge.
	heights [streetSpots]int32
	// bend is how far it strays to one side.
	bend int32
}

type plot struct {
	frame plan.Frame
	// setback is how far the street is from the middle of the building.
	setback int32
	house
}

type village struct {
	style       *style
	streets     [plan.Ways]street
	houses      []plot
	fields      []plan.Frame
	chapel      chapel
	chapelFrame plan.Frame
}

func layOutVillage(s *site) {
	const each = streetSpots + len(plots) + 1
	v := &village{style: s.style, houses: make([]plot, 0, len(plots)*int(plan.Ways))}
	spots := make([]Spot, 0, each*int(plan.Ways))
	for way := range plan.Ways {
		f := plan.Frame{Turn: way}
		add := func(x, z int32) {
			at := f.Place(x, 0, z)
			spots = append(spots, s.spot(at.X, at.Z))
		}
		for i := range int32(streetSpots) {
			add(0, greenRadius+i*lattice)
		}
		for _, place := range plots {
			add(place.side*12, place.z&^(lattice-1))
		}
		add(fieldPlace, fieldPlace)
	}
	s.land.Survey(spots)
	for way := range plan.Ways {
		own := spots[int(way)*each:][:each]
		v.streets[way] = layOutStreet(s, way, own[:streetSpots])
		v.layOutPlots(s, &v.streets[way], own[streetSpots:])
	}
	first := &v.streets[plan.South]
	v.chapel = chooseChapel(&s.luck, s.style)
	v.chapelFrame = first.frame.At(8, first.heightAt(plots[0].z), plots[0].z).Turned(plan.East)
	v.chapel.addTo(s, v.chapelFrame)
	s.enterAt(0, greenRadius-1)
	s.draw = v.draw
}

// layOutStreet follows the ground, no more steeply than one in two, until it comes to water or a steep slope.
func layOutStreet(s *site, way plan.Way, spots []Spot) street {
	st := street{frame: plan.Frame{Turn: way}, bend: s.luck.Between(-2, 2)}
	st.length = pick[int32](&s.luck, 36, streetEnd, streetEnd)
	for i := 1; i < streetSpots; i++ {
		ground, last := spots[i].Ground-s.frame.Origin.Y, st.heights[i-1]
		st.heights[i] = min(max(ground, last-lattice/2), last+lattice/2)
		if spots[i].wet() || abs(ground-st.heights[i]) > maxCutting {
			st.heights[i] = last
			st.length = min(st.length, max(greenRadius+int32(i-1)*lattice, plots[0].z+lattice))
		}
	}
	return st
}

func (st *street) heightAt(z int32) int32 {
	i, part := (z-greenRadius)/lattice, (z-greenRadius)%lattice
	if z <= greenRadius || part == 0 {
		return st.heights[max(i, 0)]
	}
	return (st.heights[i]*(lattice-part) + st.heights[i+1]*part + lattice/2) >> latticeShift
}

// middleAt returns the x of the street's middle. It is straight as far as the first plots.
func (st *street) middleAt(z int32) int32 { return st.bend * min(max(z-20, 0), 16) / 16 }

func (v *village) layOutPlots(s *site, st *street, spots []Spot) {
	for i, place := range plots {
		z := place.z + s.luck.Between(-1, 0)
		floor, isChapel := st.heightAt(z), i == 0 && st.frame.Turn == plan.South
		steep := abs(spots[i].Ground-s.frame.Origin.Y-floor) > maxCutting
		if isChapel || z > st.length || spots[i].wet() || steep || i > 0 && s.luck.Chance(12) {
			continue
		}
		p := plot{house: chooseHouse(&s.luck, v.style)}
		p.setback = p.halfZ + s.luck.Between(4, 6)
		p.frame = st.frame.At(st.middleAt(z)+place.side*p.setback, floor, z).Turned(towards(place.side))
		p.addTo(s, p.frame)
		v.houses = append(v.houses, p)
	}
	if spot := &spots[len(plots)]; !spot.wet() && abs(spot.Ground-s.frame.Origin.Y) <= 3*maxCutting {
		v.fields = append(v.fields, st.frame.At(fieldPlace, spot.Ground-s.frame.Origin.Y, fieldPlace))
	}
}

func (v *village) draw(p plan.Pen) {
	st := v.style
	for _, f := range v.fields {
		field(p.In(f).Turned(plan.South), st, p.Between(4, 7), p.Between(4, 7), pick(p.Luck(), crops...))
	}
	for i := range v.houses {
		h := &v.houses[i]
		h.draw(p.In(h.frame))
		footpath(p.In(h.frame), h.halfZ+2, h.setback-2, st.road)
	}
	v.chapel.draw(p.In(v.chapelFrame))
	footpath(p.In(v.chapelFrame), chapelTowerHalf+1, 6, st.road)
	v.drawGreen(p)
	for i := range v.streets {
		v.streets[i].draw(p.In(v.streets[i].frame), st)
	}
}

// footpath levels and paves a narrow way to the south.
func footpath(p plan.Pen, from, to int32, road plan.Block) {
	p.Terrace(0, from, 0, to, plan.Keep, 2)
	for z := from; z <= to; z++ {
		p.Pave(0, z, road)
	}
}

func (v *village) drawGreen(p plan.Pen) {
	st := v.style
	p.RoundTerrace(greenRadius, plan.Keep, 8)
	p.Disc(5, -1, -1, st.road)
	p.Ring(6, -1, -1, st.rubble)
	well(p, st, pick(p.Luck(), st.roofs...))
	for way, side := range p.Around() {
		// This quarter of each street has no house next to the green.
		corner := side.At(-6, 0, 6)
		corner.Terrace(-1, -1, 1, 1, plan.Keep, 3)
		if way%2 == 0 {
			tree(corner, st)
			continue
		}
		awning(corner, st, 1, 1)
		corner.Set(0, 0, -1, barrel)
		corner.Set(0, 0, 0, pick(p.Luck(), pumpkin, crate, thatch.block))
		corner.Set(0, 2, 0, hangingLantern)
	}
}

func (st *street) draw(p plan.Pen, style *style) {
	for z := int32(greenRadius - 1); z <= st.length; z++ {
		y := st.heightAt(z)
		here := p.At(st.middleAt(z), y, z)
		here.Terrace(-1, 0, 1, 0, plan.Keep, 3)
		for x := int32(-2); x <= 2; x++ {
			if abs(x) < 2 || p.Chance(30) {
				here.Pave(x, 0, style.road)
			}
		}
		if z < st.length && st.heightAt(z+1) > y || st.heightAt(z-1) > y {
			here.Box(-1, 0, 0, 1, 0, 0, style.stone.slab)
		}
		if z%15 == 8 && z > greenRadius {
			here.Terrace(-2, 0, -2, 0, plan.Keep, 1)
			lampPost(here.At(-2, 0, 0).Turned(plan.West), style)
		}
		if x := pick[int32](p.Luck(), -3, 3); p.Chance(style.lushness) && here.Empty(x, 0, 0) && z%15 > 2 && z%15 < 14 {
			here.Terrace(x, 0, x, 0, plan.Keep, 0)
			here.Set(x, 0, 0, pick(p.Luck(), flowers...))
		}
	}
	trail(p.At(st.middleAt(st.length), 0, st.length+1), 10, style.road)
}
