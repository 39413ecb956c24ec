package schematic

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/terrain"
)

// posed returns a block in as much of a pose as it has. We have no stairs that hang from above, and
// an upper slab is nearer to them than stairs that stand.
func posed(b terrain.Block, pose terrain.Pose) terrain.Block {
	switch b.Shape() {
	case terrain.ShapeStairs:
		if slab, ok := terrain.BlockNamed(strings.TrimSuffix(b.Info().Name, "stairs") + "slab:upper"); ok && pose.Upper {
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

var facings = []string{terrain.North: "north", terrain.East: "east", terrain.South: "south", terrain.West: "west"}

// fromMinecraft returns the kind for a block state, such as "minecraft:ladder[facing=east]". Its facings
// mean what ours do.
func (t *Table) fromMinecraft(state string) kind {
	name, list, _ := strings.Cut(strings.TrimSuffix(state, "]"), "[")
	if !strings.Contains(name, ":") {
		name = "minecraft:" + name
	}
	k, poseable := t.find(name)
	if !poseable {
		return k
	}
	has := map[string]string{}
	for property := range strings.SplitSeq(list, ",") {
		key, value, _ := strings.Cut(property, "=")
		has[key] = value
	}
	pose := terrain.Pose{
		Facing: terrain.Facing(max(slices.Index(facings, has["facing"]), 0)),
		Open:   has["open"] == "true", Upper: has["half"] == "upper" || has["half"] == "top" || has["type"] == "top",
	}
	if level, _ := strconv.Atoi(has["level"]); k.block.Shape() == terrain.ShapeLiquid && level > 0 {
		// Theirs counts down from a source, and from 8 it is falling.
		pose = (terrain.Pose{Level: terrain.FullLevel, Flowing: true})
		if level < terrain.FullLevel {
			pose.Level -= uint8(level)
		}
	}
	if k.block.Shape() == terrain.ShapeSlab && has["type"] == "double" {
		stuff := strings.TrimSuffix(strings.TrimSuffix(k.block.Info().Name, "slab"), "_")
		if whole, ok := terrain.BlockNamed(cmp.Or(stuff, "stone")); ok {
			return kind{block: whole}
		}
	}
	return kind{block: posed(k.block, pose)}
}

// toMinecraft returns a block state that reads back as the block.
func (t *Table) toMinecraft(b terrain.Block) string {
	info, properties := b.Info(), ""
	switch pick := map[bool]int{true: 1}[info.Upper]; {
	case info.Shape == terrain.ShapeDoor:
		properties = fmt.Sprintf("[facing=%v,half=%s,open=%t]", info.Facing, [...]string{"lower", "upper"}[pick], info.Open)
	case info.Shape == terrain.ShapeSlab:
		properties = fmt.Sprintf("[type=%s]", [...]string{"bottom", "top"}[pick])
	case info.Facing != terrain.NoFacing:
		properties = fmt.Sprintf("[facing=%v]", info.Facing)
	case info.Flowing:
		properties = fmt.Sprintf("[level=%d]", cmp.Or(terrain.FullLevel-info.Level, terrain.FullLevel))
	case strings.HasSuffix(info.Name, "leaves"):
		properties = "[persistent=true]" // or they wither
	}
	for _, name := range t.namesOf(b) {
		onWall := strings.HasSuffix(name, "wall_torch")
		if strings.HasPrefix(name, "minecraft:") && onWall == (info.Shape == terrain.ShapeTorch && info.Facing != terrain.NoFacing) &&
			t.fromMinecraft(name+properties).block == b {
			return name + properties
		}
	}
	return ownName(b)
}

// luantiDoorTop is the unseen node over a door, which is two nodes tall.
const luantiDoorTop = "doors:hidden"

// Luanti's param2 is a wallmounted for torches and ladders: the side that the wall is on. Otherwise it
// is a facedir: a quarter turn from north, in one of six groups. The last group is upside down.
var wallmounted = [8]terrain.Facing{2: terrain.West, 3: terrain.East, 4: terrain.South, 5: terrain.North}

const upsideDown = 5

// fromLuanti returns the kind for a node. Under is the block beneath the top of a door.
func (t *Table) fromLuanti(name string, param2 byte, under terrain.Block) kind {
	switch info := under.Info(); {
	case name == "air":
		return kind{block: terrain.Air}
	case name == "ignore":
		return kind{block: terrain.Keep}
	case info.Shape == terrain.ShapeDoor:
		info.Upper = true
		return kind{block: posed(under, info.Pose)}
	}
	k, poseable := t.find(name)
	if !poseable {
		return k
	}
	pose := terrain.Pose{Facing: turned(terrain.North, int(param2))}
	switch k.block.Shape() {
	case terrain.ShapeTorch, terrain.ShapeLadder:
		pose.Facing = wallmounted[param2&7]
	case terrain.ShapeDoor:
		// An open door is the same node, turned a quarter about one hinge or the other.
		if quarters := map[string]int{"_c": -1, "_d": 1}[name[max(len(name)-2, 0):]]; quarters != 0 {
			pose = terrain.Pose{Facing: turned(pose.Facing, quarters), Open: true}
		}
	case terrain.ShapeLiquid:
		pose = k.block.Info().Pose
		if strings.HasSuffix(name, "_flowing") {
			pose = (terrain.Pose{Level: max(param2&7, 1), Flowing: true})
			if param2&8 != 0 {
				pose.Level = terrain.FullLevel
			}
		}
	default:
		pose.Upper = param2&31>>2 == upsideDown
	}
	return kind{block: posed(k.block, pose)}
}

// toLuanti returns a node that reads back as the block, given the block under it.
func (t *Table) toLuanti(b, under terrain.Block) (name string, param2 byte) {
	info := b.Info()
	switch {
	case b == terrain.Air:
		return "air", 0
	case info.Shape == terrain.ShapeDoor && info.Upper && !under.Info().Upper && t.fromLuanti(luantiDoorTop, 0, under).block == b:
		return luantiDoorTop, 0
	}
	params := []byte{0, 1, 2, 3, 4, 5, 6, 7, 15, upsideDown << 2}
	if info.Shape == terrain.ShapeTorch || info.Shape == terrain.ShapeLadder {
		params = []byte{byte(max(slices.Index(wallmounted[:], info.Facing), 1))} // 1 is on the floor
	}
	for _, name := range t.namesOf(b) {
		onWall := strings.HasSuffix(name, "torch_wall")
		for _, param2 := range params {
			if !strings.HasPrefix(name, "minecraft:") && onWall == (info.Shape == terrain.ShapeTorch && info.Facing != terrain.NoFacing) &&
				t.fromLuanti(name, param2, terrain.Air).block == b {
				return name, param2
			}
		}
	}
	return ownName(b), 0
}
