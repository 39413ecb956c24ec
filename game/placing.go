package game

import (
	"math"

	"terrace.example/terrace/terrain"
)

// Aim is the side of a block that a player points at.
type Aim struct {
	// At is the block, and Before the place in front of that side.
	At, Before terrain.BlockPos
	// High is set if the point is in the upper half of the block.
	High bool
}

// Replaceable reports whether placing a block may take this one's place: air, water and wild grass.
func Replaceable(b terrain.Block) bool { return b.Has(terrain.Replaceable) }

// Orient returns a block in the pose that a player means, who looks along a yaw in degrees.
func Orient(b terrain.Block, aim Aim, yaw float64) terrain.Block {
	pose := terrain.Pose{Facing: terrain.North + terrain.Facing(int(math.Round(yaw/90))&3)}
	switch b.Shape() {
	case terrain.ShapeSlab:
		pose = terrain.Pose{Upper: aim.Before.Y < aim.At.Y || aim.Before.Y == aim.At.Y && aim.High}
	case terrain.ShapeTorch, terrain.ShapeLadder:
		pose.Facing = terrain.NoFacing
		for f := terrain.North; f <= terrain.West; f++ {
			if x, z := f.Step(); aim.At.Offset(x, 0, z) == aim.Before {
				pose.Facing = f
			}
		}
	default:
	}
	b, _ = b.Posed(pose)
	return b
}

// IsChest reports whether a block holds stacks.
func IsChest(b terrain.Block) bool { return b.Has(terrain.Container) }

// Operable reports whether a block does something when it is used: a door or a chest.
func Operable(b terrain.Block) bool { return b.Has(terrain.Usable) }
