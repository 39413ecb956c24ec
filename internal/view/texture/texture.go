// Package texture draws the game's pictures: blocks, items, skins and clouds.
//
//	atlas := texture.NewAtlas(catalogue)
//	layer := atlas.Block(b)[texture.Top]
//	icon := texture.Icon(catalogue, item, 48)
package texture

import (
	"bytes"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"slices"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

// Size is the edge of a texture, in texels.
const Size = game.TextureSize

// Side is which of a block's textures.
type Side int

// Front is the walls that look along z, and Flank those along x.
const (
	Top Side = iota
	Front
	Flank
	Bottom
	Sides
)

// FaceSides gives the side of each face of a box: −X, +X, −Y, +Y, −Z and +Z.
var FaceSides = [6]Side{Flank, Flank, Bottom, Top, Front, Front}

// block returns one of a block's textures. The top's mean is the block's colour, so that it fades
// into the flat colours of the far levels.
func block(c *game.Catalogue, b terrain.Block, side Side) *image.NRGBA {
	info := b.Info()
	look, name := patternFor(b)
	if added := slices.Index(c.AddedBlocks(), b); added >= 0 {
		file := c.Additions().Blocks[added].Texture([Sides]int{Front: 1, Flank: 1, Bottom: 2}[side])
		if picture := decode(file); picture != nil {
			return picture
		}
		look = undrawn(info.Shape)
	}
	base := fromColour(info.Colour)
	texels := paint(look, texel{side: side, base: base, seed: crc32.ChecksumIEEE([]byte(name)), pose: info.Pose})
	whole := info.Shape == terrain.ShapeCube || info.Shape == terrain.ShapeSlab || info.Shape == terrain.ShapeStairs
	if side == Top && whole && !ownTop[lastWord(name)] && !b.IsPaint() {
		texels.centre(base)
	}
	return texels.picture()
}

// patternFor returns the pattern that suits a block's name, and the name of the stuff that it is cut from.
func patternFor(b terrain.Block) (pattern, string) {
	info := b.Info()
	name := strings.TrimSuffix(strings.TrimSuffix(info.Name, "_slab"), "_stairs")
	switch {
	case info.Unknown:
		return unknown, "unknown"
	case b.IsPaint():
		return plaster, "paint"
	case patterns[name] != nil:
		return patterns[name], name
	}
	if family := patterns[lastWord(name)]; family != nil {
		return family, name
	}
	return undrawn(info.Shape), name
}

// undrawn returns the pattern for a block that has only a colour and a shape.
func undrawn(shape terrain.Shape) pattern {
	switch shape {
	case terrain.ShapePane:
		return glass
	case terrain.ShapePlant:
		return flower
	default:
		return grainy
	}
}

// decode returns a mod's texture, or nil if it has none. A catalogue has reduced each to [Size], and
// nothing else is unpacked.
func decode(file []byte) *image.NRGBA {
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
