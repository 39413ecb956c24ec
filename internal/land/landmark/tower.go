package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var towerLoot = []prize{
	{plain, "torch", 3, 10}, {plain, "bread", 1, 3}, {plain, "coal", 2, 8}, {plain, "arrow", 4, 12},
	{plain, "ladder", 3, 9}, {plain, "wood_sword", 1, 1}, {plain, "apple", 1, 3},
	{good, "iron_ingot", 2, 5}, {good, "gold_ingot", 1, 3}, {good, "stone_sword", 1, 1}, {good, "bow", 1, 1},
	{good, "shield", 1, 1}, {good, "copper_breastplate", 1, 1}, {good, "spyglass", 1, 1},
	{good, "cooked_pork", 2, 4},
}

// ruin is a watchtower that has lost one side of its top, and the stumps of the hall that stood beside it.
type ruin struct {
	style          *style
	radius, height int32
	square, lit    bool
	// The top falls away by these many thirds of a metre for each metre along x and along z.
	fallX, fallZ int32
	// hallSide is 1 if the hall is to the east, and otherwise −1.
	hallSide int32
}

const (
	ruinStorey = 6
	// maxFall is the most height that a ruin's wall has lost.
	maxFall                  = 10
	ruinedHallX, ruinedHallZ = 5, 4
)

func layOutTower(s *site) {
	r := &ruin{
		style: s.style, radius: s.luck.Between(5, 6), height: s.luck.Between(28, 38),
		square: s.luck.Chance(35), lit: s.luck.Chance(60), hallSide: pick(&s.luck, bothSides[:]...),
		fallX: pick[int32](&s.luck, -4, -3, 3, 4), fallZ: s.luck.Between(-3, 3),
	}
	m := plan.Mass{Shape: plan.Round, HalfX: r.radius, HalfZ: r.radius, Eaves: r.height - 1, Wall: s.style.ashlar}
	if r.square {
		m.Shape = plan.Hipped
	}
	if r.lit {
		m.Light, m.LitTo = orangeLamp, 4
	}
	s.add(r.hallSide*(r.radius+ruinedHallX), 0, plan.Mass{
		HalfX: ruinedHallX, HalfZ: ruinedHallZ, Eaves: 3, Wall: s.style.rubble,
	})
	s.add(0, 0, m)
	s.enterAt(0, r.radius+3)
	s.draw = r.draw
}

// fill fills the tower's shape out to some radius.
func (r *ruin) fill(p plan.Pen, radius, y0, y1 int32, b plan.Block) {
	if r.square {
		p.Box(-radius, y0, -radius, radius, y1, radius, b)
	} else {
		p.Disc(radius, y0, y1, b)
	}
}

func (r *ruin) isWall(x, z int32) bool {
	return plan.InCircle(x, z, r.radius) || r.square && max(abs(x), abs(z)) <= r.radius
}

func (r *ruin) draw(p plan.Pen) {
	st, radius := r.style, r.radius
	p.RoundTerrace(radius+4, plan.Keep, 8)
	r.drawHall(p.At(r.hallSide*(radius+ruinedHallX), 0, 0))
	r.fill(p, radius, 4, r.height-1, st.ashlar)
	r.fill(p, radius, -1, 3, st.rubble)
	r.fill(p, radius-2, 0, r.height, air)
	r.drawCrown(p)
	top := (r.height - maxFall) / ruinStorey * ruinStorey
	breached, breachedSide := ruinStorey*p.Between(2, top/ruinStorey-1), anyWay(p.Luck())
	for y := int32(ruinStorey); y <= top; y += ruinStorey {
		if y%(2*ruinStorey) == 0 {
			r.drawCourse(p.At(0, y, 0))
		}
		r.drawFloor(p.At(0, y, 0), y == top)
		for way, side := range p.At(0, y, 0).Around() {
			if y == breached && plan.Way(way) == breachedSide {
				r.breach(side)
			} else {
				r.drawWindow(side)
			}
		}
	}
	for _, side := range p.Around() {
		for _, x := range bothSides {
			buttress(side.At(x*3, 0, radius-1), 3, side.Between(5, 9), st.rubble, st.stone)
		}
	}
	r.breakTop(p)
	newelStairs(p, top, st.stone, st.rubble)
	for y := int32(ruinStorey - 2); y < top; y += ruinStorey {
		p.Set(2, y, 0, hangingLantern)
	}
	if r.lit {
		p.Set(0, top, 0, orangeLamp)
		p.Set(0, top+1, 0, campfire)
	}
	p.Chest(radius-2, top, 0, plan.West, good)
	p.Chest(radius-2, 0, -1, plan.West, plain)
	stores(p, 2-radius, -1, 2-radius, 1)
	arch(p, 1, 4, radius-1, radius, st.stone)
	overgrow(p, radius+2, r.height-maxFall, st.lushness)
	scatter(p, st, radius+1, radius+6, 22)
	trail(p.At(0, 0, radius+1), 18, st.road)
}

func (r *ruin) drawCrown(p plan.Pen) {
	st, y, outer := r.style, r.height-2, r.radius+1
	if !r.square {
		p.Ring(outer, y-1, y-1, st.stone.corbel(plan.South))
		roundBattlements(p, outer, y, st.ashlar, st.stone)
		return
	}
	skirt(p, outer, outer, y-1, st.stone.corbel(plan.North))
	for _, f := range faces(p, outer, outer) {
		battlements(f, y, st.ashlar, st.stone)
	}
}

// drawFloor rots only the west of a floor, so that the stairs and the chests can be reached.
func (r *ruin) drawFloor(p plan.Pen, isTop bool) {
	inner := r.radius - 2
	r.fill(p, inner, -1, -1, r.style.floor.block)
	for z := -inner; z <= inner; z++ {
		for x := -inner; x < -1; x++ {
			if p.Get(x, -1, z) == r.style.floor.block && p.Chance(35) {
				p.Set(x, -1, z, pick(p.Luck(), air, air, cobweb))
			}
		}
	}
	if !isTop {
		p.Stand(inner, 0, 1, pick(p.Luck(), barrel, bookshelf, crate, cobweb))
	}
}

// drawWindow draws a slit, or an arch that may have kept its balcony.
func (r *ruin) drawWindow(p plan.Pen) {
	st, wall := r.style, r.radius
	if p.Chance(55) {
		p.Box(0, 1, wall-1, 0, 3, wall, air)
		p.Set(0, 4, wall+1, st.stone.stairs)
		return
	}
	arch(p, 1, 4, wall-1, wall, st.stone)
	p.Box(-1, 0, wall, 1, 0, wall, st.frame.fence)
	if p.Chance(40) {
		p.Box(-1, 0, wall, 1, 0, wall, air)
		p.Box(-2, -1, wall+1, 2, -1, wall+2, st.floor.block)
		p.Box(-2, 0, wall+2, p.Between(0, 2), 0, wall+2, st.frame.fence)
		p.Set(-1, -2, wall+1, st.frame.corbel(plan.North))
		p.Set(1, -2, wall+1, st.frame.corbel(plan.North))
	}
}

// drawCourse draws a ledge round the outside of a floor, with gaps where it has fallen and bushes where it has not.
func (r *ruin) drawCourse(p plan.Pen) {
	st := r.style
	for _, side := range p.Around() {
		for x := -r.radius; x <= r.radius; x++ {
			z := r.radius
			for !r.isWall(x, z) {
				z--
			}
			side.Set(x, -1, z, st.band)
			if abs(x) <= z && side.Chance(75) {
				side.Add(x, -1, z+1, st.stone.corbel(plan.North))
				if side.Chance(st.lushness / 2) {
					side.Add(x, 0, z+1, st.foliage)
				}
			}
		}
	}
}

// breach knocks a ragged hole in the south wall, from the pen's level up.
func (r *ruin) breach(p plan.Pen) {
	for x := int32(-2); x <= 2; x++ {
		p.Box(x, abs(x)-p.Between(1, 3), r.radius-1, x, 3-abs(x)+p.Between(0, 1), r.radius+1, air)
	}
}

// breakTop takes away all that is above a ragged slope.
func (r *ruin) breakTop(p plan.Pen) {
	outer := r.radius + 1
	for z := -outer; z <= outer; z++ {
		for x := -outer; x <= outer; x++ {
			fall := (x*r.fallX + z*r.fallZ) / 3
			// What juts out goes first, so that none of it is left without its wall.
			if fall > 0 && !r.isWall(x, z) {
				fall += 4
			} else if fall > 0 {
				fall += p.Between(0, 2)
			}
			if fall > 0 {
				stump := r.height - min(fall, maxFall-1)
				p.Post(x, stump, r.height, z, plan.Keep)
				if p.Chance(25 + r.style.lushness) {
					p.Stand(x, stump, z, r.debris(p))
				}
			}
		}
	}
}

// debris chooses what lies on a broken wall.
func (r *ruin) debris(p plan.Pen) plan.Block {
	if p.Chance(r.style.lushness) {
		return r.style.foliage
	}
	return r.style.stone.slab
}

func (r *ruin) drawHall(p plan.Pen) {
	st := r.style
	p.Terrace(-ruinedHallX, -ruinedHallZ, ruinedHallX, ruinedHallZ, plan.Keep, 6)
	for _, f := range faces(p, ruinedHallX, ruinedHallZ) {
		height := f.Between(1, 6)
		for x := -f.half; x < f.half; x++ {
			height = min(max(height+f.Between(-2, 2), 0), 7)
			f.Post(x, -1, height-1, 0, st.rubble)
			if height > 0 && f.Chance(40) {
				f.Set(x, height, 0, st.stone.slab)
			}
		}
	}
	p.Post(0, 0, 8, ruinedHallZ, air)
	for range 25 {
		p.Pave(p.Between(-ruinedHallX, ruinedHallX), p.Between(-ruinedHallZ, ruinedHallZ), st.rubble)
	}
	overgrow(p, ruinedHallX+1, 6, st.lushness)
}
