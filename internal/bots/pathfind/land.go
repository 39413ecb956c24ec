package pathfind

import (
	"slices"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Blocks gives the block at a place, if it is known.
type Blocks func(terrain.BlockPos) (terrain.Block, bool)

const (
	metre = protocol.Metre
	// tallest is how far above its floor a block may stop a body.
	tallest = terrain.MaxCollision * metre / 16
)

// land answers questions about space, and asks for each block only once. A block that is not known
// cannot be passed through, or stood on.
type land struct {
	blocks Blocks
	bricks map[terrain.BlockPos]*brick
	last   *brick
	// unseen counts the times that a question met a block that is not known.
	unseen int
	// fiery is set once a block that burns has been met.
	fiery bool
	// fleeing lets a route pass through such blocks, as it starts in one.
	fleeing bool
}

// brick caches a cube of blocks. Each is stored plus one, so that zero means "not asked for yet".
type brick struct {
	pos    terrain.BlockPos
	blocks [8][8][8]terrain.Block
}

func newLand(blocks Blocks) *land {
	return &land{blocks: blocks, bricks: map[terrain.BlockPos]*brick{}}
}

// at returns a block, or [terrain.Keep] for one that is not known.
func (l *land) at(p terrain.BlockPos) terrain.Block {
	if pos := (terrain.BlockPos{X: p.X >> 3, Y: p.Y >> 3, Z: p.Z >> 3}); l.last == nil || l.last.pos != pos {
		l.last = l.bricks[pos]
		if l.last == nil {
			l.last = &brick{pos: pos}
			l.bricks[pos] = l.last
		}
	}
	slot := &l.last.blocks[p.X&7][p.Z&7][p.Y&7]
	if *slot == 0 {
		block, known := l.blocks(p)
		if !known || !p.InWorld() {
			block = terrain.Keep
		}
		*slot = block + 1
		l.fiery = l.fiery || block.Has(terrain.Burning)
	}
	if *slot-1 == terrain.Keep {
		l.unseen++
	}
	return *slot - 1
}

// sweep returns the box around a player's body at two places. On a diagonal it takes in both corners.
func sweep(from, to protocol.Vec) octree.Box {
	size := move.PlayerSize
	box, end := size.Box(from), size.Box(to)
	for axis := range box.Min {
		box.Min[axis], box.Max[axis] = min(box.Min[axis], end.Min[axis]), max(box.Max[axis], end.Max[axis])
	}
	return box
}

// top returns the height of the highest thing in a space, if there is any. Where a block is not known, or burns,
// it returns a height that is too far above the space to jump to.
func (l *land) top(box octree.Box) (top protocol.Length, found bool) {
	corner := func(p octree.Point, less int64) terrain.BlockPos {
		x, y, z := protocol.Length(p[0]-less), protocol.Length(p[1]-less), protocol.Length(p[2]-less)
		return protocol.Vec{x, y, z}.Block()
	}
	low, high := corner(box.Min, 0), corner(box.Max, 1)
	for p := high; ; p.Y-- {
		// A fence reaches into the block above its own.
		reach := protocol.Length(p.Y)*metre + tallest
		if reach <= protocol.Length(box.Min[1]) || found && reach <= top {
			return top, found
		}
		above := found // a higher layer has something, which hides what this one may be
		for p.X = low.X; p.X <= high.X; p.X++ {
			for p.Z = low.Z; p.Z <= high.Z; p.Z++ {
				block := l.at(p)
				if block == terrain.Air {
					continue
				}
				if p.Y >= low.Y && !above && l.forbids(block) {
					return protocol.Length(box.Max[1]) + 2*metre, true
				}
				for _, part := range block.Info().Collision {
					solid := move.PartBox(p, part)
					if solid.Overlaps(box) && (!found || protocol.Length(solid.Max[1]) > top) {
						top, found = protocol.Length(solid.Max[1]), true
					}
				}
			}
		}
	}
}

// forbids reports whether a route must keep out of a block, whatever its shape.
func (l *land) forbids(b terrain.Block) bool {
	return b == terrain.Keep || l.fiery && !l.fleeing && b.Has(terrain.Burning)
}

func (l *land) burns(feet protocol.Vec) bool { return l.at(feet.Block()).Has(terrain.Burning) }

// besideFire reports whether one false step from a place would end in a block that burns.
func (l *land) besideFire(feet protocol.Vec) bool {
	return l.fiery && slices.ContainsFunc(ways[:], func(way protocol.Vec) bool {
		return l.burns(plus(feet, way)) || l.burns(raised(plus(feet, way), -metre))
	})
}

// open reports whether a player fits all the way between two places.
func (l *land) open(from, to protocol.Vec) bool {
	_, blocked := l.top(sweep(from, to))
	return !blocked
}

func (l *land) wet(feet protocol.Vec) bool { return l.at(feet.Block()).Liquid() != terrain.Air }

func (l *land) climbable(feet protocol.Vec) bool { return l.at(feet.Block()).Has(terrain.Climbable) }

// afloat reports whether a player can stay at a place, and rise from it, with nothing underfoot.
func (l *land) afloat(feet protocol.Vec) bool { return l.wet(feet) || l.climbable(feet) }

// fall returns where a player who is let go at a place comes to rest, if that is at most depth lower.
func (l *land) fall(feet protocol.Vec, depth protocol.Length) (protocol.Vec, bool) {
	for lowest := feet[1] - depth; feet[1] >= lowest; {
		// The space from the floor of this block to the feet, and what is just under that.
		floor := feet[1] &^ (metre - 1)
		under := move.PlayerSize.Box(feet)
		under.Min[1], under.Max[1] = int64(floor-1), int64(feet[1])
		if top, found := l.top(under); found {
			return raised(feet, top-feet[1]), top <= feet[1] && top >= lowest
		}
		feet[1] = floor
		if l.afloat(feet) {
			return feet, floor >= lowest
		}
		// A fall into the next block ends on top of whatever is in it.
		feet[1]--
	}
	return feet, false
}

func raised(p protocol.Vec, by protocol.Length) protocol.Vec {
	p[1] += by
	return p
}
