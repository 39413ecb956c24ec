package mapping

import (
	"strings"

	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/terrain"
)

// LuantiDoorTop is the invisible node that Luanti puts over a door, which is two nodes tall.
const LuantiDoorTop = "doors:hidden"

// A Luanti node has a byte called param2. For torches, ladders and signs it is a "wallmounted": the side that the wall
// is on. For other solid nodes it is a "facedir": two bits of quarter turns, and above them the way that the node's top
// points. Luanti's +z is our north.

// direction is a way along the ground, or up or down.
type direction uint8

// The ways along the ground have the numbers of their facings.
const (
	north = direction(terrain.North) + iota
	east
	south
	west
	up
	down
)

// facing returns none for up and down.
func (d direction) facing() terrain.Facing {
	if d >= up {
		return terrain.NoFacing
	}
	return terrain.Facing(d)
}

func (d direction) opposite() direction {
	if d >= up {
		return up + down - d
	}
	return direction(d.facing().Turned(2))
}

// wallSides has the side of the wall for each wallmounted.
var wallSides = [8]direction{up, down, east, west, north, south, up, down}

// facedirs has the way that a node's top points, and the way that its back does after each quarter turn.
var facedirs = [6]struct {
	top   direction
	backs [4]direction
}{
	{up, [4]direction{north, east, south, west}},
	{north, [4]direction{down, east, up, west}},
	{south, [4]direction{up, east, down, west}},
	{east, [4]direction{north, down, south, up}},
	{west, [4]direction{north, up, south, down}},
	{down, [4]direction{north, west, south, east}},
}

// A flowing liquid's param2 has its depth, and a bit for falling.
const flowDepth, flowFalling = 7, 8

// luantiNode is a name, and its param2 read as a facedir.
type luantiNode struct {
	name      string
	param2    byte
	top, back direction
}

// FromLuanti returns our block for a node. If the node is a [LuantiDoorTop], under is our block for
// the node beneath it. For any other node it must be air.
func (t *Table) FromLuanti(name string, param2 byte, under terrain.Block) Match {
	switch {
	case name == "air":
		return Match{Block: terrain.Air}
	case name == "ignore":
		return Match{Block: terrain.Keep}
	case under.Shape() == terrain.ShapeDoor:
		pose := under.Info().Pose
		pose.Upper = true
		return Match{Block: posed(under, pose)}
	}
	name = withoutAlias(name)
	match, poseable := t.find(luanti(), name, nil)
	if !poseable {
		return match
	}
	turn := facedirs[int(param2&31>>2)%len(facedirs)]
	node, info := luantiNode{name, param2, turn.top, turn.backs[param2&3]}, match.Block.Info()
	switch {
	case info.Shape == terrain.ShapeSlab && node.top < up: // on its edge, it is part of a wall
		match.Block = wholeBlockOf(match.Block)
	case poses.Joins(match.Block) && info.Shape != terrain.ShapeStairs && !node.endsIn("_flat"):
		match.Unjoined = true
	default:
		match.Block = posed(match.Block, node.pose(&info))
	}
	return match
}

// withoutAlias returns the node that a map generator's name stands for, or one from before there were namespaces.
func withoutAlias(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	for _, space := range []string{"default:", "stairs:"} {
		if _, ok := luanti().read(space+strings.TrimPrefix(name, "mapgen_"), nil); ok {
			return space + strings.TrimPrefix(name, "mapgen_")
		}
	}
	return name
}

func (n luantiNode) endsIn(suffix string) bool { return strings.HasSuffix(n.name, suffix) }

// pose returns a block's pose, changed in all that the node says.
func (n luantiNode) pose(info *terrain.BlockInfo) terrain.Pose {
	pose := info.Pose
	switch {
	case info.Shape == terrain.ShapeLiquid:
		return n.liquidPose(pose)
	case info.Shape == terrain.ShapeDoor:
		return n.doorPose(pose)
	case info.Shape == terrain.ShapeStairs:
		return n.stairsPose()
	case info.Shape == terrain.ShapeSlab:
		pose.Upper = n.top == down
	case info.Shape == terrain.ShapeTorch || info.Shape == terrain.ShapeLadder || info.Traits&terrain.Writable != 0:
		return n.wallmountedPose()
	case info.Joint == terrain.GateJoint:
		pose.Facing, pose.Open = n.back.opposite().facing(), n.endsIn("_open")
	case info.Joint != terrain.NoJoint: // a flat pane
		pose.Links = through(n.back.facing().Turned(1))
	case info.Placing == terrain.PlacedAgainst && info.Traits&terrain.Usable != 0 && info.Mount == terrain.NoMount:
		return n.trapdoorPose()
	case info.Placing == terrain.PlacedAlong:
		pose.Axis = axisAlong(n.top.facing())
	case info.Placing == terrain.PlacedTowards:
		pose.Facing = n.back.opposite().facing()
	default:
		pose.Facing, pose.Head = n.back.facing(), strings.Contains(n.name, "_top")
	}
	return pose
}

func (n luantiNode) liquidPose(still terrain.Pose) terrain.Pose {
	switch {
	case !n.endsIn("_flowing"):
		return still
	case n.param2&flowFalling != 0:
		return terrain.Pose{Level: terrain.FullLevel, Flowing: true}
	}
	return terrain.Pose{Level: max(n.param2&flowDepth, 1), Flowing: true}
}

func (n luantiNode) wallmountedPose() terrain.Pose {
	switch side := wallSides[n.param2&7]; side {
	case up:
		return terrain.Pose{Mount: terrain.OnCeiling}
	case down:
		return terrain.Pose{Mount: terrain.OnFloor}
	default:
		return terrain.Pose{Mount: terrain.OnWall, Facing: side.opposite().facing()}
	}
}

// doorPose reads an open door as a node that is turned a quarter about one hinge or the other.
func (n luantiNode) doorPose(pose terrain.Pose) terrain.Pose {
	pose.Facing = n.back.facing()
	pose.RightHinge = n.endsIn("_b") || n.endsIn("_d") || n.endsIn("_2")
	pose.Upper = pose.Upper || n.endsIn("_t_1") || n.endsIn("_t_2")
	switch {
	case n.endsIn("_c"):
		pose.Facing, pose.Open = pose.Facing.Turned(-1), true
	case n.endsIn("_d"):
		pose.Facing, pose.Open = pose.Facing.Turned(1), true
	}
	return pose
}

// stairsPose reads stairs as the half of a block that is away from its top, and the half at its back. Their corners
// are on the left, until they are turned over.
func (n luantiNode) stairsPose() terrain.Pose {
	if n.back >= up {
		return terrain.Pose{Facing: n.top.opposite().facing(), Upper: n.back == up}
	}
	pose := terrain.Pose{Facing: n.back.facing(), Upper: n.top == down}
	switch inner, outer := strings.Contains(n.name, "_inner"), strings.Contains(n.name, "_outer"); {
	case inner && pose.Upper:
		pose.Corner = terrain.InnerRight
	case inner:
		pose.Corner = terrain.InnerLeft
	case outer && pose.Upper:
		pose.Corner = terrain.OuterRight
	case outer:
		pose.Corner = terrain.OuterLeft
	}
	return pose
}

// trapdoorPose finds the side that the leaf lies against: the node's bottom, or its back when it is open.
func (n luantiNode) trapdoorPose() terrain.Pose {
	leaf, hinge := n.top.opposite(), n.back
	if n.endsIn("_open") {
		leaf, hinge = hinge, leaf
	}
	if leaf >= up {
		return terrain.Pose{Facing: hinge.opposite().facing(), Upper: leaf == up}
	}
	return terrain.Pose{Facing: leaf.opposite().facing(), Upper: hinge == up, Open: true}
}
