package mapping

import (
	"slices"
	"strings"

	"terrace.example/terrace/terrain"
)

// LuantiDoorTop is the invisible node that Luanti puts over a door, which is two nodes tall.
const LuantiDoorTop = "doors:hidden"

// A Luanti node has a byte called param2. For torches and ladders it is a "wallmounted": the side that
// the wall is on. For other solid nodes it is a "facedir": two bits of quarter turns from north, and
// above them the way that the node's top points.
const (
	onTheFloor = 1 // a wallmounted
	upsideDown = 5 // the upper part of a facedir
)

var wallmounted = [8]terrain.Facing{2: terrain.West, 3: terrain.East, 4: terrain.South, 5: terrain.North}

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
	match, poseable := t.find(name)
	if !poseable {
		return match
	}
	return Match{Block: posed(match.Block, luantiPose(match.Block, name, param2))}
}

func luantiPose(b terrain.Block, name string, param2 byte) terrain.Pose {
	facing := turnedFacing(terrain.North, int(param2))
	switch b.Shape() {
	case terrain.ShapeTorch, terrain.ShapeLadder:
		return terrain.Pose{Facing: wallmounted[param2&7]}
	case terrain.ShapeDoor:
		// An open door is a node that is turned a quarter about one hinge or the other.
		switch {
		case strings.HasSuffix(name, "_c"):
			return terrain.Pose{Facing: turnedFacing(facing, -1), Open: true}
		case strings.HasSuffix(name, "_d"):
			return terrain.Pose{Facing: turnedFacing(facing, 1), Open: true}
		}
		return terrain.Pose{Facing: facing}
	case terrain.ShapeLiquid:
		switch {
		case !strings.HasSuffix(name, "_flowing"):
			return b.Info().Pose
		case param2&8 != 0: // falling
			return terrain.Pose{Level: terrain.FullLevel, Flowing: true}
		}
		return terrain.Pose{Level: max(param2&7, 1), Flowing: true}
	default:
		return terrain.Pose{Facing: facing, Upper: param2&31>>2 == upsideDown}
	}
}

// ToLuanti returns a node that reads back as the block, given the block under it.
func (t *Table) ToLuanti(b, under terrain.Block) (name string, param2 byte) {
	info := b.Info()
	isDoorTop := info.Shape == terrain.ShapeDoor && info.Upper && !under.Info().Upper
	switch {
	case b == terrain.Air:
		return "air", 0
	case isDoorTop && t.FromLuanti(LuantiDoorTop, 0, under).Block == b:
		return LuantiDoorTop, 0
	}
	candidates := []byte{0, 1, 2, 3, 4, 5, 6, 7, 15, upsideDown << 2}
	if info.Shape == terrain.ShapeTorch || info.Shape == terrain.ShapeLadder {
		candidates = []byte{byte(max(slices.Index(wallmounted[:], info.Facing), onTheFloor))}
	}
	for _, name := range t.namesOf(b) {
		if strings.HasPrefix(name, minecraftSpace) || strings.HasSuffix(name, "torch_wall") != isWallTorch(b) {
			continue
		}
		for _, param2 := range candidates {
			if t.FromLuanti(name, param2, terrain.Air).Block == b {
				return name, param2
			}
		}
	}
	return ownName(b), 0
}
