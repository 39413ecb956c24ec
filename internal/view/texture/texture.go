// Package texture draws the game's pictures: blocks, items, skins and clouds.
//
//	atlas := texture.NewAtlas(catalogue)
//	layer := atlas.Block(b)[texture.Top]
//	icon := texture.Icon(catalogue, item, 48)
//
// A block has the look that its name finds in [looks], which each family's file adds to. A look is a pattern, drawn in
// the block's colour. A form has the look of its stuff. For each side, the block's pose is reduced to a swatch, and
// each swatch is drawn once.
package texture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Size is the edge of a texture, in texels.
const Size = game.TextureSize

// Side is a face of a block.
type Side int

// The sides are in the order −X, +X, −Y, +Y, −Z and +Z. Each picture is as seen from outside: upright on a wall, and
// with north up on the top.
const (
	West Side = iota
	East
	Bottom
	Top
	North
	South
	Sides
)

// facing returns the way that a wall looks.
func (s Side) facing() terrain.Facing {
	return [Sides]terrain.Facing{West: terrain.West, East: terrain.East, North: terrain.North, South: terrain.South}[s]
}

// decode returns a mod's texture, or nil if it has none. A catalogue has reduced each to [Size], and
// nothing else is unpacked.
func decode(file []byte) *image.NRGBA {
	if len(file) == 0 {
		return nil
	}
	if size, err := png.DecodeConfig(bytes.NewReader(file)); err != nil || size.Width != Size || size.Height != Size {
		return nil
	}
	from, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	picture := image.NewNRGBA(from.Bounds())
	draw.Draw(picture, picture.Rect, from, image.Point{}, draw.Src)
	bleed(picture)
	return picture
}

// bleed gives clear texels the mean colour of the rest, so that mipmaps do not darken the edges.
func bleed(picture *image.NRGBA) {
	var sum [4]int
	for texel := range slices.Chunk(picture.Pix, 4) {
		for channel, value := range texel[:3] {
			sum[channel] += int(value) * int(texel[3])
		}
		sum[3] += int(texel[3])
	}
	for texel := range slices.Chunk(picture.Pix, 4) {
		for channel := 0; channel < 3 && texel[3] == 0; channel++ {
			texel[channel] = uint8(sum[channel] / max(sum[3], 1))
		}
	}
}

// texels is a texture before it is rounded.
type texels [Size * Size]rgba

// paint asks a pattern about every place.
func paint(look pattern, t texel) *texels {
	all := new(texels)
	for i := range all {
		t.x, t.y = i%Size, i/Size
		all[i] = look(t)
	}
	return all
}

// centre shifts the colours so that they have a given mean.
func (all *texels) centre(mean rgba) {
	for channel := range 3 {
		shift := mean[channel]
		for _, t := range all {
			shift -= t[channel] / float32(len(all))
		}
		for i := range all {
			all[i][channel] += shift
		}
	}
}

func (all *texels) picture() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, Size, Size))
	for i, t := range all {
		picture.SetNRGBA(i%Size, i/Size, color.NRGBA{toByte(t[0]), toByte(t[1]), toByte(t[2]), toByte(t[3])})
	}
	bleed(picture)
	return picture
}

// turn moves the texels a quarter turn clockwise.
func (all *texels) turn() {
	before := *all
	for i := range all {
		all[i] = before[(Size-1-i%Size)*Size+i/Size]
	}
}

// mirror exchanges left and right.
func (all *texels) mirror() {
	for row := range slices.Chunk(all[:], Size) {
		slices.Reverse(row)
	}
}
