package anatomy

// Region says that the voxels in a box move with a joint. A limb's holds for its mirror image too.
type Region struct {
	Joint string
	Box
}

// join gives the cubes in a region to its joint.
func (g *grid) join(r Region) {
	isLimb := r.Joint == Arm || r.Joint == Leg
	for s := range spots(spot{}, g.size) {
		c := &g.cubes[g.index(s)]
		at := g.box(s, spot{s[0] + 1, s[1] + 1, s[2] + 1}).middle()
		if c.joint != "" && (r.nearest(at) == at || isLimb && r.mirrored().nearest(at) == at) {
			c.joint = r.Joint
			c.left = isLimb && at[0] < 0
		}
	}
}

// legs returns the regions of whatever it stands on, if that has a gap down the middle. With a gap from side to side
// too, what is in front of that is a beast's front legs.
func (g *grid) legs() []Region {
	isEmpty := func(low, high spot) bool {
		for s := range spots(low, high) {
			if g.at(s).joint != "" {
				return false
			}
		}
		return true
	}
	width, depth := g.size[0], g.size[2]
	height := 0
	for height < g.size[1] && isEmpty(spot{(width - 1) / 2, height, 0}, spot{width/2 + 1, height + 1, depth}) {
		height++
	}
	if height == 0 || height > g.size[1]*3/4 {
		return nil
	}
	back := Region{Leg, g.box(spot{}, spot{width, height, depth})}
	passedOne := false
	for z := range depth {
		gap := isEmpty(spot{0, 0, z}, spot{width, height, z + 1})
		if gap && passedOne && !isEmpty(spot{0, 0, z}, spot{width, height, depth}) {
			return []Region{back, {Arm, g.box(spot{}, spot{width, height, z})}}
		}
		passedOne = passedOne || !gap
	}
	return []Region{back}
}
