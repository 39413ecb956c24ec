package areas

import (
	"iter"
	"slices"

	"terrace.example/terrace/terrain"
)

const (
	// squareShift makes the grid's squares 256 m wide, so that most claims are in one.
	squareShift = 8
	// maxSquares is the most squares that one area is listed in, or that one search looks at.
	maxSquares = 64
)

type square struct{ x, z int32 }

// grid finds the areas near a place, so that an edit costs the same among thousands of claims as among ten.
type grid struct {
	squares map[square][]*Area
	// large is the areas that cover too many squares to be listed in each.
	large []*Area
}

func squareOf(at terrain.BlockPos) square { return square{at.X >> squareShift, at.Z >> squareShift} }

func isLarge(box terrain.Box) bool {
	low, high := squareOf(box.Min), squareOf(box.Max)
	return int64(high.x-low.x+1)*int64(high.z-low.z+1) > maxSquares
}

func squaresOf(box terrain.Box) iter.Seq[square] {
	low, high := squareOf(box.Min), squareOf(box.Max)
	return func(yield func(square) bool) {
		for x := low.x; x <= high.x; x++ {
			for z := low.z; z <= high.z; z++ {
				if !yield(square{x, z}) {
					return
				}
			}
		}
	}
}

func (g *grid) add(a *Area) {
	if isLarge(a.Box) {
		g.large = append(g.large, a)
		return
	}
	if g.squares == nil {
		g.squares = map[square][]*Area{}
	}
	for at := range squaresOf(a.Box) {
		g.squares[at] = append(g.squares[at], a)
	}
}

func (g *grid) remove(a *Area) {
	isIt := func(other *Area) bool { return other == a }
	if isLarge(a.Box) {
		g.large = slices.DeleteFunc(g.large, isIt)
		return
	}
	for at := range squaresOf(a.Box) {
		g.squares[at] = slices.DeleteFunc(g.squares[at], isIt)
		if len(g.squares[at]) == 0 {
			delete(g.squares, at)
		}
	}
}

// appendTouching appends the areas that touch a box that is not large. One may come more than once.
func (g *grid) appendTouching(found []*Area, box terrain.Box) []*Area {
	found = appendTouching(found, g.large, box)
	for at := range squaresOf(box) {
		found = appendTouching(found, g.squares[at], box)
	}
	return found
}

func appendTouching(found, among []*Area, box terrain.Box) []*Area {
	for _, a := range among {
		if _, touches := Overlap(a.Box, box); touches {
			found = append(found, a)
		}
	}
	return found
}
