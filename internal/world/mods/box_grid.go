package mods

import (
	"fmt"
	"iter"
	"slices"

	"terrace.example/terrace/terrain"
)

// The limits of one mod's boxes. So a look at a place tests at most maxPerSquare+maxWideBoxes of them.
const (
	maxBoxes     = 8192
	maxPerSquare = 64
	// A box over more than maxSquares squares is wide, and is listed in none.
	maxSquares, maxWideBoxes = 256, 16
	maxListings              = 1 << 17
)

// square is a column of cells.
type square struct{ x, z int32 }

func squareOf(at terrain.BlockPos) square {
	cell := at.Cell(0)
	return square{cell.X, cell.Z}
}

// boxGrid finds the boxes at a place. Each of its lists is in order of number.
type boxGrid struct {
	squares  map[square][]*watchedBox
	wide     []*watchedBox
	listings int
}

// listings returns how many squares a box is listed in, which is none for a wide one.
func listings(box terrain.Box) int {
	low, high := squareOf(box.Min), squareOf(box.Max)
	if n := int64(high.x-low.x+1) * int64(high.z-low.z+1); n <= maxSquares {
		return int(n)
	}
	return 0
}

// squaresOf yields those that a box is listed in.
func squaresOf(box terrain.Box) iter.Seq[square] {
	low, high := squareOf(box.Min), squareOf(box.Max)
	wide := high.x - low.x + 1
	return func(yield func(square) bool) {
		for i := range int32(listings(box)) {
			if !yield(square{low.x + i%wide, low.z + i/wide}) {
				return
			}
		}
	}
}

// checkRoom returns why a box cannot be added, or nil.
func (g *boxGrid) checkRoom(box terrain.Box) error {
	switch n := listings(box); {
	case n == 0 && len(g.wide) >= maxWideBoxes:
		return fmt.Errorf("at most %d of a mod's boxes may cover over %d squares of 32 m", maxWideBoxes, maxSquares)
	case g.listings+n > maxListings:
		return fmt.Errorf("a mod's boxes may cover at most %d squares of 32 m in all; remove some", maxListings)
	}
	for at := range squaresOf(box) {
		if len(g.squares[at]) >= maxPerSquare {
			return fmt.Errorf("a mod may have at most %d boxes over one square of 32 m; remove some", maxPerSquare)
		}
	}
	return nil
}

func withBox(list []*watchedBox, b *watchedBox) []*watchedBox {
	i, _ := slices.BinarySearchFunc(list, b.number, byNumber)
	return slices.Insert(list, i, b)
}

func withoutBox(list []*watchedBox, b *watchedBox) []*watchedBox {
	return slices.DeleteFunc(list, func(other *watchedBox) bool { return other == b })
}

func (g *boxGrid) add(b *watchedBox) {
	if g.squares == nil {
		g.squares = map[square][]*watchedBox{}
	}
	if listings(b.Box) == 0 {
		g.wide = withBox(g.wide, b)
	}
	for at := range squaresOf(b.Box) {
		g.squares[at] = withBox(g.squares[at], b)
		g.listings++
	}
}

func (g *boxGrid) remove(b *watchedBox) {
	g.wide = withoutBox(g.wide, b)
	for at := range squaresOf(b.Box) {
		g.squares[at] = withoutBox(g.squares[at], b)
		g.listings--
		if len(g.squares[at]) == 0 {
			delete(g.squares, at)
		}
	}
}

// appendHolding appends the boxes that hold a place, in order of number.
func (g *boxGrid) appendHolding(found []*watchedBox, at terrain.BlockPos) []*watchedBox {
	for _, b := range g.squares[squareOf(at)] {
		if b.Contains(at) {
			found = append(found, b)
		}
	}
	for _, b := range g.wide {
		if b.Contains(at) {
			found = withBox(found, b)
		}
	}
	return found
}

// anyNear reports whether any of the boxes that may hold a place passes a test.
func (g *boxGrid) anyNear(at terrain.BlockPos, passes func(*watchedBox) bool) bool {
	return slices.ContainsFunc(g.wide, passes) || slices.ContainsFunc(g.squares[squareOf(at)], passes)
}
