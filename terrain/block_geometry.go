package terrain

import "slices"

const (
	// blockEdge is the length of a block in an Extent.
	blockEdge = 16
	// MaxCollision is the height of what stops a body at a fence, in sixteenths. It is more than anyone can jump.
	MaxCollision = 24
)

// Extent is a box within a block, in sixteenths: X, Y, Z.
type Extent struct{ Min, Max [3]uint8 }

// Piece is one of the boxes that a block is drawn as.
type Piece struct {
	Extent
	// Coat is the name of the built-in block whose texture it has. If it is empty, it has its own block's.
	Coat string
}

func extent(x0, y0, z0, x1, y1, z1 uint8) Extent {
	return Extent{[3]uint8{x0, y0, z0}, [3]uint8{x1, y1, z1}}
}

func piece(coat string, x0, y0, z0, x1, y1, z1 uint8) Piece {
	return Piece{extent(x0, y0, z0, x1, y1, z1), coat}
}

// own is the coat of a piece that has its own block's texture.
const own = ""

// centred returns a piece that is square as seen from above, and in the middle of its block.
func centred(coat string, width, y0, y1 uint8) Piece {
	from := (blockEdge - width) / 2
	return piece(coat, from, y0, from, from+width, y1, from+width)
}

var (
	wholeBlock = []Extent{extent(0, 0, 0, 16, 16, 16)}
	lowerHalf  = extent(0, 0, 0, 16, 8, 16)
)

// geometry is the space that a block takes in one pose.
type geometry struct {
	collision, boxes []Extent
	model            []Piece
}

// solid returns boxes that are drawn, aimed at and bumped into.
func solid(boxes ...Extent) geometry { return geometry{collision: boxes, boxes: boxes} }

// loose returns boxes that a body passes through.
func loose(boxes ...Extent) geometry { return geometry{boxes: boxes} }

// solidModel returns pieces that are aimed at and bumped into as the one box around them.
func solidModel(pieces ...Piece) geometry { return solid(around(pieces)).drawn(pieces...) }

// looseModel returns pieces that are aimed at as the one box around them, and that a body passes through.
func looseModel(pieces ...Piece) geometry { return loose(around(pieces)).drawn(pieces...) }

func around(pieces []Piece) Extent {
	box := pieces[0].Extent
	for _, p := range pieces {
		for axis := range box.Min {
			box.Min[axis] = min(box.Min[axis], p.Min[axis])
			box.Max[axis] = max(box.Max[axis], p.Max[axis])
		}
	}
	return box
}

func (g geometry) drawn(pieces ...Piece) geometry {
	g.model = pieces
	return g
}

// unleapable returns the geometry with a collision too tall to jump over.
func (g geometry) unleapable() geometry {
	g.collision = slices.Clone(g.collision)
	for i := range g.collision {
		g.collision[i].Max[1] = MaxCollision
	}
	return g
}

func (g geometry) plus(more geometry) geometry {
	return geometry{
		slices.Concat(g.collision, more.collision),
		slices.Concat(g.boxes, more.boxes),
		slices.Concat(g.model, more.model),
	}
}

// moved returns the geometry with each of its boxes changed.
func (g geometry) moved(move func(Extent) Extent) (moved geometry) {
	for _, box := range g.collision {
		moved.collision = append(moved.collision, move(box))
	}
	for _, box := range g.boxes {
		moved.boxes = append(moved.boxes, move(box))
	}
	for _, p := range g.model {
		moved.model = append(moved.model, Piece{move(p.Extent), p.Coat})
	}
	return moved
}

// reflected returns the geometry's mirror image along an axis.
func (g geometry) reflected(axis int) geometry {
	return g.moved(func(e Extent) Extent {
		e.Min[axis], e.Max[axis] = blockEdge-e.Max[axis], blockEdge-e.Min[axis]
		return e
	})
}

// swapped returns the geometry with two axes exchanged.
func (g geometry) swapped(a, b int) geometry {
	return g.moved(func(e Extent) Extent {
		e.Min[a], e.Min[b] = e.Min[b], e.Min[a]
		e.Max[a], e.Max[b] = e.Max[b], e.Max[a]
		return e
	})
}

func (g geometry) leftToRight() geometry { return g.reflected(0) }

func (g geometry) upsideDown() geometry { return g.reflected(1) }

// floorToWall returns what stands on the floor as it is on the south wall, where it faces north.
func (g geometry) floorToWall() geometry { return g.swapped(1, 2).reflected(2) }

// facing returns a geometry that faces north turned to face another way.
func (g geometry) facing(way Facing) geometry {
	for f := North; f < way; f++ {
		g = g.swapped(0, 2).reflected(0)
	}
	return g
}
