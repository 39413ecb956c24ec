package terrain

import "iter"

// Tree yields the blocks of a tree like those in the hills, trunk first, given where the trunk starts
// and a random number that picks its kind and height.
func Tree(foot BlockPos, luck uint64) iter.Seq2[BlockPos, Block] {
	kind := &species[luck%(maple+1)]
	height := kind.trunk + int32(luck>>8%uint64(kind.vary))
	return func(yield func(BlockPos, Block) bool) {
		for y := range height {
			if !yield(foot.Offset(0, y, 0), kind.log) {
				return
			}
		}
		const edge = 2*crownReach + 1
		for i := range int32(edge * edge) {
			x, z := i%edge-crownReach, i/edge-crownReach
			d := int(x*x + z*z)
			if d >= len(kind.crown) {
				continue
			}
			for y := height + int32(kind.crown[d][0]); y < height+int32(kind.crown[d][1]); y++ {
				if (d > 0 || y >= height) && !yield(foot.Offset(x, y, z), kind.leaves) {
					return
				}
			}
		}
	}
}
