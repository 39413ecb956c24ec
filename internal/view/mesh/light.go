package mesh

import (
	"cmp"
	"math/bits"
	"slices"

	"terrace.example/terrace/terrain"
)

// shadeDepth is how far down leaves shade the ground, in blocks.
const shadeDepth = 16

// light sorts the space in and around the cell into daylight, dark, and mixed, where faces take
// their light from the flood's levels. Most cells have no mixed space, and need no flood.
func (m *Mesher) light(n *Neighbourhood) {
	m.findShade(n)
	m.dark = m.darks.gatherIfAny(n, maskUnlit)
	if m.dark != emptyGrid && !m.dark.occupied() {
		m.dark = emptyGrid
	}
	f := &m.flood
	cuts := f.findCuts(n)
	leaks, lamps := (m.dark != emptyGrid || cuts) && n.leaks(), n.has(maskLamp)
	if !leaks && !lamps && !cuts {
		return
	}
	f.begin(n, cuts)
	if leaks {
		f.spreadSky(n)
	}
	if lamps {
		f.spreadLamps(n, nil)
	}
	// Space is mixed if a neighbour's light is in between, as its corners are shared. So is every cut block.
	m.mixed = &m.mixes
	for i := range side * side {
		reached := f.reachedIn(i)
		m.darks[i] = m.dark[i] &^ reached
		m.cover[i+side+1] = reached | reached<<1 | reached>>1
	}
	m.dark = &m.darks
	clear(m.cover[:side+1])
	clear(m.cover[side*side+side+1:])
	for i := range side * side {
		m.mixes[i] = m.cover[i+side+1] | m.cover.around(i+side+1) | f.cuts[i]
	}
}

// occupied reports whether the grid has any block.
func (g *grid) occupied() bool {
	return slices.ContainsFunc(g[:side*side], func(column uint64) bool { return column != 0 })
}

// findShade marks the space under leaves.
func (m *Mesher) findShade(n *Neighbourhood) {
	if !n.has(maskFoliage) {
		return
	}
	m.shade = &m.shades
	for dz, zs := range spans {
		for dx, xs := range spans {
			cells := n.column(maskFoliage, dx-1, dz-1)
			own, above := cmp.Or(cells[1], none), cmp.Or(cells[2], none)
			for z := zs[0]; z < zs[1]; z++ {
				to, from := at(xs[0]+(dx-1)*size, z+(dz-1)*size), z*size+xs[0]
				row := m.shades[to : to+xs[1]-xs[0]]
				o, a := own[from:][:len(row)], above[from:][:len(row)]
				for x := range row {
					leaves := uint64(o[x]) | uint64(a[x])<<size
					leaves |= leaves >> 1
					leaves |= leaves >> 2
					leaves |= leaves >> 4
					row[x] = leaves | leaves>>(shadeDepth/2)
				}
			}
		}
	}
}

// near gives, for an offset of −1, 0 and 1, the coordinates of that cell from which light can
// reach the centre's grid.
var near = [3]uint32{0xffff0000, 0xffffffff, 0x0000ffff}

// leaks reports whether daylight enters unlit space anywhere that matters to the centre.
func (n *Neighbourhood) leaks() bool {
	for i, s := range n {
		x, y, z := i%3, i/3%3, i/9
		if s == nil {
			continue
		}
		if s.leaks[0]&near[x] != 0 && s.leaks[1]&near[y] != 0 && s.leaks[2]&near[z] != 0 ||
			x < 2 && leaksAcross(s, n[i+1], size-1, size, near[y], near[z]) ||
			z < 2 && leaksAcross(s, n[i+9], terrain.Columns-size, 1, near[y], near[x]) {
			return true
		}
	}
	return false
}

// leaksAcross reports whether daylight crosses the border between two cells, either way. The border's columns start at
// last in a and at 0 in b, and are step apart.
func leaksAcross(a, b *Shape, last, step int, heights, places uint32) bool {
	if b == nil {
		return false
	}
	aUnlit, aSky, bUnlit, bSky := a.masks[maskUnlit], a.masks[maskSky], b.masks[maskUnlit], b.masks[maskSky]
	if (aUnlit == none || bSky == none) && (bUnlit == none || aSky == none) {
		return false
	}
	for ; places != 0; places &= places - 1 {
		i := bits.TrailingZeros32(places) * step
		if (aUnlit[last+i]&bSky[i]|bUnlit[i]&aSky[last+i])&heights != 0 {
			return true
		}
	}
	return false
}

// smooth returns the light at the corners of a face, given the block in front of it as a grid's
// column and bit. The face's u is a step of du columns; its v is dv columns and up bits.
func (m *Mesher) smooth(i, bit, du, dv, up int) (light uint32) {
	if m.flood.cuts[i]>>bit&1 != 0 {
		return m.flood.inHollow(i, bit)
	}
	own := m.flood.level(i, bit)
	sample := func(u, v int) (level uint32, solid bool) {
		column, y := (i+u*du+v*dv)&gridMask, bit+v*up
		if (m.solid[column]|m.flood.cuts[column])>>(y&63)&1 != 0 {
			return own, true
		}
		return m.flood.level(column, y), false
	}
	var alongU, alongV [2]uint32
	var solidU, solidV [2]bool
	for s := range 2 {
		alongU[s], solidU[s] = sample(2*s-1, 0)
		alongV[s], solidV[s] = sample(0, 2*s-1)
	}
	for corner := range 4 {
		u, v, between := corner&1, corner>>1, own
		if !solidU[u] || !solidV[v] {
			var solid bool
			between, solid = sample(2*u-1, 2*v-1)
			if solid && solidU[u] != solidV[v] { // along a wall, so that the next face agrees on this corner
				between = alongU[u] + alongV[v] - own
			}
		}
		light |= (own + alongU[u] + alongV[v] + between + 0x20002) >> 2 & 0xf000f << (4 * corner)
	}
	return light
}

// lightIn returns the light of one block that is not cut, for all four corners.
func (m *Mesher) lightIn(i, bit int) uint32 {
	switch {
	case m.mixed[i]>>bit&1 != 0:
		return m.flood.level(i, bit) * 0x1111
	case m.dark[i]>>bit&1 != 0:
		return 0
	}
	return uint32(shadows[511*(m.shade[i]>>bit&1)])
}
