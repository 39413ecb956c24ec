package texture

import (
	"image"
	"image/color"
	"slices"

	"terrace.example/terrace/terrain"
)

// The places in a mod's block's textures.
const (
	topFile = iota
	wallFile
	bottomFile
	frontFile
)

// cutting is all that decides one texture of a mod's block. Sides and states with equal cuttings are drawn once.
type cutting struct {
	// file is the first byte of its PNG, which the states that share the PNG share too. It is nil if there is none.
	file  *byte
	shape terrain.Shape
	swatch
}

// lentLooks has the look of a mod's block that has one of these shapes and no texture.
var lentLooks = map[terrain.Shape]string{
	terrain.ShapeDoor: "door", terrain.ShapeTorch: "torch", terrain.ShapeFoliage: "leaves", terrain.ShapeLace: "vine",
}

// addedFinish has nothing to do with a built-in block of the same name.
func addedFinish(info *terrain.BlockInfo) finish {
	if key, ok := lentLooks[info.Shape]; ok {
		return finish{looks()[key], info.Name}
	}
	return finish{undrawn(info.Shape), info.Name}
}

// cuttingOf returns what a mod's block shows on one side, and the PNG for that if it has any.
func cuttingOf(info *terrain.BlockInfo, files *[4][]byte, side Side) (cutting, []byte) {
	first := slices.IndexFunc(files[:], func(file []byte) bool { return len(file) > 0 })
	if first < 0 {
		f := addedFinish(info)
		return cutting{shape: info.Shape, swatch: f.swatch(info, side)}, nil
	}
	f := finish{look: look{fit: unfitted}}
	s := f.swatch(info, side)
	which := [...]int{above: topFile, below: bottomFile, front: wallFile, flank: wallFile, back: wallFile}[s.view]
	switch turned := info.Facing != terrain.NoFacing; {
	case info.Shape == terrain.ShapeDoor, info.Shape == terrain.ShapePlant:
		which = wallFile
		if s.pose.Upper {
			which = topFile
		}
	case turned && side.facing() == info.Facing && len(files[frontFile]) > 0:
		which = frontFile
	case turned && side == Top && info.Placing == terrain.PlacedTowards && len(files[topFile]) > 0:
		s.quarters = uint8(info.Facing-terrain.South) & 3 // so that the foot of the picture is at the front
	}
	if info.Shape != terrain.ShapeTorch {
		s.view, s.pose = above, terrain.Pose{}
	}
	s.colour = color.RGBA{}
	if len(files[which]) == 0 {
		which = first
	}
	return cutting{&files[which][0], info.Shape, s}, files[which]
}

// draw returns the picture of one of a block's cuttings.
func (c *cutting) draw(info *terrain.BlockInfo, file []byte) *image.NRGBA {
	from := decode(file)
	if from == nil {
		f, s := addedFinish(info), c.swatch
		s.colour = info.Colour
		return f.draw(s)
	}
	picture := image.NewNRGBA(from.Rect)
	for i := range Size * Size {
		picture.SetNRGBA(i%Size, i/Size, from.NRGBAAt(c.source(i%Size, i/Size)))
	}
	return picture
}

// source returns the texel of the PNG that is shown at a place.
func (c *cutting) source(x, y int) (int, int) {
	if c.shape == terrain.ShapeTorch {
		// Every side has the two middle columns, from the tip down. A wall holds it higher.
		const middle, tip, raised = Size/2 - 1, 6, 3
		switch {
		case c.view == above:
			y = tip
		case c.pose.Mount == terrain.OnWall:
			y = min(y+raised, Size-1)
		}
		return middle + (x+1)%2, y
	}
	if c.mirrored {
		x = Size - 1 - x
	}
	for range c.quarters {
		x, y = y, Size-1-x
	}
	return x, y
}

// addedBlock returns the layers of a mod's block.
func (p *packer) addedBlock(b terrain.Block, files *[4][]byte) (layers [Sides]Layer) {
	info := b.Info()
	for side := range Sides {
		c, file := cuttingOf(&info, files, side)
		layer, drawn := p.byCutting[c]
		if !drawn {
			layer = p.add(c.draw(&info, file))
			p.byCutting[c] = layer
		}
		layers[side] = layer
	}
	return layers
}
