package features

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/terrain"
)

// squaresAlong is the most squares of a structure's grid that may lie along a column of a level that shows it. Each
// needs the ground read at level 0.
const squaresAlong = 4

// lastLevel returns the coarsest that may show a structure: the last whose blocks are no larger than it is.
func (s *Structure) lastLevel() (lod terrain.LOD) {
	size := s.Model.Size
	for s.Setting != Buried && 2<<lod <= max(size.X, size.Y, size.Z) {
		if (lod + 1).CellMetres() > squaresAlong*int64(s.Spacing) {
			break
		}
		lod++
	}
	return lod
}

// coarse returns the model at a level, by the rule for what players build: a block is solid where those in it cover a
// quarter of it, seen along some axis.
// Shows says which kinds are drawn from afar.
func (m *Model) coarse(lod terrain.LOD, shows []bool) *Model {
	edge := int32(1) << lod
	size := Size{(m.Size.X + edge - 1) >> lod, (m.Size.Y + edge - 1) >> lod, (m.Size.Z + edge - 1) >> lod}
	coarse := &Model{Size: size, Kinds: m.Kinds, Blocks: make([]byte, size.X*size.Y*size.Z)}
	for i := range int32(len(coarse.Blocks)) {
		corner := terrain.BlockPos{X: i / size.Y % size.X << lod, Y: i % size.Y << lod, Z: i / size.Y / size.X << lod}
		coarse.Blocks[i] = m.judge(corner, edge, shows)
	}
	return coarse
}

// judge returns the commonest block of a cube, or zero if too little of the cube is covered.
func (m *Model) judge(corner terrain.BlockPos, edge int32, shows []bool) byte {
	var views [3][MaxEdge]uint64
	var votes [MaxKinds + 1]int
	for z := range min(edge, m.Size.Z-corner.Z) {
		for x := range min(edge, m.Size.X-corner.X) {
			line := m.line(corner.X+x, corner.Z+z, 0)[corner.Y:]
			for y, number := range line[:min(int(edge), len(line))] {
				if number != 0 && shows[number-1] {
					views[0][z] |= 1 << y
					views[1][z] |= 1 << x
					views[2][x] |= 1 << y
					votes[number]++
				}
			}
		}
	}
	for _, view := range views {
		covered := 0
		for _, row := range view[:edge] {
			covered += bits.OnesCount64(row)
		}
		if 4*covered >= int(edge*edge) {
			return byte(slices.Index(votes[:], slices.Max(votes[:])))
		}
	}
	return 0
}
