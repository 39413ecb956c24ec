package mesh

import "math/bits"

// look is a quad's Look, with its Light above it: all that two faces must share to merge.
type look uint64

// evenAlongU reports whether a quad may be widened: its corners are alike on both sides.
func (l look) evenAlongU() bool {
	return (l^l>>2)&(0x33<<occlusionShift)|(l^l>>4)&(0x0f0f0f0f<<32) == 0
}

func (l look) evenAlongV() bool {
	return (l^l>>4)&(0x0f<<occlusionShift)|(l^l>>8)&(0x00ff00ff<<32) == 0
}

// opening is a quad that the next row may extend, if it comes with the same look and key.
type opening struct {
	look look
	key  uint32 // the row that may extend it, and the quad's size across that row
	quad uint32
}

// nextRow returns the key for a new row, which no opening has yet. A quad's size across the row is added to it.
func (m *Mesher) nextRow() uint32 {
	m.stamp += size
	return m.stamp
}

// add emits a quad, or grows the one that is open at this place by a row. The sizes are less one.
func (m *Mesher) add(o *opening, l look, even bool, key, place, growth uint32) {
	if o.key == key && o.look == l && even {
		m.quads[o.quad].Place += growth
	} else {
		o.look, o.quad = l, uint32(len(m.quads))
		m.quads = append(m.quads, Quad{Place: place, Look: uint32(l), Light: uint32(l >> 32)})
	}
	o.key = key + size
}

// Both tables are indexed by the 3×3 blocks in front of a face, a bit for each. occlusions gives the corners'
// occlusion from those that are solid: [0] with u fastest, and [1] with v fastest. shadows gives the corners' sky light
// from those that have leaves overhead.
var occlusions, shadows = func() (occlusions [2][512]uint8, shadows [512]uint16) {
	for around := range 512 {
		for corner := range 4 {
			du, dv := corner&1*2-1, corner&2-1
			for order, step := range [2][2]int{{1, 3}, {3, 1}} {
				a, b := around>>(4+du*step[0])&1, around>>(4+dv*step[1])&1
				between := around >> (4 + du*step[0] + dv*step[1]) & 1
				occlusions[order][around] |= uint8(a+b+(between|a&b)) << (2 * corner)
				if order == 0 {
					shadows[around] |= uint16(15-a-b-between-around>>4&1) << (4 * corner)
				}
			}
		}
	}
	return occlusions, shadows
}()

// wallFaces adds the faces that look along x or z: runs up each column, widened across columns.
func (m *Mesher) wallFaces(face Face) {
	front, along, columnAlong, columnAcross := Normals[face][0]+Normals[face][2]*side, 1, 1, size
	across := side
	if face <= East {
		along, across, columnAlong, columnAcross = side, 1, size, 1
	}
	own, hide, solid := m.own, m.hide, &m.solid
	for plane := range size {
		first, row := at(0, 0)+plane*across, m.nextRow()
		m.stamp += size * size
		for exposed := m.exposed[face][plane]; exposed != 0; exposed &= exposed - 1 {
			u := bits.TrailingZeros32(exposed)
			i, column := first+u*along, plane*columnAcross+u*columnAlong
			f := (i + front) & gridMask
			found := own[i&gridMask] &^ hide[f] & inner
			left, middle, right := solid[(f-along)&gridMask], solid[f], solid[(f+along)&gridMask]
			occluded, wet, dark, mixed := ^(uint64(m.plain[column&1023]) << 1), m.water[f], m.dark[f], m.mixed[f]
			// A face joins the one under it if nothing that decides its look differs.
			joins := found & (found << 1)
			if joins != 0 {
				varies := left ^ left<<1 | (middle ^ middle<<1) | (right ^ right<<1)
				joins &^= (varies|varies<<1|varies>>1)&occluded | uint64(m.changes[column&1023])<<1 |
					(wet ^ wet<<1) | (dark ^ dark<<1) | mixed | mixed<<1
			}
			base, key := place(column%size, 0, column/size, face), row+uint32(u)*size
			for starts := found &^ joins; starts != 0; starts &= starts - 1 {
				bit := bits.TrailingZeros64(starts)
				y := (bit - 1) & 31
				taller := uint32(bits.TrailingZeros64(^(joins >> (y + 2))))
				around := (left>>y&7 | middle>>y&7<<3 | right>>y&7<<6) & -(occluded >> (y + 1) & 1)
				block := m.commonBlock(column, y)
				if m.rich {
					block = m.rareBlock(column, y)
				}
				l := look(block) | look(occlusions[1][around&511])<<occlusionShift | look(wet>>(y+1)&1)*Wet
				if mixed>>(y+1)&1 != 0 {
					l |= look(m.smooth(f, bit, along, 0, 1)) << 32
				} else {
					l |= look(dark>>(y+1)&1-1) & daylight << 32
				}
				m.add(&m.open[y], l, l.evenAlongU(), key+taller, base|uint32(y)<<5|taller<<heightShift, 1<<widthShift)
			}
		}
	}
}

// strip is a run of level faces along x.
type strip struct {
	look      look
	x, y, end uint8
}

// levelFaces adds the faces that look up or down: strips along each row, deepened across rows.
func (m *Mesher) levelFaces(face Face) {
	// Bit y of a column shifted down by this is the block in front of the face at y.
	front := uint(1 + Normals[face][1])
	shade := m.shade
	if face == Down {
		shade = emptyGrid
	}
	own, hide := m.own, m.hide
	m.nextRow()
	for z := range size {
		first, exposed := at(0, z), m.exposed[face][z]
		var latest [size]uint16 // the last strip at each height, plus one
		count := 0
		for ; exposed != 0; exposed &= exposed - 1 {
			x := bits.TrailingZeros32(exposed)
			i, column := (first+x)&gridMask, (z*size+x)&1023
			found := uint32(own[i] >> 1 &^ (hide[i] >> (front & 63)))
			wet, mixed := uint32(m.water[i]>>(front&63)), uint32(m.mixed[i]>>(front&63))
			sunlit := found &^ mixed &^ uint32(m.dark[i]>>(front&63))
			// Most faces have nothing beside or over them, and so skip the closer look.
			occluded, shaded := found&^m.plain[column], uint32(0)
			if shade != emptyGrid && occluded&sunlit != 0 {
				shaded = occluded & sunlit & uint32((shade[i]|shade.around(i))>>(front&63))
			}
			if occluded != 0 {
				occluded &= uint32(m.solid.around(i) >> (front & 63))
			}
			for ; found != 0; found &= found - 1 {
				y := bits.TrailingZeros32(found) & 31
				bit := (y + int(front)) & 63
				block := m.commonBlock(column, y)
				if m.rich {
					block = m.rareBlock(column, y)
				}
				l := look(block) | look(wet>>y&1)*Wet
				if occluded>>y&1 != 0 {
					l |= look(occlusions[0][m.solid.level(i, bit)&511]) << occlusionShift
				}
				switch {
				case mixed>>y&1 != 0:
					l |= look(m.smooth(i, bit, 1, side, 0)) << 32
				case shaded>>y&1 != 0:
					l |= look(shadows[shade.level(i, bit)&511]) << 32
				default:
					l |= look(sunlit>>y&1) * daylight << 32
				}
				s := &m.strips[(latest[y&31]-1)&1023]
				if latest[y&31] != 0 && s.look == l && int(s.end) == x && l.evenAlongU() {
					s.end++
					continue
				}
				m.strips[count&1023] = strip{l, uint8(x), uint8(y), uint8(x + 1)}
				count++
				latest[y&31] = uint16(count)
			}
		}
		m.addStrips(m.strips[:count], z, face)
	}
}

func (m *Mesher) addStrips(strips []strip, z int, face Face) {
	row := m.nextRow()
	for _, s := range strips {
		wider := uint32(s.end - s.x - 1)
		m.add(&m.open[(int(s.y)*size+int(s.x))&1023], s.look, s.look.evenAlongV(), row+wider,
			place(int(s.x), int(s.y), z, face)|wider<<widthShift, 1<<heightShift)
	}
}
