package mesh

import (
	"cmp"
	"slices"

	"terrace.example/terrace/terrain"
)

// Mesher holds the memory that meshing needs. Its zero value is ready; it serves one goroutine.
type Mesher struct {
	quads []Quad
	// modelled has the quads of the models, until their groups come.
	modelled [finishes][]Quad

	cell   *terrain.Cell
	common [16]terrain.Block // the coats of the start of its palette
	rich   bool              // there is more in the palette than that
	// indices is the low four planes of each column, side by side, so that a block is one read.
	indices [terrain.Columns][2]uint64
	// changes is where a block differs from the one under it.
	changes terrain.Mask
	// exposed is the columns that have faces: for each plane across x or z, a bit for each along it.
	exposed [Sides][size]uint32

	// own is the blocks being meshed and hide what hides their faces. plain marks those that get
	// no occlusion: leaves, water, glass and coarse blocks merge better without it.
	own, hide *grid
	plain     *terrain.Mask
	// These describe the space in front of a face. Each is emptyGrid if there is none.
	water, shade, dark, mixed *grid

	// chosen is the blocks that one step is about: the falls, or the cool lamps.
	chosen field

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
	m.quads = m.quads[:0]
	m.cell = centre.cell
	m.interleave()
	m.solid.gather(n, maskOpaque)
	m.water = m.waters.gatherIfAny(n, maskWater)
	m.shade, m.dark, m.mixed = emptyGrid, emptyGrid, emptyGrid
	if centre.lod == 0 && !options.Unlit {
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
	m.expose()
	for face := range Face(Sides) {
		m.faces(face)
		end(GroupFaces + int(face))
	}
	for face := range Face(Sides) {
		m.caps(face)
		end(GroupCaps + int(face))
	}
	m.findModels(n)
	m.quads = append(m.quads, m.modelled[finishOpaque]...)
	m.liquid(n, maskLava, maskLavaFlow)
	end(GroupModels)
	m.facesBehindLeaves(n)
	end(GroupBehindLeaves)
	each(centre.masks[maskPlant], m.plant)
	end(GroupPlants)
	m.quads = append(m.quads, m.modelled[finishLace]...)
	end(GroupLace)
	m.liquid(n, maskWater, maskFlow)
	if n.has(maskFall) {
		n.whitenLips(m.quads[:starts[GroupCaps]])
		n.whitenLips(m.quads[starts[GroupClear]:])
		m.foam(n)
	}
	if centre.masks[maskPane] != none {
		m.skin(m.clear.gatherIfAny(n, maskPane), emptyGrid)
	}
	m.quads = append(m.quads, m.modelled[finishClear]...)
	end(GroupClear)
	if m.mixed != emptyGrid && n.has(maskCool) {
		m.cool(n)
	}
	if len(m.quads) == 0 {
		return nil
	}
	return &Mesh{slices.Clone(m.quads), starts, m.solid.core()}
}

// expose finds, in one pass, the columns that have faces looking each way.
func (m *Mesher) expose() {
	const top = 1 << (size - 1)
	e := &m.exposed
	for z := range size {
		own, hide := (*[size]uint64)(m.own[at(0, z):]), (*[3 * side]uint64)(m.hide[at(-1, z-1):])
		var west, east, down, up, n, s uint32
		// Water seldom fills a row, and in some rows there is nothing at all.
		first := slices.IndexFunc(own[:], func(column uint64) bool { return column&inner != 0 })
		for x := first; x >= 0 && x < size; x++ {
			// The sign of a difference says whether any bit is left, with no branch.
			o, h := own[x]&inner, hide[side+1+x]
			west = west>>1 | uint32(-(o&^hide[side+x])>>32)&top
			east = east>>1 | uint32(-(o&^hide[side+2+x])>>32)&top
			n = n>>1 | uint32(-(o&^hide[1+x])>>32)&top
			s = s>>1 | uint32(-(o&^hide[2*side+1+x])>>32)&top
			down = down>>1 | uint32(-(o&^(h<<1))>>32)&top
			up = up>>1 | uint32(-(o&^(h>>1))>>32)&top
		}
		e[West][z], e[East][z], e[Down][z], e[Up][z], e[North][z], e[South][z] = west, east, down, up, n, s
	}
	transpose(&m.exposed[West])
	transpose(&m.exposed[East])
}

// transpose swaps the rows and the bits of a square, by swapping ever smaller blocks.
func transpose(rows *[size]uint32) {
	for half, low := size/2, uint32(0xffff); half > 0; half, low = half/2, low^low<<(half/2) {
		for i := 0; i < size; i = (i + half + 1) &^ half {
			swap := (rows[i]>>half ^ rows[(i+half)%size]) & low
			rows[i] ^= swap << half
			rows[(i+half)%size] ^= swap
		}
	}
}

// liquid adds the surface of one liquid, given the masks of its full blocks and of the rest.
func (m *Mesher) liquid(n *Neighbourhood, full, shallow int) {
	if n[Centre].masks[full] != none {
		from := m.water
		if full != maskWater {
			from = m.clear.gatherIfAny(n, full)
		}
		m.skin(from, m.cover.gatherIfAny(n, shallow))
	}
	each(n[Centre].masks[shallow], func(x, y, z int) { m.flow(n, x, y, z) })
}

// skin adds the faces around a body of liquid or glass, but for those against a solid or a joined block.
func (m *Mesher) skin(from, joined *grid) {
	for i := range side * side {
		m.clear[i], m.cover[i] = from[i]&^m.solid[i], from[i]|joined[i]|m.solid[i]
	}
	m.own, m.hide, m.plain = &m.clear, &m.cover, all
	m.expose()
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

func (m *Mesher) interleave() {
	planes, low := m.cell.Planes(), [4]*terrain.Mask{none, none, none, none}
	for p := range min(len(planes), len(low)) {
		low[p] = &planes[p]
	}
	for i := range m.indices {
		a, b := uint64(low[0][i])|uint64(low[1][i])<<32, uint64(low[2][i])|uint64(low[3][i])<<32
		changes := (a^a<<1)&^(1<<32) | (b^b<<1)&^(1<<32)
		m.indices[i], m.changes[i] = [2]uint64{a, b}, uint32(changes|changes>>32)
	}
	for p := len(low); p < len(planes); p++ {
		for i, w := range &planes[p] {
			m.changes[i] |= w ^ w<<1
		}
	}
	for i := range min(len(m.common), len(m.cell.Palette())) {
		m.common[i] = coatOf(m.cell.Palette()[i])
	}
	m.rich = len(m.cell.Palette()) > len(m.common)
}

// coatOf returns the block that the six faces of one are drawn as. Those of a submerged plant are water's.
func coatOf(b terrain.Block) terrain.Block { return cmp.Or(b.Liquid(), b) }

// block returns the coat of the block at a height in one of the cell's columns.
func (m *Mesher) block(column, y int) uint32 {
	if m.rich {
		return m.rareBlock(column, y)
	}
	return m.commonBlock(column, y)
}

// commonBlock is block for a cell that is not rich. It is small enough to be inlined where faces are found.
func (m *Mesher) commonBlock(column, y int) uint32 {
	const lanes = 1<<32 | 1
	planes := &m.indices[column&(terrain.Columns-1)]
	index := planes[0]>>(y&31)&lanes | planes[1]>>(y&31)&lanes<<2
	return uint32(m.common[(index|index>>31)&15])
}

func (m *Mesher) rareBlock(column, y int) uint32 {
	return uint32(coatOf(m.cell.At(column%size, y, column/size)))
}
