package mesh

// CoreEdge is the width of a square of a [Core], in blocks.
const CoreEdge = 4

// CoreSquares is how many squares lie along a cell's edge.
const CoreSquares = size / CoreEdge

// Core is some of a cell that nothing is seen through at low quality: a box in each square of columns, by z and x.
type Core [CoreSquares][CoreSquares]Heights

// Heights is the blocks from one height in a cell to just under another. It is empty if they are equal.
type Heights struct{ From, To uint8 }

// core returns the tallest solid box in each square.
func (g *grid) core() (c Core) {
	for z := range CoreSquares {
		for x := range CoreSquares {
			solid := uint64(inner)
			for row := range CoreEdge {
				for _, column := range g[at(x*CoreEdge, z*CoreEdge+row):][:CoreEdge] {
					solid &= column
				}
			}
			c[z][x] = longestRun(solid >> 1)
		}
	}
	return c
}

func longestRun(set uint64) (longest Heights) {
	for start, length := range runs(set) {
		if length >= int(longest.To-longest.From) {
			longest = Heights{uint8(start), uint8(start + length)}
		}
	}
	return longest
}
