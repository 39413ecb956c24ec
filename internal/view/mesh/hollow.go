package mesh

import "terrace.example/terrace/terrain"

// A cut block, which is a slab or stairs, stops light as a cube does. But it has a hollow, in which faces are seen and
// figures stand. The hollow is as bright as the brightest block that it opens on, and passes none of that on.

func isCut(b terrain.Block) bool { return b.StopsLight() && b.Shape() != terrain.ShapeCube }

// covers reports whether a block's boxes fill one of its sides.
func covers(b terrain.Block, face Face) bool {
	return modelOf(b).sides[face].holds(terrain.Extent{Max: [3]uint8{sixteenths, sixteenths, sixteenths}}, face)
}

// beside returns the block that one of a block's faces looks into.
func beside(p [3]int, face Face) [3]int {
	return [3]int{p[0] + Normals[face][0], p[1] + Normals[face][1], p[2] + Normals[face][2]}
}

// lightFinder returns the levels in a block that lets light through.
type lightFinder func(p [3]int) (sky, lamp uint8)

// hollowReach is how far from a hollow the blocks that light it may be.
const hollowReach = 2

// hollowLight returns the light in the hollow of a cut block. One that is shut in, such as a slab under stairs, can
// still be seen through the hollows beside it, and so takes their light.
func (n *Neighbourhood) hollowLight(p [3]int, find lightFinder) (sky, lamp uint8) {
	sky, lamp, shutIn := n.lightAround(p, find)
	if !shutIn {
		return sky, lamp
	}
	for face := range Face(Sides) {
		next, opposite := beside(p, face), face^1
		if block := n.block(next); isCut(block) && !covers(n.block(p), face) && !covers(block, opposite) {
			nextSky, nextLamp, _ := n.lightAround(next, find)
			sky, lamp = max(sky, nextSky), max(lamp, nextLamp)
		}
	}
	return sky, lamp
}

// lightAround returns the brightest light that a hollow opens on, and whether it opens only on blocks that stop light.
// A cell that is not held counts as daylight.
func (n *Neighbourhood) lightAround(p [3]int, find lightFinder) (sky, lamp uint8, shutIn bool) {
	cut := n.block(p)
	lamp, shutIn = cut.Info().Light, true
	for face := range Face(Sides) {
		next := beside(p, face)
		switch block := n.block(next); {
		case covers(cut, face):
		case n.holder(next) == nil:
			sky, shutIn = terrain.MaxLight, false
		case block.StopsLight():
			lamp = max(lamp, block.Info().Light)
		default:
			nextSky, nextLamp := find(next)
			sky, lamp, shutIn = max(sky, nextSky), max(lamp, nextLamp), false
		}
	}
	return sky, lamp, shutIn
}

// holder returns the cell that holds a block, or nil if that cell is not held.
func (n *Neighbourhood) holder(p [3]int) *Shape { return n[Neighbour(p[0]>>5, p[1]>>5, p[2]>>5)] }

// inHollow returns the light of a cut block, by its grid column and bit, for all four corners.
func (f *flood) inHollow(i, bit int) uint32 {
	sky, lamp := f.around.hollowLight([3]int{i%side - 1, bit - 1, i/side - 1}, f.lightAt)
	return (uint32(sky) | uint32(lamp)<<16) * 0x1111
}
