package mesh

import "terrace.example/terrace/terrain"

// IsLava reports whether a block is a liquid that is opaque, and lit by itself.
func IsLava(b terrain.Block) bool { return b.Shape() == terrain.ShapeLiquid && b.Has(terrain.Burning) }

// IsWater reports whether a block is a liquid that is drawn as water.
func IsWater(b terrain.Block) bool {
	return b.Shape() == terrain.ShapeLiquid && !b.Has(terrain.Burning)
}

// isLike reports whether a block is of the same liquid as another.
func isLike(b, liquid terrain.Block) bool {
	return b.Liquid() != terrain.Air && IsLava(b) == IsLava(liquid)
}

// depth returns how far up a block a liquid stands, in eighths.
func (n *Neighbourhood) depth(liquid terrain.Block, x, y, z int) uint32 {
	b := n.block([3]int{x, y, z})
	switch {
	case !isLike(b, liquid):
		return 0
	case isLike(n.block([3]int{x, y + 1, z}), liquid):
		return terrain.FullLevel
	}
	return uint32(b.Liquid().Info().Level)
}

// flow adds a block of liquid that is not full. Each corner is as high as the deepest liquid that
// touches it, so a stream is one slope, and meets still water with no step.
func (m *Mesher) flow(n *Neighbourhood, x, y, z int) {
	look, light := m.lookIn(x, y, z)
	liquid := terrain.Block(look)
	var drops [2][2]uint32 // by z and x
	for dz := range 2 {
		for dx := range 2 {
			cx, cz := x+dx, z+dz
			north := max(n.depth(liquid, cx-1, y, cz-1), n.depth(liquid, cx, y, cz-1))
			south := max(n.depth(liquid, cx-1, y, cz), n.depth(liquid, cx, y, cz))
			drops[dz][dx] = terrain.FullLevel - max(north, south)
		}
	}
	for face, normal := range Normals {
		front := [3]int{x + normal[0], y + normal[1], z + normal[2]}
		if isLike(n.block(front), liquid) || Face(face) != Up && m.isSolid(front) {
			continue
		}
		var corners [4]uint32
		switch far := face % 2; Face(face) {
		case West, East:
			corners[2], corners[3] = drops[0][far], drops[1][far]
		case North, South:
			corners[2], corners[3] = drops[far][0], drops[far][1]
		case Up:
			corners = [4]uint32{drops[0][0], drops[0][1], drops[1][0], drops[1][1]}
		default:
		}
		packed := corners[0] | corners[1]<<3 | corners[2]<<6 | corners[3]<<9
		m.quads = append(m.quads, Quad{place(x, y, z, Face(face)), look, light, packed << insetShift})
	}
}
