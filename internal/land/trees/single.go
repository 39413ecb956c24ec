package trees

import (
	"iter"

	"terrace.example/terrace/internal/land/canvas"
)

// Blocks yields the wood and then the leaves of one tree, at places counted from the foot of its trunk. Its roots are
// below that. The low byte of the luck chooses its shape, as it does for [Species.Plant].
func (s *Species) Blocks(luck canvas.Luck) iter.Seq2[canvas.BlockPos, canvas.Block] {
	t := s.Plant(0, 0, 0, 0, luck)
	return func(yield func(canvas.BlockPos, canvas.Block) bool) {
		for _, l := range [...]layer{wood, leaves} {
			for _, c := range t.stamp.layers[l] {
				x := int32(t.turn[0][0])*c.x + int32(t.turn[0][1])*c.z
				z := int32(t.turn[1][0])*c.x + int32(t.turn[1][1])*c.z
				for heights := c.bits; heights != 0; heights &= heights - 1 {
					if !yield(canvas.BlockPos{X: x, Y: t.stamp.bottom + lowest(heights), Z: z}, t.blocks[l]) {
						return
					}
				}
			}
		}
	}
}
