package mapping

import (
	"cmp"
	"strings"

	"terrace.example/terrace/terrain"
)

// Turned returns a block after some quarter turns, clockwise as seen from above.
func Turned(b terrain.Block, quarters int) terrain.Block {
	pose := b.Info().Pose
	if pose.Facing == terrain.NoFacing {
		return b
	}
	pose.Facing = turnedFacing(pose.Facing, quarters)
	b, _ = b.Posed(pose)
	return b
}

func turnedFacing(f terrain.Facing, quarters int) terrain.Facing {
	return terrain.North + terrain.Facing((int(f-terrain.North)+quarters)&3)
}

// posed returns a block in those parts of a pose that its shape has. We have no upside-down stairs,
// so those become the upper slab of the same stuff, which looks more like them than upright stairs do.
func posed(b terrain.Block, pose terrain.Pose) terrain.Block {
	switch b.Shape() {
	case terrain.ShapeStairs:
		if slab, ok := upperSlabOf(b); ok && pose.Upper {
			return slab
		}
		pose = terrain.Pose{Facing: pose.Facing}
	case terrain.ShapeSlab:
		pose = terrain.Pose{Upper: pose.Upper}
	case terrain.ShapeTorch, terrain.ShapeLadder:
		pose = terrain.Pose{Facing: pose.Facing}
	default:
	}
	b, _ = b.Posed(pose)
	return b
}

// The blocks that are cut from a stuff are named STUFF_slab and STUFF_stairs. Those of stone are only
// "slab" and "stairs".

func upperSlabOf(stairs terrain.Block) (terrain.Block, bool) {
	return terrain.BlockNamed(strings.TrimSuffix(stairs.Info().Name, "stairs") + "slab:upper")
}

func wholeBlockOf(slab terrain.Block) (terrain.Block, bool) {
	stuff := strings.TrimSuffix(strings.TrimSuffix(slab.Info().Name, "slab"), "_")
	return terrain.BlockNamed(cmp.Or(stuff, "stone"))
}

// isWallTorch reports whether a block is a torch on a wall, for which both games have a second name.
func isWallTorch(b terrain.Block) bool {
	return b.Shape() == terrain.ShapeTorch && b.Info().Facing != terrain.NoFacing
}
