package mapping

import (
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/terrain"
)

const minecraftSpace = "minecraft:"

// The values of properties that mean what ours do.
var (
	minecraftFacings = []string{
		terrain.North: "north", terrain.East: "east", terrain.South: "south", terrain.West: "west",
	}
	minecraftAxes    = []string{terrain.Upright: "y", terrain.AlongX: "x", terrain.AlongZ: "z"}
	minecraftFaces   = []string{terrain.OnFloor: "floor", terrain.OnWall: "wall", terrain.OnCeiling: "ceiling"}
	minecraftCorners = []string{
		terrain.Straight: "straight", terrain.InnerLeft: "inner_left", terrain.InnerRight: "inner_right",
		terrain.OuterLeft: "outer_left", terrain.OuterRight: "outer_right",
	}
)

// minecraftTracks has the values of a rail's "shape".
var minecraftTracks = map[string]terrain.Pose{
	"north_south":     {Links: through(terrain.North)},
	"east_west":       {Links: through(terrain.East)},
	"ascending_north": {Links: through(terrain.North), Facing: terrain.North},
	"ascending_east":  {Links: through(terrain.East), Facing: terrain.East},
	"ascending_south": {Links: through(terrain.South), Facing: terrain.South},
	"ascending_west":  {Links: through(terrain.West), Facing: terrain.West},
	"north_east":      {Links: terrain.North.Link() | terrain.East.Link()},
	"north_west":      {Links: terrain.North.Link() | terrain.West.Link()},
	"south_east":      {Links: terrain.South.Link() | terrain.East.Link()},
	"south_west":      {Links: terrain.South.Link() | terrain.West.Link()},
}

// ripeCrop is the Count of one of our crops when it is fully grown.
const ripeCrop = 4

// minecraftState is a name with its namespace, and its properties as KEY=VALUE.
type minecraftState struct {
	name       string
	properties []string
}

// FromMinecraft returns our block for a block state, such as "minecraft:ladder[facing=east]".
func (t *Table) FromMinecraft(state string) Match {
	name, list, _ := strings.Cut(strings.TrimSuffix(state, "]"), "[")
	if !strings.Contains(name, ":") {
		name = minecraftSpace + name
	}
	s := minecraftState{name, strings.Split(list, ",")}
	match, poseable := t.find(minecraft(), name, s.properties)
	switch {
	case !poseable:
	case match.Block.Shape() == terrain.ShapeSlab && s.get("type") == "double":
		match.Block = wholeBlockOf(match.Block)
	default:
		info := match.Block.Info()
		match.Block, match.Unjoined = posed(match.Block, s.pose(&info)), s.isUnjoined(info.Joint)
	}
	return match
}

// get returns the value of the first of some keys that the state has.
func (s minecraftState) get(keys ...string) string {
	for _, wanted := range keys {
		for _, property := range s.properties {
			if key, value, _ := strings.Cut(property, "="); key == wanted {
				return value
			}
		}
	}
	return ""
}

// number is like get, for a number from 0 to 255.
func (s minecraftState) number(keys ...string) (uint8, bool) {
	n, err := strconv.ParseUint(s.get(keys...), 10, 8)
	return uint8(n), err == nil
}

// choice returns the place of a property's value among some, or 0.
func (s minecraftState) choice(key string, values []string) int {
	return max(slices.Index(values, s.get(key)), 0)
}

// flag sets a part of a pose from the first of some keys that the state has.
func (s minecraftState) flag(part *bool, keys ...string) {
	if value := s.get(keys...); value != "" {
		*part = value != "false" && value != "0"
	}
}

func (s minecraftState) hasSides() bool { return s.get(minecraftFacings[terrain.North:]...) != "" }

func (s minecraftState) isUnjoined(joint terrain.Joint) bool {
	switch joint {
	case terrain.StairsJoint, terrain.RailJoint:
		return s.get("shape") == ""
	case terrain.FenceJoint, terrain.WallJoint, terrain.PaneJoint:
		return !s.hasSides()
	default:
		return false
	}
}

// pose returns a block's pose, changed in all that the state says.
func (s minecraftState) pose(info *terrain.BlockInfo) terrain.Pose {
	pose := info.Pose
	switch {
	case info.Shape == terrain.ShapeLiquid:
		return s.liquidPose(pose)
	case info.Joint == terrain.RailJoint:
		if track, ok := minecraftTracks[s.get("shape")]; ok {
			return track
		}
		return pose
	case s.hasSides():
		pose = s.linked(pose, info.Joint)
	}
	if facing := s.facing(); facing != terrain.NoFacing {
		pose.Facing, pose.Axis = facing, axisAlong(facing)
	}
	if s.get("axis") != "" {
		pose.Axis = terrain.Axis(s.choice("axis", minecraftAxes))
	}
	if pose.Mount != terrain.NoMount && info.Shape != terrain.ShapeLace {
		pose.Mount = s.mount(pose.Mount)
	}
	pose.Upper = s.get("half") == "upper" || s.get("half", "type") == "top"
	pose.Corner = terrain.Corner(s.choice("shape", minecraftCorners))
	pose.RightHinge, pose.Head = s.get("hinge") == "right", s.get("part") == "head"
	s.flag(&pose.Open, "open")
	s.flag(&pose.Submerged, "waterlogged")
	s.flag(&pose.On, "lit", "powered", "power")
	if moisture, ok := s.number("moisture"); ok {
		pose.On = moisture > 0
	}
	if count, ok := s.number("layers", "candles", "pickles"); ok {
		pose.Count = count
	}
	if age, ok := s.number("age"); ok {
		pose.Count = 1 + min(age, ripeAge(s.name))*(ripeCrop-1)/ripeAge(s.name)
	}
	return pose
}

// ripeAge returns the "age" of a crop that is fully grown.
func ripeAge(name string) uint8 {
	if name == minecraftSpace+"beetroots" {
		return 3
	}
	return 7
}

// liquidPose reads a level that rises as the liquid gets shallower. From 8 up it is falling.
func (s minecraftState) liquidPose(still terrain.Pose) terrain.Pose {
	level, _ := s.number("level")
	switch {
	case level == 0:
		return still
	case level < terrain.FullLevel:
		return terrain.Pose{Level: terrain.FullLevel - level, Flowing: true}
	}
	return terrain.Pose{Level: terrain.FullLevel, Flowing: true}
}

// linked reads the sides of a fence, a pane, a wall or a vine.
func (s minecraftState) linked(pose terrain.Pose, joint terrain.Joint) terrain.Pose {
	pose.Links = 0
	for way := terrain.North; way <= terrain.West; way++ {
		side := s.get(minecraftFacings[way])
		if side != "" && side != "false" && side != "none" {
			pose.Links |= way.Link()
		}
		pose.Tall = pose.Tall || side == "tall"
	}
	switch {
	case joint != terrain.NoJoint || pose.Links != 0:
		pose.NoPost = s.get("up") == "false"
	case s.get("up") == "true":
		pose.Mount = terrain.OnCeiling
	default:
		pose.Mount = terrain.OnFloor
	}
	return pose
}

func (s minecraftState) facing() terrain.Facing {
	if rotation, ok := s.number("rotation"); ok { // in sixteenths of a turn
		return unrotated(s.name).Turned((int(rotation) + 2) / 4)
	}
	facing := terrain.Facing(s.choice("facing", minecraftFacings))
	switch {
	case s.get("facing") == "" && strings.Contains(s.name, "wall_"):
		return terrain.North
	case s.name == minecraftSpace+"cocoa": // it faces its tree
		return facing.Turned(2)
	case strings.HasSuffix(s.get("attachment"), "_wall"): // a bell's bar then runs the way that it faces
		return facing.Turned(1)
	}
	return facing
}

// unrotated returns the way that a block faces when its "rotation" is 0.
func unrotated(name string) terrain.Facing {
	if strings.HasSuffix(name, "_skull") || strings.HasSuffix(name, "_head") {
		return terrain.North
	}
	return terrain.South
}

// mount returns what holds a block up, given what usually does.
func (s minecraftState) mount(otherwise terrain.Mount) terrain.Mount {
	switch pointing := s.get("facing", "vertical_direction"); {
	case s.get("face") != "":
		return max(terrain.Mount(s.choice("face", minecraftFaces)), terrain.OnFloor)
	case pointing == "down" || s.get("hanging") == "true" || strings.HasSuffix(s.name, "hanging_sign"):
		return terrain.OnCeiling
	case pointing == "up":
		return terrain.OnFloor
	case pointing != "" || strings.Contains(s.name, "wall_"):
		return terrain.OnWall
	}
	return otherwise
}
