package mapping

import (
	"math/bits"

	"terrace.example/terrace/terrain"
)

// usual returns the first state of a block's name.
func usual(b terrain.Block) terrain.Block {
	for state := range b.States() {
		return state
	}
	return b
}

// posed returns the state of a block that is nearest to a pose. What its states do not differ in has no effect.
func posed(b terrain.Block, pose terrain.Pose) terrain.Block {
	best, least := b, poseDistance(b.Info().Pose, pose)
	for state := range b.States() {
		if least == 0 {
			break
		}
		if distance := poseDistance(state.Info().Pose, pose); distance < least {
			best, least = state, distance
		}
	}
	return best
}

// poseDistance is zero only for the same pose. What moves a block furthest costs most.
func poseDistance(a, b terrain.Pose) int {
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return costIf(a.Mount != b.Mount, 64) +
		costIf(a.Upper != b.Upper, 16) +
		costIf(a.Open != b.Open, 16) +
		costIf(a.Head != b.Head, 16) +
		costIf(a.Flowing != b.Flowing, 16) +
		costIf(a.Submerged != b.Submerged, 16) +
		costIf(a.Facing != b.Facing, 8) +
		costIf(a.Axis != b.Axis, 8) +
		4*bits.OnesCount8(uint8(a.Links^b.Links)) +
		costIf(a.Corner != b.Corner, 4) +
		costIf(a.RightHinge != b.RightHinge, 4) +
		apart(a.Level, b.Level) +
		apart(a.Count, b.Count) +
		costIf(a.On != b.On, 1) +
		costIf(a.Tall != b.Tall, 1) +
		costIf(a.NoPost != b.NoPost, 1)
}

// Shows reports whether the other game's block looks just as one of ours does, though it may read as another state.
func (m Match) Shows(b terrain.Block) bool {
	return m.Unmapped == "" && usual(m.Block) == usual(b) && m.distanceTo(b) == 0
}

// distanceTo compares poses, leaving out what makes no difference to the look, or is left to the neighbours.
func (m Match) distanceTo(b terrain.Block) int {
	if m.Unjoined {
		return 0
	}
	return poseDistance(leftHanded(m.Block.Info().Pose), leftHanded(b.Info().Pose))
}

// leftHanded returns a pose with a right corner as the left corner that has the same shape.
func leftHanded(pose terrain.Pose) terrain.Pose {
	switch pose.Corner {
	case terrain.InnerRight:
		pose.Corner, pose.Facing = terrain.InnerLeft, pose.Facing.Turned(1)
	case terrain.OuterRight:
		pose.Corner, pose.Facing = terrain.OuterLeft, pose.Facing.Turned(1)
	default:
	}
	return pose
}

// wholeBlockOf returns the block that a slab is cut from.
func wholeBlockOf(slab terrain.Block) terrain.Block {
	if whole, ok := terrain.BlockNamed(slab.Info().Stuff); ok {
		return whole
	}
	return slab
}

// through returns a way and its opposite.
func through(way terrain.Facing) terrain.Links { return way.Link() | way.Turned(2).Link() }

// axisAlong returns the axis of a way, which is upright for none.
func axisAlong(way terrain.Facing) terrain.Axis {
	switch way {
	case terrain.East, terrain.West:
		return terrain.AlongX
	case terrain.North, terrain.South:
		return terrain.AlongZ
	default:
		return terrain.Upright
	}
}
