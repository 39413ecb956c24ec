package mesh

import "terrace.example/terrace/terrain"

// Block returns what the quad is a face of, or the coat of a model's piece.
func (q Quad) Block() terrain.Block { return terrain.Block(q.Look) }

// Face returns the way that the quad looks.
func (q Quad) Face() Face { return Face(q.Place >> faceShift) }

// Size returns its length along u and v: in blocks, or in sixteenths if it is a [Part].
func (q Quad) Size() (u, v int) {
	return int(q.Place>>widthShift&31) + 1, int(q.Place>>heightShift&31) + 1
}

// Cut appends the pieces of a quad of whole faces, none of which is longer than a span. They are lit as it is, because
// faces merge only along a way in which their light is even.
func (q Quad) Cut(pieces []Quad, span int) []Quad {
	x, y, z := q.origin()
	width, height := q.Size()
	axes := faceAxes[q.Face()/2]
	for v := 0; v < height; v += span {
		for u := 0; u < width; u += span {
			at, piece := [3]int{x, y, z}, q
			at[axes[0]] += u
			at[axes[1]] += v
			wider, taller := uint32(min(span, width-u)-1), uint32(min(span, height-v)-1)
			piece.Place = place(at[0], at[1], at[2], q.Face()) | wider<<widthShift | taller<<heightShift
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// origin returns its first block.
func (q Quad) origin() (x, y, z int) {
	return int(q.Place & 31), int(q.Place >> 5 & 31), int(q.Place >> 10 & 31)
}

// Occlusion returns how many of the three blocks around a corner shade it.
func (q Quad) Occlusion(corner int) uint32 { return q.Look >> (occlusionShift + 2*corner) & 3 }

// LightAt returns the levels of sky and lamp light at a corner.
func (q Quad) LightAt(corner int) (sky, lamp uint32) {
	return q.Light >> (4 * corner) & 15, q.Light >> (16 + 4*corner) & 15
}

// Sunless reports whether no sky light reaches any corner.
func (q Quad) Sunless() bool { return q.Light&daylight == 0 }

// Corners returns where the corners are in the cell, in sixteenths of a block. All four corners of a plant are at the
// middle of its block's floor.
func (q Quad) Corners() (corners [4][3]int) {
	x, y, z := q.origin()
	first, face := [3]int{x * sixteenths, y * sixteenths, z * sixteenths}, q.Face()
	if face >= Sides {
		foot := [3]int{first[0] + sixteenths/2, first[1], first[2] + sixteenths/2}
		return [4][3]int{foot, foot, foot, foot}
	}
	unit, inset := sixteenths, int(q.Inset>>insetShift)
	if q.Look&Part != 0 {
		first = [3]int{first[0] + inset&15, first[1] + inset>>4&15, first[2] + inset>>8}
		unit, inset = 1, 0
	}
	first[face/2] += int(face%2) * unit
	width, height := q.Size()
	for i := range corners {
		corners[i] = first
		corners[i][faceAxes[face/2][0]] += i & 1 * width * unit
		corners[i][faceAxes[face/2][1]] += i >> 1 * height * unit
		corners[i][1] -= inset >> (3 * i) & 7 * (sixteenths / terrain.FullLevel)
	}
	return corners
}
