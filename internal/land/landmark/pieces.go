package landmark

import "terrace.example/terrace/internal/land/landmark/plan"

// face is a pen for one wall of a building. It runs from −half to half at z = 0, with the outside to the south.
type face struct {
	plan.Pen
	half int32
}

// The faces of a building, in the order that faces gives them.
const (
	front = iota
	left
	back
	right
)

func faces(p plan.Pen, halfX, halfZ int32) (all [plan.Ways]face) {
	for i, side := range p.Around() {
		all[i] = face{side.At(0, 0, halfZ), halfX}
		halfX, halfZ = halfZ, halfX
	}
	return all
}

// spiral draws stairs that wind up from the pen's level to a floor whose feet are at top, with a landing in each corner
// of a square well. It cuts the well through the floors that have been drawn. If half is 1, every height has a landing.
func spiral(p plan.Pen, half, top int32, steps cut) {
	p.Box(-half, 0, -half, half, top-1, half, air)
	for y := int32(0); y < top; p = p.Turned(plan.West) {
		for z := half - 1; z > -half; z-- {
			if y == top {
				p.Set(half, y-1, z, steps.block)
				continue
			}
			p.Set(half, y, z, steps.stairs)
			y++
		}
		p.Set(half, y-1, -half, steps.block)
	}
}

// newelStairs draws the narrowest spiral, round a post that has lights in it.
func newelStairs(p plan.Pen, top int32, steps cut, light plan.Block) {
	const lightSpacing = 8
	spiral(p, 1, top, steps)
	p.Post(0, 0, top-1, 0, steps.block)
	for y := int32(2); y < top-1; y += lightSpacing {
		p.Set(0, y, 0, light)
	}
}

// flight draws stairs that rise to the north from the pen, on a solid base, with room for a head above them.
func flight(p plan.Pen, half, rise int32, steps cut) {
	for y := range rise {
		p.Box(-half, 0, -y, half, y-1, -y, steps.block)
		p.Box(-half, y, -y, half, y, -y, steps.stairs)
		p.Box(-half, y+1, -y, half, y+3, -y, air)
	}
}

// arch cuts an opening with rounded shoulders through z0 to z1.
func arch(p plan.Pen, half, height, z0, z1 int32, stone cut) {
	p.Box(-half, 0, z0, half, height-1, z1, air)
	for _, side := range bothSides {
		p.Box(side*half, height-1, z0, side*half, height-1, z1, stone.corbel(towards(side)))
	}
}

// slits cuts a narrow window in each side of a round or square tower, through a wall of some thickness.
func slits(p plan.Pen, radius, thickness, y int32, glazing plan.Block) {
	for _, side := range p.Around() {
		side.Box(0, y, radius-thickness+1, 0, y+1, radius, air)
		side.Post(0, y, y+1, radius, glazing)
	}
}

// buttress draws one that stands out to the south from a wall at z = 0, and steps back as it rises.
func buttress(p plan.Pen, depth, height int32, wall plan.Block, stone cut) {
	for z := int32(1); z <= depth; z++ {
		top := height * (depth + 1 - z) / depth
		p.Post(0, 0, top-1, z, wall)
		p.Set(0, top, z, stone.stairs)
	}
}

// chandelier hangs a cross of lanterns some metres under a ceiling that is just above the pen.
func chandelier(p plan.Pen, drop int32, t *timber, light plan.Block) {
	p.Post(0, 1-drop, 0, 0, chain)
	p.Set(0, -drop, 0, t.fence)
	for _, side := range p.Around() {
		side.Set(0, -drop, 1, t.fence)
		side.Set(0, -drop-1, 1, light)
	}
}

// brazier draws a fire on a pedestal.
func brazier(p plan.Pen, stone cut, fire plan.Block) {
	p.Set(0, 0, 0, stone.block)
	p.Set(0, 1, 0, fire)
}

// lampPost draws a lantern on an arm that reaches south.
func lampPost(p plan.Pen, st *style) {
	p.Set(0, 0, 0, st.stone.wall)
	p.Post(0, 1, 3, 0, st.frame.fence)
	p.Set(0, 3, 1, st.frame.fence)
	p.Set(0, 2, 1, hangingLantern)
}

// table draws a table with something on it, and a chair to its east and west.
func table(p plan.Pen, t *timber, top plan.Block) {
	p.Set(0, 0, 0, t.slab.Upper())
	p.Set(0, 1, 0, top)
	for _, side := range bothSides {
		p.Set(side, 0, 0, t.stairs.Facing(towards(side)))
	}
}

// stores stands barrels, crates and the like in some of the empty places of a rectangle.
func stores(p plan.Pen, x0, z0, x1, z1 int32) {
	for z := z0; z <= z1; z++ {
		for x := x0; x <= x1; x++ {
			if p.Chance(65) && p.Empty(x, 0, z) {
				p.Post(x, 0, p.Between(0, 2)/2, z, pick(p.Luck(), barrel, barrel, crate, thatch.block))
			}
		}
	}
}

// well draws one with a roof, 5 m across.
func well(p plan.Pen, st *style, tiles cut) {
	p.Box(-2, -4, -2, 2, -1, 2, st.rubble)
	p.Box(-1, -3, -1, 1, -1, 1, water)
	skirt(p, 2, 2, 0, st.stone.stairs)
	for _, side := range p.Around() {
		side.Set(2, 0, 2, st.stone.block)
		side.Set(2, 1, 2, st.stone.wall)
		side.Post(2, 2, 3, 2, st.frame.fence)
	}
	p.Box(-2, 4, -2, 2, 4, 2, tiles.slab)
	p.Box(-1, 4, -1, 1, 4, 1, tiles.block)
	p.Set(0, 5, 0, tiles.slab)
	p.Post(0, 2, 3, 0, chain)
	p.Set(0, 1, 0, hangingLantern)
}

// tree draws a small tree, such as is planted in a yard.
func tree(p plan.Pen, st *style) {
	height := p.Between(3, 5)
	p.Post(0, 0, height, 0, st.floor.log)
	for y := int32(-1); y <= 2; y++ {
		for z := int32(-3); z <= 3; z++ {
			for x := int32(-3); x <= 3; x++ {
				if x*x+z*z+2*y*y <= p.Between(6, 10) {
					p.Add(x, height+y, z, st.foliage)
				}
			}
		}
	}
}

// field draws a fenced field with a channel of water, and a gap in the south of its fence.
func field(p plan.Pen, st *style, halfX, halfZ int32, crop plan.Block) {
	p.Terrace(-halfX, -halfZ, halfX, halfZ, st.ground.Soil, 4)
	p.Box(-halfX, -1, -halfZ, halfX, -1, halfZ, coarseDirt)
	p.Box(1-halfX, -1, 1-halfZ, halfX-1, -1, halfZ-1, tilledSoil)
	p.Box(1-halfX, 0, 1-halfZ, halfX-1, 0, halfZ-1, crop)
	p.Box(0, -2, 1-halfZ, 0, -2, halfZ-2, dirt)
	p.Box(0, -1, 1-halfZ, 0, -1, halfZ-2, water)
	p.Box(0, 0, 1-halfZ, 0, 0, halfZ-1, air)
	p.Walls(-halfX, 0, -halfZ, halfX, 0, halfZ, st.frame.fence)
	p.Set(0, 0, halfZ, air)
	p.Set(halfX, 0, halfZ, compostBin)
	p.Set(-halfX, 1, halfZ, lantern)
	if p.Chance(50) {
		scarecrow(p.At(2, 0, p.Between(2-halfZ, halfZ-2)), &st.frame)
	}
}

func scarecrow(p plan.Pen, t *timber) {
	p.Set(0, 0, 0, t.fence)
	p.Box(-1, 1, 0, 1, 1, 0, t.fence)
	p.Set(0, 1, 0, thatch.block)
	p.Set(0, 2, 0, pumpkin)
}

// trail paves a path that wanders south from the pen over the natural ground, and fades out.
func trail(p plan.Pen, length int32, road plan.Block) {
	x, drift := int32(0), int32(0)
	for z := range length {
		if z%4 == 3 {
			drift = p.Between(-1, 1)
		}
		x += drift * (z % 2)
		for across := int32(-1); across <= 1; across++ {
			if p.Chance(115 - 70*z/length - 25*abs(across)) {
				p.Pave(x+across, z, road)
			}
		}
	}
}

// overgrow hangs vines on the four sides of what has been drawn within some metres of the pen, up to some height.
func overgrow(p plan.Pen, reach, height, lushness int32) {
	for _, side := range p.Around() {
		for range reach * height * lushness / 250 {
			x, top, length := side.Between(-reach, reach), side.Between(2, height), side.Between(2, 7)
			z := reach
			for z > 0 && side.Empty(x, top, z) {
				z--
			}
			for y := top; y > max(top-length, 0) && side.Get(x, y, z).Whole(); y-- {
				side.Add(x, y, z+1, vine)
			}
		}
	}
}

// scatter strews fallen stones and bushes between two distances from the pen, each on a patch of level ground.
func scatter(p plan.Pen, st *style, near, far, count int32) {
	for range count {
		side := p.Turned(anyWay(p.Luck()))
		x, z := side.Between(3, far)*pick(p.Luck(), bothSides[:]...), side.Between(near, far)
		if !plan.InCircle(x, z, far) || side.Get(x, -1, z) != plan.Keep || !side.Empty(x, 0, z) {
			continue
		}
		side.Terrace(x, z, x, z, plan.Keep, 2)
		fallen := pick(p.Luck(), st.rubble, st.rubble, st.stone.slab, st.stone.stairs.Facing(anyWay(p.Luck())))
		if side.Chance(st.lushness) {
			fallen = st.foliage
		}
		side.Set(x, 0, z, fallen)
	}
}
