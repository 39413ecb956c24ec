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
	// Right is set if the point is to the right of the middle of the place to be built in, as the player looks.
	Right bool
}

// Replaceable reports whether placing a block may take this one's place: air, water and wild grass.
func Replaceable(b terrain.Block) bool { return b.Has(terrain.Replaceable) }

// side returns the way that the side faces, unless it is a top or a bottom.
func (a Aim) side() terrain.Facing {
	for f := terrain.North; f <= terrain.West; f++ {
		if x, z := f.Step(); a.At.Offset(x, 0, z) == a.Before {
			return f
		}
	}
	return terrain.NoFacing
}

// Orient returns a block in the pose that a player means, who looks along a yaw in degrees.
func Orient(b terrain.Block, aim Aim, yaw float64) terrain.Block {
	info, ahead := b.Info(), terrain.North+terrain.Facing(int(math.Round(yaw/90))&3)
	// take changes the pose, if the block has such a pose.
	take := func(change func(*terrain.Pose)) {
		pose := b.Info().Pose
		change(&pose)
		if pose != b.Info().Pose {
			b, _ = b.Posed(pose)
		}
	}
	switch {
	case info.Joint == terrain.RailJoint:
		take(func(p *terrain.Pose) { *p = terrain.Pose{Links: ahead.Link() | ahead.Turned(2).Link()} })
	case info.Placing == terrain.PlacedAgainst:
		b = against(b, aim, ahead.Turned(2))
	case info.Placing == terrain.PlacedAlong:
		take(func(p *terrain.Pose) { p.Axis = axes[aim.side()] })
	case info.Placing == terrain.PlacedTowards:
		take(func(p *terrain.Pose) { p.Facing = ahead.Turned(2) })
	default:
		take(func(p *terrain.Pose) { p.Facing = ahead })
	}
	take(func(p *terrain.Pose) { p.RightHinge = aim.Right })
	if info.Shape != terrain.ShapeDoor && info.Shape != terrain.ShapePlant { // their upper halves are parts
		take(func(p *terrain.Pose) { p.Upper = aim.Before.Y < aim.At.Y || aim.Before.Y == aim.At.Y && aim.High })
	}
	return b
}

// axes gives the one that points out of each side.
var axes = [...]terrain.Axis{
	terrain.North: terrain.AlongZ, terrain.South: terrain.AlongZ,
	terrain.East: terrain.AlongX, terrain.West: terrain.AlongX,
}

// against returns a block fixed to the side that is aimed at. One that cannot be fixed there stands on the floor.
func against(b terrain.Block, aim Aim, toPlayer terrain.Facing) terrain.Block {
	var poses []terrain.Pose
	switch side := aim.side(); {
	case side != terrain.NoFacing:
		poses = []terrain.Pose{{Mount: terrain.OnWall, Facing: side}, {Facing: side}, {Links: side.Turned(2).Link()}}
	case aim.Before.Y < aim.At.Y:
		poses = []terrain.Pose{{Mount: terrain.OnCeiling, Facing: toPlayer}, {Mount: terrain.OnCeiling}}
	}
	onFloor := []terrain.Pose{
		{Mount: terrain.OnFloor, Facing: toPlayer}, {Mount: terrain.OnFloor}, {}, {Facing: toPlayer},
	}
	for _, pose := range append(poses, onFloor...) {
		if posed, ok := b.Posed(pose); ok {
			return posed
		}
	}
	return b
}

// IsChest reports whether a block holds stacks.
func IsChest(b terrain.Block) bool { return b.Has(terrain.Container) }

// Operable reports whether a block does something when it is used, as a door, a lever or a chest does.
func Operable(b terrain.Block) bool { return b.Has(terrain.Usable) }
