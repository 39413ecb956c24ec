package mesh

import "terrace.example/terrace/terrain"

// From firstCrownLOD a wood is no longer made of single trees, but is ground in the colour of leaves. Up to
// lastCrownLOD it is given crowns, as a tree is still a pixel or more wide.
const firstCrownLOD, lastCrownLOD = 3, 5

// facesBehindLeaves adds the faces of solid blocks that leaves touch.
func (m *Mesher) facesBehindLeaves(n *Neighbourhood) {
	leaves := m.cover.gatherIfAny(n, maskFoliage)
	if leaves == emptyGrid || n[Centre].lod > 0 {
		return
	}
	for i := range side * side {
		m.clear[i], m.cover[i] = m.solid[i]&^leaves[i], ^leaves[i]
	}
	m.own, m.hide, m.plain = &m.clear, &m.cover, all
	m.expose()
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
