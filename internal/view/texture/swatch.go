package texture

import (
	"hash/crc32"
	"image"
	"image/color"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// view is which side of a block a pattern is asked for, wherever the block's pose has put that side.
type view uint8

// A block that faces no way has two fronts, to the north and the south, and no back.
const (
	above view = iota
	front
	flank
	below
	back
)

// swatch is all that decides one texture. Sides and states with equal swatches are drawn once.
type swatch struct {
	// name gives the look and the luck.
	name   string
	colour color.RGBA
	view   view
	// pose is only what patterns read.
	pose terrain.Pose
	// The picture is turned clockwise by some quarters, and then mirrored.
	quarters uint8
	mirrored bool
}

// finish is a look, with the name that it is drawn by.
type finish struct {
	look
	name string
}

// finishOf returns the finish of a block that is no mod's.
func finishOf(b terrain.Block, info *terrain.BlockInfo) finish {
	switch {
	case info.Unknown:
		return finish{sided(unknown), "unknown"}
	case b.IsPaint():
		return finish{flat(plaster), "paint"}
	}
	name := drawnAs(info)
	if key, ok := lookKey(name); ok {
		return finish{looks()[key], name}
	}
	return finish{undrawn(info.Shape), name}
}

// swatch returns what a block in this finish shows on one side.
func (f *finish) swatch(info *terrain.BlockInfo, side Side) swatch {
	s := swatch{name: f.name, colour: info.Colour}
	s.view = [Sides]view{West: flank, East: flank, Bottom: below, Top: above, North: front, South: front}[side]
	switch info.Shape {
	case terrain.ShapeCube:
		s.lay(info.Axis, side)
		s.face(info.Facing, side, f)
	case terrain.ShapeDoor:
		s.hang(info.Pose, side)
	case terrain.ShapePlant:
		s.pose = terrain.Pose{Upper: info.Upper, Count: info.Count}
	case terrain.ShapeLiquid:
		s.pose.Flowing = info.Flowing
	case terrain.ShapeTorch:
		if info.Facing != terrain.NoFacing {
			s.pose.Mount = terrain.OnWall
		}
	default:
	}
	s.pose.On = info.On && f.switches
	if f.fit == everySide || f.fit == cutOnce || f.fit == bothEnds && s.view == below {
		s.view = above
	}
	return s
}

// lay puts the top of a lying block on its ends, and turns its walls to run along it.
func (s *swatch) lay(axis terrain.Axis, side Side) {
	alongX, alongZ := side == West || side == East, side == North || side == South
	switch {
	case axis == terrain.Upright:
	case axis == terrain.AlongX && alongX, axis == terrain.AlongZ && alongZ:
		s.view = above
	case axis == terrain.AlongZ && !alongX:
		s.view = front
	default:
		s.view, s.quarters = front, 1
	}
}

// face gives a block one front, on the side that it faces.
func (s *swatch) face(way terrain.Facing, side Side, f *finish) {
	wall := side.facing()
	switch {
	case way == terrain.NoFacing:
		return
	case wall == terrain.NoFacing:
	case wall == way:
		s.view = front
	case wall == way.Turned(2):
		s.view = back
	default:
		s.view = flank
	}
	if f.turns && (side == Top || f.fit == everySide) {
		s.quarters = uint8(way - terrain.North)
	}
}

// hang mirrors a door's upper half on the side where its hinge is on the right. Its edges show its frame.
func (s *swatch) hang(pose terrain.Pose, side Side) {
	hinge := pose.Facing.Turned(-1)
	if pose.Open {
		hinge = pose.Facing.Turned(2)
	} else if pose.RightHinge {
		hinge = pose.Facing.Turned(1)
	}
	s.view = front
	if left := side.facing().Turned(1); pose.Upper && (hinge == left || hinge == left.Turned(2)) {
		s.pose.Upper, s.mirrored = true, hinge != left
	}
}

// draw returns the picture of one of the finish's swatches.
func (f *finish) draw(s swatch) *image.NRGBA {
	seed := f.name
	if f.seed != "" {
		seed = f.seed
	}
	base := fromColour(s.colour)
	all := paint(f.pattern, texel{view: s.view, base: base, seed: crc32.ChecksumIEEE([]byte(seed)), pose: s.pose})
	if s.view == above && f.fit != unfitted && f.fit != cutOnce {
		all.centre(base)
	}
	for range s.quarters {
		all.turn()
	}
	if s.mirrored {
		all.mirror()
	}
	return all.picture()
}

// block returns the texture of one side of a block.
func block(c *game.Catalogue, b terrain.Block, side Side) *image.NRGBA {
	info := b.Info()
	if files, added := c.Textures(b); added {
		cutting, file := cuttingOf(&info, &files, side)
		return cutting.draw(&info, file)
	}
	f := finishOf(b, &info)
	return f.draw(f.swatch(&info, side))
}
