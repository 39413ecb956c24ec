package mesh

import (
	"math/bits"

	"terrace.example/terrace/terrain"
)

// Boxes returns the boxes that are drawn for a block that is not a whole cube.
func Boxes(b terrain.Block) (boxes []terrain.Extent) {
	info := b.Info()
	if info.Model == nil {
		return info.Boxes
	}
	for _, piece := range info.Model {
		boxes = append(boxes, piece.Extent)
	}
	return boxes
}

// sixteenths is the edge of a block in an Extent.
const sixteenths = 16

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
	m.quads = append(m.quads,
		Quad{place(x, y, z, Diagonal), look, light, 0},
		Quad{place(x, y, z, Antidiagonal), look, light, 0})
}

// model adds the faces of a block's boxes. It leaves out those that touch a solid block, and those where a box goes on
// into another block of the same kind.
func (m *Mesher) model(n *Neighbourhood, x, y, z int) {
	look := m.lookAt(x, y, z)
	block := terrain.Block(look)
	cut := isCut(block)
	boxes := Boxes(block)
	for _, whole := range boxes {
		for face, normal := range Normals {
			box, seen := whole, true
			if cut {
				box, seen = uncovered(whole, Face(face), boxes)
			}
			if !seen {
				continue
			}
			axis, u, v := face/2, faceAxes[face/2][0], faceAxes[face/2][1]
			corner, front := box.Min, [3]int{x, y, z}
			if face%2 == 1 {
				corner[axis] = box.Max[axis] - 1
			}
			if int(corner[axis]) == face%2*(sixteenths-1) {
				front[axis] += normal[axis]
				if m.isSolid(front) || box.Max[axis]-box.Min[axis] == sixteenths && n.block(front) == block {
					continue
				}
			} else if next := beside(front, Face(face)); cut && !m.isSolid(next) && !n.block(next).StopsLight() {
				front = next // a face in the hollow is lit as a cube's would be, which blends it with those around
			}
			wider, taller := uint32(box.Max[u]-box.Min[u]-1), uint32(box.Max[v]-box.Min[v]-1)
			inset := uint32(corner[0]) | uint32(corner[1])<<4 | uint32(corner[2])<<8
			quad := Quad{
				Place: place(x, y, z, Face(face)) | wider<<widthShift | taller<<heightShift,
				Look:  look | Part, Inset: inset << insetShift,
			}
			switch i, bit := at(front[0], front[2]), front[1]+1; {
			case m.mixed[i]>>bit&1 != 0:
				us, vs := [2]uint8{box.Min[u], box.Max[u]}, [2]uint8{box.Min[v], box.Max[v]}
				quad.Light = within(m.smoothFor(i, bit, Face(face)), us, vs)
			case cut:
				quad.Light = m.lightIn(i, bit)
			default:
				quad.Light = m.lightIn(at(x, z), y+1)
			}
			m.quads = append(m.quads, quad)
		}
	}
}

// uncovered shortens a box to the end of a face that its block's other boxes leave bare, and reports whether there is
// any. The rest would reach the far side of stairs, and show there as a line of the wrong light.
func uncovered(box terrain.Extent, face Face, boxes []terrain.Extent) (terrain.Extent, bool) {
	axis, axes := face/2, faceAxes[face/2]
	for _, other := range boxes {
		touches := face%2 == 0 && other.Max[axis] == box.Min[axis] || face%2 == 1 && other.Min[axis] == box.Max[axis]
		for i, along := range axes {
			across := axes[1-i]
			if !touches || other.Min[across] > box.Min[across] || other.Max[across] < box.Max[across] {
				continue
			}
			if other.Min[along] <= box.Min[along] {
				box.Min[along] = max(box.Min[along], other.Max[along])
			} else if other.Max[along] >= box.Max[along] {
				box.Max[along] = min(box.Max[along], other.Min[along])
			}
			if box.Min[along] >= box.Max[along] {
				return box, false
			}
		}
	}
	return box, true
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
