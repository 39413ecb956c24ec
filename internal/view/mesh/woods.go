package mesh

import "terrace.example/terrace/terrain"

// From firstCrownLOD a wood is no longer made of single trees, but is ground in the colour of leaves. Up to
// lastCrownLOD it is given crowns, as a tree is still a pixel or more wide.
const firstCrownLOD, lastCrownLOD = 3, 5

// facesBehindLeaves adds the faces of solid blocks that leaves touch.
func (m *Mesher) facesBehindLeaves(n *Neighbourhood) {
	leaves, touched := m.clear.gatherIfAny(n, maskFoliage), false
	if leaves == emptyGrid {
		return
	}
	// Few columns have such a face, so they are found one by one, and not by expose.
	m.exposed = [Sides][size]uint32{}
	for z := range size {
		solid, near := (*[size]uint64)(m.solid[at(0, z):]), (*[3 * side]uint64)(leaves[at(-1, z-1):])
		for x := range size {
			here := near[side+1+x]
			bare := solid[x] &^ here & inner
			if bare&(here<<1|here>>1|near[side+x]|near[side+2+x]|near[1+x]|near[2*side+1+x]) == 0 {
				continue
			}
			touched = true
			m.exposed[West][x] |= 1 << z
			m.exposed[North][z] |= 1 << x
		}
	}
	if !touched {
		return
	}
	m.exposed[East] = m.exposed[West]
	m.exposed[Down], m.exposed[Up], m.exposed[South] = m.exposed[North], m.exposed[North], m.exposed[North]
	for i := range side * side {
		m.clear[i], m.cover[i] = m.solid[i]&^leaves[i], ^leaves[i]
	}
	m.own, m.hide, m.plain = &m.clear, &m.cover, all
	for face := range Face(Sides) {
		m.faces(face)
	}
}

// IsWood reports whether a quad of some level is the top of a far wood.
func (q Quad) IsWood(lod terrain.LOD) bool {
	far := lod >= firstCrownLOD && lod <= lastCrownLOD
	return far && q.Face() == Up && q.Look&Cap == 0 && q.Block().Shape() == terrain.ShapeFoliage
}

// Crowns appends one for each block of a quad that is the top of a far wood. A crown is a [Diagonal] in that block.
func (q Quad) Crowns(crowns []Quad, lod terrain.LOD) []Quad {
	if !q.IsWood(lod) {
		return crowns
	}
	x, y, z := q.origin()
	width, depth := q.Size()
	for i := range width * depth {
		where := place(x+i%width, y, z+i/width, Diagonal)
		crowns = append(crowns, Quad{Place: where, Look: uint32(q.Block()), Light: daylight})
	}
	return crowns
}
