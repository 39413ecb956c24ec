package anatomy

import "iter"

// spot is a place in a grid.
type spot [3]int

func (s spot) moved(axis, by int) spot {
	s[axis] += by
	return s
}

// spots visits those from one corner up to, but not including, another.
func spots(low, high spot) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for y := low[1]; y < high[1]; y++ {
			for z := low[2]; z < high[2]; z++ {
				for x := low[0]; x < high[0]; x++ {
					if !yield(spot{x, y, z}) {
						return
					}
				}
			}
		}
	}
}

// cube is what is at one spot. With no joint it is empty.
type cube struct {
	joint  string
	colour uint32
	// left is set for a left limb's, which never shares a box with a right one's.
	left bool
}

func (c cube) movesWith(other cube) bool { return c.joint == other.joint && c.left == other.left }

// grid is a model in cubes of step voxels on an edge.
type grid struct {
	size  spot
	cubes []cube
	step  int
	// corner is where its first cube starts, in texels.
	corner [3]float32
}

// extent returns the lowest corner of some voxels, and their size.
func extent(voxels []Voxel) (low, size spot) {
	low = voxels[0].At
	high := low
	for _, v := range voxels {
		for axis, at := range v.At {
			low[axis] = min(low[axis], at)
			high[axis] = max(high[axis], at)
		}
	}
	return low, spot{high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1}
}

// newGrid stands some voxels on the ground, as a trunk. A cube is filled if any voxel is in it, so that what is thin
// remains. It takes the colour that most of them have, if one has a majority.
func newGrid(voxels []Voxel, step int) *grid {
	low, size := extent(voxels)
	g := &grid{step: step}
	for axis := range size {
		g.size[axis] = (size[axis] + step - 1) / step
	}
	g.corner = [3]float32{-float32(g.size[0]*step) / 2, 0, -float32(g.size[2]*step) / 2}
	g.cubes = make([]cube, g.size[0]*g.size[1]*g.size[2])
	lead := make([]int, len(g.cubes))
	for _, v := range voxels {
		i := g.index(spot{(v.At[0] - low[0]) / step, (v.At[1] - low[1]) / step, (v.At[2] - low[2]) / step})
		if lead[i] == 0 || step == 1 {
			g.cubes[i] = cube{joint: Trunk, colour: v.Colour}
		}
		if g.cubes[i].colour == v.Colour {
			lead[i]++
		} else {
			lead[i]--
		}
	}
	return g
}

func (g *grid) index(s spot) int { return (s[1]*g.size[2]+s[2])*g.size[0] + s[0] }

// at returns an empty cube outside the grid.
func (g *grid) at(s spot) cube {
	for axis := range s {
		if s[axis] < 0 || s[axis] >= g.size[axis] {
			return cube{}
		}
	}
	return g.cubes[g.index(s)]
}

// box returns the texels from one spot up to another.
func (g *grid) box(low, high spot) (b Box) {
	for axis := range low {
		b.Min[axis] = g.corner[axis] + float32(low[axis]*g.step)
		b.Max[axis] = g.corner[axis] + float32(high[axis]*g.step)
	}
	return b
}

// isBuried reports whether a cube is hidden however the joints turn.
func (g *grid) isBuried(s spot) bool {
	c := g.at(s)
	for axis := range s {
		if !c.movesWith(g.at(s.moved(axis, -1))) || !c.movesWith(g.at(s.moved(axis, 1))) {
			return false
		}
	}
	return true
}
