package mapping

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/terrain"
)

const minecraftSpace = "minecraft:"

// minecraftFacings holds the values of the property "facing", which mean what ours do.
var minecraftFacings = []string{
	terrain.North: "north", terrain.East: "east", terrain.South: "south", terrain.West: "west",
}

// FromMinecraft returns our block for a block state, such as "minecraft:ladder[facing=east]".
func (t *Table) FromMinecraft(state string) Match {
	name, list, _ := strings.Cut(strings.TrimSuffix(state, "]"), "[")
	if !strings.Contains(name, ":") {
		name = minecraftSpace + name
	}
	match, poseable := t.find(name)
	if !poseable {
		return match
	}
	properties := map[string]string{}
	for property := range strings.SplitSeq(list, ",") {
		key, value, _ := strings.Cut(property, "=")
		properties[key] = value
	}
	if match.Block.Shape() == terrain.ShapeSlab && properties["type"] == "double" {
		if whole, ok := wholeBlockOf(match.Block); ok {
			return Match{Block: whole}
		}
	}
	return Match{Block: posed(match.Block, minecraftPose(match.Block.Shape(), properties))}
}

func minecraftPose(shape terrain.Shape, properties map[string]string) terrain.Pose {
	level, _ := strconv.Atoi(properties["level"])
	if shape == terrain.ShapeLiquid && level > 0 {
		// Their level rises as the water gets shallower, and from 8 up it means falling water.
		pose := terrain.Pose{Level: terrain.FullLevel, Flowing: true}
		if level < terrain.FullLevel {
			pose.Level -= uint8(level)
		}
		return pose
	}
	return terrain.Pose{
		Facing: terrain.Facing(max(slices.Index(minecraftFacings, properties["facing"]), 0)),
		Open:   properties["open"] == "true",
		Upper:  properties["half"] == "upper" || properties["half"] == "top" || properties["type"] == "top",
	}
}

// ToMinecraft returns a block state that reads back as the block.
func (t *Table) ToMinecraft(b terrain.Block) string {
	for _, name := range t.namesOf(b) {
		if !strings.HasPrefix(name, minecraftSpace) || strings.HasSuffix(name, "wall_torch") != isWallTorch(b) {
			continue
		}
		state := name + minecraftProperties(name, b.Info())
		if t.FromMinecraft(state).Block == b {
			return state
		}
	}
	return ownName(b)
}

// minecraftProperties returns what follows their name for a block, with its brackets.
func minecraftProperties(theirName string, info terrain.BlockInfo) string {
	half, slab := "lower", "bottom"
	if info.Upper {
		half, slab = "upper", "top"
	}
	switch {
	case info.Shape == terrain.ShapeDoor:
		return fmt.Sprintf("[facing=%v,half=%s,open=%t]", info.Facing, half, info.Open)
	case info.Shape == terrain.ShapeSlab:
		return fmt.Sprintf("[type=%s]", slab)
	case info.Facing != terrain.NoFacing:
		return fmt.Sprintf("[facing=%v]", info.Facing)
	case info.Flowing:
		return fmt.Sprintf("[level=%d]", cmp.Or(terrain.FullLevel-info.Level, terrain.FullLevel))
	case strings.HasSuffix(theirName, "_leaves"):
		return "[persistent=true]" // or they wither
	}
	return ""
}
