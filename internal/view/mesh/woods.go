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

// crowns adds one for each block of leaves in a range of the quads, which all look up.
func (m *Mesher) crowns(lod terrain.LOD, from, to int32) {
	if lod < firstCrownLOD || lod > lastCrownLOD {
		return
	}
	for _, top := range m.quads[from:to] {
		if top.Block().Shape() != terrain.ShapeFoliage {
			continue
		}
		x, y, z := top.origin()
		width, depth := top.Size()
		for i := range width * depth {
			where := place(x+i%width, y, z+i/width, Diagonal)
			m.quads = append(m.quads, Quad{Place: where, Look: uint32(top.Block()), Light: daylight})
		}
	}
}
