package mesh

import "math/bits"

// caps adds the faces on one side of the cell that the neighbour there hides. Little of them is
// ever seen, so each run is one quad in the colour of its last block, in full daylight.
func (m *Mesher) caps(face Face) {
	edge := int(face) % 2 * (size - 1)
	m.nextRow()
	if face == Down || face == Up {
		m.levelCaps(face, edge)
		return
	}
	for u := range size {
		x, z := u, edge
		if face <= East {
			x, z = edge, u
		}
		row := m.nextRow()
		hidden := m.solid[at(x, z)] & m.solid[at(x+Normals[face][0], z+Normals[face][2])] & inner >> 1
		for y, length := range runs(hidden) {
			taller := uint32(length - 1)
			where := place(x, y, z, face) | taller<<heightShift
			m.add(&m.open[y], m.capLook(z*size+x, y+length-1), true, row+taller, where, 1<<widthShift)
		}
	}
}

func (m *Mesher) levelCaps(face Face, y int) {
	pair := uint64(3) << (int(face-Down) * size) // the block and its neighbour
	for z := range size {
		hidden := uint64(0)
		for x, column := range (*[size]uint64)(m.solid[at(0, z):]) {
			if column&pair == pair {
				hidden |= 1 << x
			}
		}
		strips := m.strips[:0]
		for x, length := range runs(hidden) {
			strips = append(strips, strip{m.capLook(z*size+x, y), uint8(x), uint8(y), uint8(x + length)})
		}
		m.addStrips(strips, z, face)
	}
}

func (m *Mesher) capLook(column, y int) look { return look(m.block(column, y)) | Cap | daylight<<32 }

// runs yields the start and the length of each run of set bits.
func runs(set uint64) func(yield func(start, length int) bool) {
	return func(yield func(start, length int) bool) {
		for ; set != 0; set &= set + set&-set {
			start := bits.TrailingZeros64(set)
			if !yield(start, bits.TrailingZeros64(^(set >> start))) {
				return
			}
		}
	}
}
