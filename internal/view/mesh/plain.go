package mesh

import "terrace.example/terrace/terrain"

// Plain appends a quad for every opaque face of the centre cell, with its occlusion, by looking
// at one block at a time. It is the tests' oracle and the benchmark's baseline. All 27 cells must
// be held.
func Plain(quads []Quad, n *Neighbourhood) []Quad {
	lod := n[Centre].lod
	opaque := func(p [3]int) int {
		if isOpaque(n.block(p), lod) {
			return 1
		}
		return 0
	}
	for i := range size * size * size {
		p := [3]int{i / size % size, i % size, i / size / size}
		block := n.block(p)
		if !isOpaque(block, lod) {
			continue
		}
		for face, normal := range Normals {
			front := [3]int{p[0] + normal[0], p[1] + normal[1], p[2] + normal[2]}
			if opaque(front) == 1 {
				continue
			}
			quad := Quad{Place: place(p[0], p[1], p[2], Face(face)), Look: uint32(coatOf(block))}
			axes := faceAxes[face/2]
			for corner := 0; corner < 4 && lod == 0 && block.Shape() != terrain.ShapeFoliage; corner++ {
				alongU, alongV := front, front
				alongU[axes[0]] += corner&1*2 - 1
				alongV[axes[1]] += corner&2 - 1
				between := alongU
				between[axes[1]] = alongV[axes[1]]
				a, b := opaque(alongU), opaque(alongV)
				quad.Look |= uint32(a+b+(opaque(between)|a&b)) << (occlusionShift + 2*corner)
			}
			quads = append(quads, quad)
		}
	}
	return quads
}

// faceAxes gives u and v for the faces along x, y and z.
var faceAxes = [3][2]int{{2, 1}, {0, 2}, {0, 1}}

// block returns a block by its place relative to the centre cell, or air if its cell is not held.
func (n *Neighbourhood) block(p [3]int) terrain.Block {
	if s := n[Neighbour(p[0]>>5, p[1]>>5, p[2]>>5)]; s != nil {
		return s.cell.At(p[0]&(size-1), p[1]&(size-1), p[2]&(size-1))
	}
	return terrain.Air
}
