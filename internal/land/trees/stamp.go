package trees

import (
	"math/bits"

	"terrace.example/terrace/internal/land/canvas"
)

// MaxLOD is the coarsest level that has single trees.
const MaxLOD = 2

// stamp is one shape at one level. Its measures are in that level's blocks, from the foot of the trunk.
type stamp struct {
	layers [layers][]column
	// bottom is the height of bit 0, and top that of the first block above the tree.
	bottom, top int32
	reach       int32
}

type column struct {
	bits uint64
	x, z int32
}

func lowest(column uint64) int32 { return int32(bits.TrailingZeros64(column)) }

func (s *Species) stamp(variant int, lod uint8) *stamp {
	shape := &s.shapes[variant]
	shape.once.Do(func() {
		drawn := sketch{Luck: canvas.Luck(variant).For(s.name)}
		s.form(&drawn)
		for lod := range shape.stamps {
			shape.stamps[lod] = drawn.stamp(uint8(lod))
		}
	})
	return &shape.stamps[lod]
}

// leastFilled is how many fine blocks of each layer make a coarse one, at each level. A thin trunk shows at level 1,
// and only a giant's at level 2.
var leastFilled = [MaxLOD + 1][layers]uint8{{1, 1, 1}, {2, 3, 255}, {14, 6, 255}}

// stamp returns the sketch at a level.
func (s *sketch) stamp(lod uint8) stamp {
	filled := s.countFilled(lod)
	st := stamp{bottom: -roots >> lod}
	for i := range edge * edge {
		var column [layers]uint64
		for l := range layers {
			for y, count := range filled[l][i][:64>>lod] {
				if count >= leastFilled[lod][l] {
					column[l] |= 1 << y
				}
			}
		}
		// A coarse block that holds a branch among leaves looks like leaves.
		if lod > 0 {
			column[wood] &^= column[leaves]
		}
		// Where the trunk is too thin to show, the crown stands on the ground.
		if lod == MaxLOD && i == Reach*edge+Reach && column[wood] == 0 && column[leaves] != 0 {
			column[leaves] |= column[leaves] - 1
		}
		st.add(int32(i%edge-Reach), int32(i/edge-Reach), column)
	}
	return st
}

// countFilled returns how many of the sketch's blocks are in each of a level's.
func (s *sketch) countFilled(lod uint8) (filled [layers][edge * edge][64]uint8) {
	// The trunk is in the middle of a coarse column, and a thick one is wholly inside it.
	coarse := func(fine int) int { return (fine-Reach+max(1<<lod/2-1, 0))>>lod + Reach }
	for l := range layers {
		for i, column := range s.columns[l] {
			for ; column != 0; column &= column - 1 {
				filled[l][coarse(i/edge)*edge+coarse(i%edge)][lowest(column)>>lod]++
			}
		}
	}
	return filled
}

func (st *stamp) add(x, z int32, layered [layers]uint64) {
	var taken uint64
	for l, heights := range layered {
		heights &^= taken
		if heights == 0 {
			continue
		}
		taken |= heights
		st.layers[l] = append(st.layers[l], column{heights, x, z})
		st.top = max(st.top, st.bottom+int32(bits.Len64(heights)))
		st.reach = max(st.reach, x, -x, z, -z)
	}
}
