package chart

import (
	"slices"

	"terrace.example/terrace/terrain"
)

const (
	// A square of the trail is 32 m wide.
	squareShift = 5
	// maxSquares is about 1,000 km of new ground.
	maxSquares = 1 << 15
)

// square is a piece of ground, in its own widths from the origin.
type square struct{ x, z int32 }

func squareOf(at terrain.BlockPos) square { return square{at.X >> squareShift, at.Z >> squareShift} }

// middle returns that of the square, in metres.
func (s square) middle() (x, z float64) {
	return (float64(s.x) + 0.5) * (1 << squareShift), (float64(s.z) + 0.5) * (1 << squareShift)
}

// trail is the squares that the player has been in, with the latest last.
type trail []square

// add moves a square to the end, and reports whether it is new. A trail that is full loses its start.
func (t *trail) add(s square) (isNew bool) {
	for i, old := range slices.Backward(*t) {
		if old == s {
			*t = append(slices.Delete(*t, i, i+1), s)
			return false
		}
	}
	*t = append((*t)[max(len(*t)-maxSquares+1, 0):], s)
	return true
}

// size returns about how many bytes it takes to store.
func (t *trail) size() int { return 3 * len(*t) }
