package poses

import "terrace.example/terrace/terrain"

// ways is the four ways along the ground.
var ways = [...]terrain.Facing{terrain.North, terrain.East, terrain.South, terrain.West}

// Turned returns a block after some quarter turns, clockwise as seen from above.
func Turned(b terrain.Block, quarters int) terrain.Block {
	pose := redirected(b.Info().Pose, func(f terrain.Facing) terrain.Facing { return f.Turned(quarters) })
	if quarters%2 != 0 && pose.Axis != terrain.Upright {
		pose.Axis = terrain.AlongX + terrain.AlongZ - pose.Axis
	}
	return reposed(b, pose)
}

var mirroredCorners = [...]terrain.Corner{
	terrain.InnerLeft: terrain.InnerRight, terrain.InnerRight: terrain.InnerLeft,
	terrain.OuterLeft: terrain.OuterRight, terrain.OuterRight: terrain.OuterLeft,
}

// Mirrored returns a block's mirror image. If alongX is set, east and west change places; otherwise north and
// south do.
func Mirrored(b terrain.Block, alongX bool) terrain.Block {
	pose := redirected(b.Info().Pose, func(f terrain.Facing) terrain.Facing {
		if x, _ := f.Step(); (x != 0) == alongX {
			return f.Turned(2)
		}
		return f
	})
	pose.Corner = mirroredCorners[pose.Corner]
	rehung := pose
	rehung.RightHinge = !pose.RightHinge
	if door, ok := b.Posed(rehung); ok {
		return door
	}
	return reposed(b, pose)
}

// redirected returns a pose with each of its ways changed.
func redirected(pose terrain.Pose, change func(terrain.Facing) terrain.Facing) terrain.Pose {
	var links terrain.Links
	for _, way := range ways {
		if pose.Links.Has(way) {
			links |= change(way).Link()
		}
	}
	pose.Facing, pose.Links = change(pose.Facing), links
	return pose
}

// reposed returns a block in a pose, if it has it. Two states can share a pose, as deep and shallow water do, and the
// block then stays the one that it is.
func reposed(b terrain.Block, pose terrain.Pose) terrain.Block {
	if pose != b.Info().Pose {
		b, _ = b.Posed(pose)
	}
	return b
}
