package poses

import (
	"iter"

	"terrace.example/terrace/terrain"
)

// Blocks gives the block at a place, if it is known.
type Blocks func(terrain.BlockPos) (block terrain.Block, known bool)

// Fitted returns a block as it is set at a place: joined to those around, unless its state already says how it joins.
func Fitted(b terrain.Block, at terrain.BlockPos, blocks Blocks) terrain.Block {
	if !Joins(b) || SaysJoins(b) {
		return b
	}
	fitted, _ := joinedAt(b, at, blocks)
	return fitted
}

// SaysJoins reports whether a block is in a pose that it would take only among others.
func SaysJoins(b terrain.Block) bool {
	info := b.Info()
	if isRail(b) {
		return info.Facing != terrain.NoFacing || !isStraight(info.Links)
	}
	return unjoined(b) != info.Pose
}

// joinedAt is [Joined] at a place. It also reports whether every block that it looked at was known.
func joinedAt(b terrain.Block, at terrain.BlockPos, blocks Blocks) (joined terrain.Block, sure bool) {
	sure = true
	joined = Joined(b, func(x, y, z int32) terrain.Block {
		block, known := blocks(at.Offset(x, y, z))
		sure = sure && known
		return block
	})
	return joined, sure
}

var followed = [...][3]int32{
	{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0},
	{1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}, {1, -1, 0}, {-1, -1, 0}, {0, -1, 1}, {0, -1, -1},
}

// Followed returns the offsets from a block of those whose poses can follow it: on its four sides, below it and, if it
// is a rail, a step up or down. They must not be changed.
func Followed(b terrain.Block) [][3]int32 {
	if isRail(b) {
		return followed[:]
	}
	return followed[:5]
}

// Followers yields the blocks that take new poses now that the one at a place is no longer what it was. A block that
// the change makes no difference to keeps its pose, even if that was typed or imported and fits nothing around it. So
// does one that would have to look at a block that is not known, and one at a place that is spared.
func Followers(
	changed terrain.BlockPos, was terrain.Block, now Blocks, spared func(terrain.BlockPos) bool,
) iter.Seq2[terrain.BlockPos, terrain.Block] {
	before := func(at terrain.BlockPos) (terrain.Block, bool) {
		if at == changed {
			return was, true
		}
		return now(at)
	}
	return func(yield func(terrain.BlockPos, terrain.Block) bool) {
		offsets := Followed(was)
		if is, _ := now(changed); isRail(is) {
			offsets = Followed(is)
		}
		for _, offset := range offsets {
			at := changed.Offset(offset[0], offset[1], offset[2])
			block, _ := now(at)
			if !Joins(block) || spared(at) {
				continue
			}
			without, _ := joinedAt(block, at, before)
			with, sure := joinedAt(block, at, now)
			if sure && with != without && with != block && !yield(at, with) {
				return
			}
		}
	}
}

func isRail(b terrain.Block) bool { return b.Info().Joint == terrain.RailJoint }
