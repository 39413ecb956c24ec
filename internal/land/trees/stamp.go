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
	shape := &s.shapes[lod][variant]
	shape.once.Do(func() {
		drawn := sketch{Luck: canvas.Luck(variant).For(s.name)}
		s.form(&drawn)
		shape.stamp = drawn.stamp(lod)
	})
	return &shape.stamp
}

// leastFilled is how many fine blocks of each layer make a coarse one, at each level. A thin trunk shows at level 1,
// and only a giant's at level 2.
var leastFilled = [MaxLOD + 1][layers]uint8{{1, 1, 1}, {2, 3, 255}, {14, 6, 255}}

// stamp returns the sketch at a level.
func (s *sketch) stamp(lod uint8) stamp {
	st := stamp{bottom: -roots >> lod}
	reach := int32(Reach >> lod)
	for z := -reach; z <= reach; z++ {
		for x := -reach; x <= reach; x++ {
			var column [layers]uint64
			for l := range layers {
				column[l] = s.coarseColumn(l, x, z, lod)
			}
			// A coarse block that holds a branch among leaves looks like leaves.
			if lod > 0 {
				column[wood] &^= column[leaves]
			}
			// Where the trunk is too thin to show, the crown stands on the ground.
			if lod == MaxLOD && x == 0 && z == 0 && column[wood] == 0 && column[leaves] != 0 {
				column[leaves] |= column[leaves] - 1
			}
			st.add(x, z, column)
		}
	}
	return st
}

// coarseColumn returns one layer of a column of a level's blocks.
func (s *sketch) coarseColumn(l layer, x, z int32, lod uint8) (heights uint64) {
	if lod == 0 {
		return s.columns[l][(z+Reach)*edge+x+Reach]
	}
	// The trunk is in the middle of a coarse column, and a thick one is wholly inside it.
	size := int32(1) << lod
	west, north := x*size-size/2+1+Reach, z*size-size/2+1+Reach
	var filled [32]uint8
	for fineZ := max(north, 0); fineZ < min(north+size, edge); fineZ++ {
		for fineX := max(west, 0); fineX < min(west+size, edge); fineX++ {
			for column := s.columns[l][fineZ*edge+fineX]; column != 0; column &= column - 1 {
				y := lowest(column) >> lod
				filled[y]++
				if filled[y] == leastFilled[lod][l] {
					heights |= 1 << y
				}
			}
		}
	}
	return heights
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
