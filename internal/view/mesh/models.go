package mesh

import (
	"math/bits"

	"terrace.example/terrace/terrain"
)

// each calls add for every block of a mask.
func each(where *terrain.Mask, add func(x, y, z int)) {
	if where == none {
		return
	}
	for column, found := range where {
		for ; found != 0; found &= found - 1 {
			add(column%size, bits.TrailingZeros32(found), column/size)
		}
	}
}

// lookIn returns the look of a block that takes its light from its own space.
func (m *Mesher) lookIn(x, y, z int) (look, light uint32) {
	return m.lookAt(x, y, z), m.lightIn(at(x, z), y+1)
}

func (m *Mesher) lookAt(x, y, z int) uint32 {
	return m.block(z*size+x, y) | uint32(m.water[at(x, z)]>>(y+1)&1)*Wet
}

func (m *Mesher) plant(x, y, z int) {
	look, light := m.lookIn(x, y, z)
	look = look&Wet | uint32(m.cell.At(x, y, z)) // and not its coat, which may be water
	m.quads = append(m.quads,
		Quad{place(x, y, z, Diagonal), look, light, 0},
		Quad{place(x, y, z, Antidiagonal), look, light, 0})
}

// maxModelQuads is the most quads that a cell's models may have. That is one for every face between or around its
// blocks, which is about what cubes have at worst.
const maxModelQuads = 3 * size * size * (size + 1)

// detail is how much of each model is drawn.
type detail uint8

const (
	detailPieces detail = iota
	detailBoxes         // the one box around it
	detailShell         // those of that box's faces that do not look at another model
)

// findModels lists the quads of the cell's models by finish, in as much detail as fits maxModelQuads.
func (m *Mesher) findModels(n *Neighbourhood) {
	for d := range detailShell + 1 {
		for f := range m.modelled {
			m.modelled[f] = m.modelled[f][:0]
		}
		fits := true
		each(n[Centre].masks[maskModel], func(x, y, z int) {
			if fits {
				m.model(n, [3]int{x, y, z}, d)
				count := len(m.modelled[finishOpaque]) + len(m.modelled[finishLace]) + len(m.modelled[finishClear])
				fits = count <= maxModelQuads
			}
		})
		if fits {
			return
		}
	}
}

// model lists the facets of a block, but for those that the blocks around it hide.
func (m *Mesher) model(n *Neighbourhood, p [3]int, d detail) {
	if m.isSolid(p) { // it is sealed in the dark
		return
	}
	look := m.lookAt(p[0], p[1], p[2])
	block := terrain.Block(look)
	own, cut := modelOf(block), isCut(block)
	surface, quads := &own.pieces, &m.modelled[own.finish]
	if d > detailPieces {
		surface = &own.box
	}
	for face := range Face(Sides) {
		next := beside(p, face)
		neighbour, walled := n.block(next), m.isSolid(next)
		if d == detailShell && isModel(neighbour) {
			continue
		}
		// The light is found once for the facets inside the block, and once for those on its rim.
		var lights [2]uint32
		var found [2]bool
		for i := range surface[face] {
			f, where := &surface[face][i], 0
			if f.onRim(face) {
				where = 1
				if walled || own.isHiddenBy(neighbour, f, face) {
					continue
				}
			}
			if !found[where] {
				// A face in a hollow is lit as a cube's would be, which blends it with those around.
				outside := where == 1 || cut && !walled && !neighbour.StopsLight()
				lights[where], found[where] = m.modelLight(p, face, outside, cut), true
			}
			*quads = append(*quads, m.facetQuad(f, p, face, look&Wet, lights[where]))
		}
	}
}

// isHiddenBy reports whether a facet on the rim of a model lies against a neighbour that is opaque there, or alike.
func (m *model) isHiddenBy(neighbour terrain.Block, f *Facet, face Face) bool {
	if !isModel(neighbour) && neighbour.Shape() != terrain.ShapePane {
		return false
	}
	other := modelOf(neighbour)
	return (other.finish == finishOpaque || other.finish == m.finish) && other.sides[face^1].holds(f.Box, face)
}

// modelLight returns the light at the corners of a whole face of a block: in the space outside it, or else in its own.
func (m *Mesher) modelLight(p [3]int, face Face, outside, cut bool) uint32 {
	front := p
	if outside {
		front = beside(p, face)
	}
	switch i, bit := at(front[0], front[2]), front[1]+1; {
	case m.mixed[i]>>bit&1 != 0:
		return m.smoothFor(i, bit, face)
	case cut:
		return m.lightIn(i, bit)
	}
	return m.lightIn(at(p[0], p[2]), p[1]+1)
}

// facetQuad returns a facet of the block at a place, given the light of a whole face there.
func (m *Mesher) facetQuad(f *Facet, p [3]int, face Face, flags, light uint32) Quad {
	u, v := faceAxes[face/2][0], faceAxes[face/2][1]
	us, vs := [2]uint8{f.Box.Min[u], f.Box.Max[u]}, [2]uint8{f.Box.Min[v], f.Box.Max[v]}
	wider, taller := uint32(us[1]-us[0]-1), uint32(vs[1]-vs[0]-1)
	if face == Up && wider&taller == sixteenths-1 && !f.onRim(face) { // a floor, which darkens toward its walls
		flags |= uint32(occlusions[0][m.solid.level(at(p[0], p[2]), p[1]+1)&511]) << occlusionShift
	}
	corner := f.Box.Min
	corner[face/2] = uint8(depthOf(f.Box, face))
	return Quad{
		Place: place(p[0], p[1], p[2], face) | wider<<widthShift | taller<<heightShift,
		Look:  uint32(f.Coat) | flags | Part,
		Light: within(light, us, vs),
		Inset: (uint32(corner[0]) | uint32(corner[1])<<4 | uint32(corner[2])<<8) << insetShift,
	}
}

func (m *Mesher) isSolid(p [3]int) bool { return m.solid[at(p[0], p[2])]>>(p[1]+1)&1 != 0 }

// smoothFor is smooth for any face.
func (m *Mesher) smoothFor(i, bit int, face Face) uint32 {
	switch face {
	case West, East:
		return m.smooth(i, bit, side, 0, 1)
	case Down, Up:
		return m.smooth(i, bit, 1, side, 0)
	default:
		return m.smooth(i, bit, 1, 0, 1)
	}
}

// within returns the light at the corners of a part of a face, given that of the whole.
func within(whole uint32, us, vs [2]uint8) (part uint32) {
	const all = sixteenths * sixteenths
	if whole == whole&0xf000f*0x1111 {
		return whole
	}
	for corner := range 4 {
		u, v := uint32(us[corner&1]), uint32(vs[corner>>1])
		sum := uint32(all / 2 * 0x10001) // sky and lamp light are blended side by side
		weights := [4]uint32{(sixteenths - u) * (sixteenths - v), u * (sixteenths - v), (sixteenths - u) * v, u * v}
		for from, weight := range weights {
			sum += whole >> (4 * from) & 0xf000f * weight
		}
		part |= sum / all & 0xf000f << (4 * corner)
	}
	return part
}
