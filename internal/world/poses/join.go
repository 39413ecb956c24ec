package poses

import "terrace.example/terrace/terrain"

// Around gives the block at an offset, which is at most [Reach] on each axis.
type Around func(x, y, z int32) terrain.Block

// Reach is how far from a block its pose is decided: a rail looks at its neighbour's other end.
const Reach = 2

func (a Around) beside(way terrain.Facing) terrain.Block {
	x, z := way.Step()
	return a(x, 0, z)
}

// Joins reports whether a block's pose can follow the blocks around it.
func Joins(b terrain.Block) bool {
	joint := b.Info().Joint
	return joint != terrain.NoJoint && joint != terrain.GateJoint
}

// Joined returns a block in the pose that the blocks around it call for.
func Joined(b terrain.Block, around Around) terrain.Block {
	info := b.Info()
	pose := info.Pose
	switch info.Joint {
	case terrain.StairsJoint:
		pose.Corner = cornerOf(pose, around)
	case terrain.FenceJoint, terrain.PaneJoint:
		pose.Links = linksOf(info.Joint, around)
	case terrain.WallJoint:
		pose = wallPose(linksOf(info.Joint, around), around(0, 1, 0))
	case terrain.RailJoint:
		pose = railPose(pose, around)
	default:
	}
	return reposed(b, pose)
}

// cornerOf makes an outer corner of stairs that rise to a flight that crosses them, and an inner corner of those
// that start at one. Stairs that carry on a straight flight stay straight.
func cornerOf(pose terrain.Pose, around Around) terrain.Corner {
	// flight returns the way that the stairs on one side rise, if they are the same way up.
	flight := func(side terrain.Facing) terrain.Facing {
		if other := around.beside(side).Info(); other.Joint == terrain.StairsJoint && other.Upper == pose.Upper {
			return other.Facing
		}
		return terrain.NoFacing
	}
	ahead, behind := flight(pose.Facing), flight(pose.Facing.Turned(2))
	left, right := pose.Facing.Turned(-1), pose.Facing.Turned(1)
	freeLeft, freeRight := flight(left) != pose.Facing, flight(right) != pose.Facing
	switch {
	case ahead == left && freeRight:
		return terrain.OuterLeft
	case ahead == right && freeLeft:
		return terrain.OuterRight
	case behind == left && freeLeft:
		return terrain.InnerLeft
	case behind == right && freeRight:
		return terrain.InnerRight
	}
	return terrain.Straight
}

func linksOf(joint terrain.Joint, around Around) (links terrain.Links) {
	for _, way := range ways {
		if linksTo(joint, way, around.beside(way)) {
			links |= way.Link()
		}
	}
	return links
}

// linksTo reports whether a joint links to the block that lies one way from it.
func linksTo(joint terrain.Joint, way terrain.Facing, b terrain.Block) bool {
	switch other := b.Info(); other.Joint {
	case terrain.FenceJoint:
		return joint == terrain.FenceJoint
	case terrain.WallJoint, terrain.PaneJoint:
		return joint != terrain.FenceJoint
	case terrain.GateJoint:
		return joint != terrain.PaneJoint && (other.Facing == way.Turned(1) || other.Facing == way.Turned(-1))
	case terrain.StairsJoint:
		return other.Facing == way.Turned(2) && other.Corner < terrain.OuterLeft
	default:
		return isWhole(b)
	}
}

func isWhole(b terrain.Block) bool {
	return b.Solid() && (b.Shape() == terrain.ShapeCube || b.Shape() == terrain.ShapePane)
}

// wallPose lets a wall rise to meet what lies on it. A straight run has a post only to carry something small.
func wallPose(links terrain.Links, above terrain.Block) terrain.Pose {
	joint := above.Info().Joint
	meets := isWhole(above) || joint == terrain.WallJoint || joint == terrain.PaneJoint ||
		above.StopsLight() && !above.Info().Upper
	carries := !meets && len(above.Info().Boxes) > 0
	return terrain.Pose{Links: links, Tall: meets && links != 0, NoPost: isStraight(links) && !carries}
}

func isStraight(links terrain.Links) bool {
	return links == through(terrain.North) || links == through(terrain.East)
}

// through returns a way and its opposite.
func through(way terrain.Facing) terrain.Links { return way.Link() | way.Turned(2).Link() }
