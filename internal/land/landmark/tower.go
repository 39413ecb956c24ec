package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

var towerLoot = []prize{
	{plain, "torch", 3, 10}, {plain, "bread", 1, 3}, {plain, "coal", 2, 8}, {plain, "stick", 2, 8},
	{plain, "ladder", 3, 9}, {plain, "wood_sword", 1, 1}, {plain, "apple", 1, 3},
	{good, "iron_ingot", 2, 5}, {good, "gold_ingot", 1, 3}, {good, "stone_sword", 1, 1}, {good, "iron_shovel", 1, 1},
	{good, "lantern", 1, 3}, {good, "bookshelf", 1, 3}, {good, "cooked_pork", 2, 4},
}

// ruin is a watchtower that has lost one side of its top, and the stumps of the hall that stood beside it.
type ruin struct {
	style          *style
	radius, height int32
	square, lit    bool
	// The top falls away by these many quarters of a metre for each metre along x and along z.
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
		style: s.style, radius: s.luck.Between(5, 6), height: s.luck.Between(28, 42),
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

func (r *ruin) draw(p plan.Pen) {
	st, radius := r.style, r.radius
	p.RoundTerrace(radius+4, plan.Keep, 8)
	r.drawHall(p.At(r.hallSide*(radius+ruinedHallX), 0, 0))
	r.fill(p, radius, 4, r.height-1, st.ashlar)
	r.fill(p, radius, -1, 3, st.rubble)
	r.fill(p, radius-2, 0, r.height, air)
	r.drawCrown(p)
	top := (r.height - maxFall) / ruinStorey * ruinStorey
	for y := int32(ruinStorey); y <= top; y += ruinStorey {
		r.drawFloor(p.At(0, y, 0), y == top)
	}
	for _, side := range p.Around() {
		for _, x := range bothSides {
			buttress(side.At(x*3, 0, radius-1), 3, side.Between(5, 9), st.rubble, st.stone)
		}
	}
	r.breakTop(p)
	newelStairs(p, top, st.stone, st.rubble)
	for y := int32(2); y < top; y += ruinStorey {
		p.Set(0, y, 2-radius, torch.Facing(plan.South))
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
	for _, side := range p.Around() {
		if x := pick[int32](p.Luck(), -1, 1); !isTop && side.Chance(80) {
			side.Box(x, 1, inner+1, x, side.Between(2, 3), r.radius, air)
		}
	}
}

// breakTop takes away all that is above a ragged slope.
func (r *ruin) breakTop(p plan.Pen) {
	outer := r.radius + 1
	for z := -outer; z <= outer; z++ {
		for x := -outer; x <= outer; x++ {
			fall := (x*r.fallX+z*r.fallZ)/4 + 2
			// What juts out goes first, so that none of it is left without its wall.
			if juts := p.Empty(x, r.height-5, z); fall > -1 && juts {
				fall = 4
			} else if fall > 0 {
				fall += p.Between(0, 2)
			}
			if fall > 0 {
				p.Post(x, r.height-min(fall, maxFall-1), r.height, z, plan.Keep)
			}
		}
	}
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
