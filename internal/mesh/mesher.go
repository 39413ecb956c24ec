package mesh

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/terrain"
)

// Mesher holds the memory that meshing needs. Its zero value is ready; it serves one goroutine.
type Mesher struct {
	quads []Quad

	cell    *terrain.Cell
	palette []terrain.Block
	planes  [5]*terrain.Mask

	// own is the blocks being meshed and hide what hides their faces. plain marks those that get
	// no occlusion: leaves, water, glass and coarse blocks merge better without it.
	own, hide *grid
	plain     *terrain.Mask
	// These describe the space in front of a face. Each is emptyGrid if there is none.
	water, shade, dark, mixed *grid

	solid, waters, shades, darks, mixes, clear, cover grid
	flood                                             flood
	open                                              [terrain.Columns]opening
	strips                                            [terrain.Columns]strip
	stamp                                             uint32
}

// Mesh returns the quads of the centre cell, or nil if it has none.
func (m *Mesher) Mesh(n *Neighbourhood, options Options) *Mesh {
	centre := n[Centre]
	if centre.Empty() {
		return nil
	}
	if m.stamp > 1<<31 { // before it wraps, and an old opening looks new
		clear(m.open[:])
		m.stamp = 0
	}
	m.quads, m.cell, m.palette = m.quads[:0], centre.cell, centre.cell.Palette()
	for p := range m.planes {
		if m.planes[p] = none; p < len(m.cell.Planes()) {
			m.planes[p] = &m.cell.Planes()[p]
		}
	}
	m.solid.gather(n, maskOpaque)
	m.water = m.waters.gatherIfAny(n, maskWater)
	if m.shade, m.dark, m.mixed = emptyGrid, emptyGrid, emptyGrid; centre.lod == 0 && !options.Unlit {
		m.light(n)
	}
	if options.SealDark && m.dark != emptyGrid {
		for z := range size {
			for i := at(0, z); i < at(size, z); i++ {
				m.solid[i] |= m.dark[i] & inner
			}
		}
	}

	var starts [Groups + 1]int32
	end := func(group int) { starts[group+1] = int32(len(m.quads)) }
	m.own, m.hide, m.plain = &m.solid, &m.solid, centre.masks[maskFoliage]
	if centre.lod > 0 {
		m.plain = all
	}
	buried := m.buried()
	for face := range Face(Sides) {
		if !buried {
			m.faces(face)
		}
		end(GroupFaces + int(face))
	}
	for face := range Face(Sides) {
		m.caps(face)
		end(GroupCaps + int(face))
	}
	plants := m.models(centre.masks[maskModel])
	starts[GroupPlants] = plants
	end(GroupPlants)
	m.clearFaces(n, maskWater)
	m.clearFaces(n, maskPane)
	end(GroupClear)
	if len(m.quads) == 0 {
		return nil
	}
	return &Mesh{slices.Clone(m.quads), starts}
}

// buried reports whether the cell and its border are solid throughout, as most underground are.
func (m *Mesher) buried() bool {
	return !slices.ContainsFunc(m.solid[:side*side], func(column uint64) bool { return column != 1<<side-1 })
}

func (m *Mesher) clearFaces(n *Neighbourhood, mask int) {
	if n[Centre].masks[mask] == none {
		return
	}
	from := m.water
	if mask != maskWater {
		from = m.clear.gatherIfAny(n, mask)
	}
	for i := range side * side {
		m.clear[i], m.cover[i] = from[i]&^m.solid[i], from[i]|m.solid[i]
	}
	m.own, m.hide, m.plain = &m.clear, &m.cover, all
	for face := range Face(Sides) {
		m.faces(face)
	}
}

func (m *Mesher) faces(face Face) {
	if face == Down || face == Up {
		m.levelFaces(face)
	} else {
		m.wallFaces(face)
	}
}

// block returns the block at a height in one of the cell's columns.
func (m *Mesher) block(column, y int) uint32 {
	column, y = column&(terrain.Columns-1), y&31
	if len(m.palette) > 1<<len(m.planes) {
		return uint32(m.cell.At(column%size, y, column/size))
	}
	p, bit := &m.planes, uint64(1)<<y
	return uint32(m.palette[(uint64(p[0][column])&bit|uint64(p[1][column])&bit<<1|uint64(p[2][column])&bit<<2|
		uint64(p[3][column])&bit<<3|uint64(p[4][column])&bit<<4)>>y])
}

// changes returns the heights at which a column's block differs from the one under it.
func (m *Mesher) changes(column int) (changes uint32) {
	planes := m.cell.Planes()
	for p := range planes {
		w := planes[p][column&(terrain.Columns-1)]
		changes |= w ^ w<<1
	}
	return changes
}

// models adds the slabs and then the plants, and returns where the plants start.
func (m *Mesher) models(where *terrain.Mask) int32 {
	plants := len(m.quads)
	if where == none {
		return int32(plants)
	}
	for column, found := range where {
		for ; found != 0; found &= found - 1 {
			x, y, z := column%size, bits.TrailingZeros32(found), column/size
			quad := Quad{Look: m.block(column, y) | uint32(m.water[at(x, z)]>>(y+1)&1)*Wet, Light: m.lightIn(at(x, z), y+1)}
			if terrain.Block(quad.Look).Shape() == terrain.ShapePlant {
				m.quads = append(m.quads, Quad{place(x, y, z, Diagonal), quad.Look, quad.Light, 0}, Quad{place(x, y, z, Antidiagonal), quad.Look, quad.Light, 0})
				continue
			}
			for face := range Face(Sides) {
				m.quads = append(m.quads, Quad{place(x, y, z, face), quad.Look | Half, quad.Light, 0})
				last := len(m.quads) - 1
				m.quads[plants], m.quads[last] = m.quads[last], m.quads[plants]
				plants++
			}
		}
	}
	return int32(plants)
}
