package terrain

import (
	"image/color"
	"slices"
)

// row returns a block that takes all of its space, or none.
func row(name string, shape Shape, material Material, rgb uint32) BlockInfo {
	colour := color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
	info := BlockInfo{Name: name, Shape: shape, Material: material, Colour: colour}
	switch shape {
	case ShapeCube, ShapeFoliage, ShapePane:
		info.Collision, info.Boxes = wholeBlock, wholeBlock
	case ShapePlant:
		info.Boxes = []Extent{extent(2, 0, 2, 14, 13, 14)}
		info = info.does("attached")
	default:
	}
	return info
}

func cube(name string, material Material, rgb uint32) BlockInfo {
	return row(name, ShapeCube, material, rgb)
}

func rock(name string, rgb uint32) BlockInfo { return cube(name, MaterialStone, rgb) }

func foliage(name string, rgb uint32) BlockInfo { return row(name, ShapeFoliage, MaterialPlant, rgb) }

func plant(name string, rgb uint32) BlockInfo { return row(name, ShapePlant, MaterialPlant, rgb) }

// shaped returns a row that is not yet of any stuff.
func shaped(shape Shape) BlockInfo { return BlockInfo{Shape: shape} }

func (i BlockInfo) lit(light uint8) BlockInfo {
	i.Light = light
	return i
}

// is returns the row with more traits.
func (i BlockInfo) is(traits Traits) BlockInfo {
	i.Traits |= traits
	return i
}

// does returns the row with one more behaviour, which a file in internal/world/blocks defines.
func (i BlockInfo) does(behaviour string) BlockInfo {
	i.Behaviours = append(slices.Clip(i.Behaviours), behaviour)
	return i
}

func (i BlockInfo) placed(placing Placing) BlockInfo {
	i.Placing = placing
	return i
}

func (i BlockInfo) joined(joint Joint) BlockInfo {
	i.Joint = joint
	return i
}

// posed returns the row in a pose. The geometry is given as if it faced north.
func (i BlockInfo) posed(pose Pose, g geometry) BlockInfo {
	g = g.facing(pose.Facing)
	i.Pose, i.Collision, i.Boxes, i.Model = pose, g.collision, g.boxes, g.model
	return i
}

// as returns the row with a geometry, for a block that has only one state.
func (i BlockInfo) as(g geometry) BlockInfo { return i.posed(Pose{}, g) }

// facings returns the row facing each way.
func (i BlockInfo) facings(pose Pose, g geometry) (rows []BlockInfo) {
	for pose.Facing = North; pose.Facing <= West; pose.Facing++ {
		rows = append(rows, i.posed(pose, g))
	}
	return rows
}

// fronted returns the states of a block that has a front, which it turns to whoever places it.
func (i BlockInfo) fronted(g geometry) []BlockInfo {
	return states(i.placed(PlacedTowards).facings(Pose{}, g))
}

// lying returns the states of a block that can lie along each axis, given its geometry when it stands.
func (i BlockInfo) lying(g geometry) []BlockInfo {
	i = i.placed(PlacedAlong)
	return states([]BlockInfo{
		i.as(g), i.posed(Pose{Axis: AlongX}, g.swapped(0, 1)), i.posed(Pose{Axis: AlongZ}, g.swapped(2, 1)),
	})
}

// whole is the geometry of a cube.
var whole = solid(wholeBlock...)

// states returns all the rows of one block, each with the words for its state. The first is the usual one.
func states(groups ...[]BlockInfo) []BlockInfo {
	rows := slices.Concat(groups...)
	for n := range rows {
		rows[n].State = rows[n].state(rows[0].Pose)
	}
	return rows
}

// only is a list of rows, for those that are written out one by one.
func only(rows ...BlockInfo) []BlockInfo { return rows }

// form is a shape in all of its states, which any stuff can take.
type form []BlockInfo
