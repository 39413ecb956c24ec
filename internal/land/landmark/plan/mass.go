package plan

import "terrace.example/terrace/internal/land/canvas"

// Shape is the shape of a mass.
type Shape uint8

// The shapes.
const (
	Hipped Shape = iota // square, with a roof that rises from every side
	Round               // with a cone for a roof
	Gabled              // with a ridge from east to west
	// gabledAcross is Gabled after a quarter turn.
	gabledAcross
)

// Mass is a part of a landmark as the coarse levels show it: walls that stand on that level's ground, and a roof. It is
// at least one block wide, and is left out where it would be less than half a block high.
type Mass struct {
	Shape Shape
	// HalfX and HalfZ are how far it reaches from its middle.
	HalfX, HalfZ int32
	// Eaves is the height of its walls, and Peak the height of its roof above those.
	Eaves, Peak int32
	Wall, Roof  Block
	// Stripe, if it is not Keep, is every other band of the walls. A band is StripeHeight high.
	Stripe       Block
	StripeHeight int32
	// Light glows at the top of the walls, at the levels up to LitTo.
	Light Block
	LitTo uint8
	// ShownTo, if it is not zero, is the last level that has the mass.
	ShownTo uint8
	// Hanging is set if it does not go down to the ground.
	Hanging bool

	middle canvas.BlockPos
}

// In returns the mass with the middle of its floor at a frame's origin.
func (m Mass) In(f Frame) Mass {
	m.middle = f.Origin
	if f.Turn%2 != 0 {
		m.HalfX, m.HalfZ = m.HalfZ, m.HalfX
		if m.Shape == Gabled {
			m.Shape = gabledAcross
		}
	}
	return m
}

// Top returns its highest block.
func (m *Mass) Top() canvas.BlockPos { return Frame{Origin: m.middle}.Place(0, m.Eaves+m.Peak-1, 0) }

// Shows reports whether a level has the mass.
func (m *Mass) Shows(level uint8) bool {
	return 2*(m.Eaves+m.Peak) >= 1<<level && (m.ShownTo == 0 || level <= m.ShownTo)
}

// Heights returns the y of its floor, and a y above all that it paints, in a level's blocks.
func (m *Mass) Heights(level uint8) (low, high int32) {
	// A coarse level's ground may be higher than the true one, and the mass then stands on that.
	const allowance = 4
	return m.middle.Y >> level, m.Top().Y>>level + allowance
}

// blocksAcross returns the first and last of a level's blocks whose middles are within some metres of a place, or else
// the one that holds the place.
func blocksAcross(middle, half int32, level uint8) (first, last int32) {
	offset := int32(1) << level / 2
	first, last = (middle-half+offset-1)>>level, (middle+half-offset)>>level
	return min(first, middle>>level), max(last, middle>>level)
}

// Paint paints the mass's part of a cell. Ground has the y of the first block above the ground in each column.
func (m *Mass) Paint(cell *canvas.Cell, pos canvas.CellPos, ground *[canvas.Columns]int16) {
	level, cellX, cellZ := pos.LOD, pos.X*canvas.Size, pos.Z*canvas.Size
	x0, x1 := blocksAcross(m.middle.X, m.HalfX, level)
	z0, z1 := blocksAcross(m.middle.Z, m.HalfZ, level)
	for z := max(z0, cellZ); z <= min(z1, cellZ+canvas.Size-1); z++ {
		for x := max(x0, cellX); x <= min(x1, cellX+canvas.Size-1); x++ {
			roof, inside := m.roofAt(metresFrom(m.middle.X, x, level), metresFrom(m.middle.Z, z, level))
			if inside {
				column := int((z-cellZ)*canvas.Size + x - cellX)
				// The middle block of each side is lit, so that one is seen from anywhere.
				westOrEast := (x == x0 || x == x1) && z == m.middle.Z>>level
				northOrSouth := (z == z0 || z == z1) && x == m.middle.X>>level
				lit := level <= m.LitTo && (westOrEast || northOrSouth)
				m.paintColumn(cell, pos, column, int32(ground[column]), roof, lit)
			}
		}
	}
}

// metresFrom returns how far the middle of a level's block is from a place, or 0 if it holds the place.
func metresFrom(place, block int32, level uint8) int32 {
	if place>>level == block {
		return 0
	}
	away := block<<level + 1<<level/2 - place
	return max(away, -away)
}

// roofAt returns the roof's height above the eaves at some distance from the middle, and whether that is in the mass.
func (m *Mass) roofAt(x, z int32) (int32, bool) {
	slope := func(away, half int32) int32 { return m.Peak * max(half+1-away, 0) / (half + 1) }
	switch m.Shape {
	case Round:
		return slope(int32(roots[x*x+z*z]), m.HalfX), InCircle(x, z, m.HalfX+1)
	case Gabled:
		return slope(z, m.HalfZ), true
	case gabledAcross:
		return slope(x, m.HalfX), true
	default:
		return min(slope(x, m.HalfX), slope(z, m.HalfZ)), true
	}
}

// lowWalls is the height up to which a mass is lit at its foot, as a house is.
const lowWalls = 8

func (m *Mass) paintColumn(cell *canvas.Cell, pos canvas.CellPos, column int, ground, roof int32, lit bool) {
	level := pos.LOD
	rounded := func(height int32) int32 { return (m.middle.Y + height + 1<<level/2) >> level }
	_, limit := m.Heights(level)
	paint := func(low, high int32, b Block) {
		base := pos.Y * canvas.Size
		cell.Paint(column, canvas.Span(max(low, ground)-base, min(high, limit)-base), b.far())
	}

	floor := max(ground, rounded(0))
	top := max(rounded(m.Eaves+roof), floor+1)
	if lit && m.Eaves+m.Peak >= 1<<level && m.Eaves > lowWalls {
		top = max(top, floor+2) // so that a light does not hide all of a tower
	}
	eaves := min(max(rounded(m.Eaves), floor+1), top)
	if m.Roof != Keep && eaves == top && 2*m.Peak >= 1<<level {
		eaves--
	}
	if m.Hanging {
		ground = floor
	}
	paint(ground, top, m.Wall)
	if m.Stripe != Keep {
		band := max(m.StripeHeight>>level, 1)
		for y := floor + band; y < eaves; y += 2 * band {
			paint(y, min(y+band, eaves), m.Stripe)
		}
	}
	if m.Roof != Keep {
		paint(eaves, top, m.Roof)
	}
	if lit {
		y := min(max(eaves-1, floor+1), top-1)
		if m.Eaves <= lowWalls {
			y = floor
		}
		paint(y, y+1, m.Light)
	}
}
