// Package texture draws the blocks' textures and the clouds.
package texture

import (
	"image"
	"image/color"
	"strings"

	"terrace.example/terrace/terrain"
)

// Size is the edge of a block's texture, in texels.
const Size = 16

// Side is which of a block's textures.
type Side int

// The sides, in the order of their layers.
const (
	Top Side = iota
	Wall
	Bottom
	Sides
)

type rgba [4]float32

func (c rgba) times(f float32) rgba { return rgba{c[0] * f, c[1] * f, c[2] * f, c[3]} }

func fromHex(rgb uint32) rgba {
	return rgba{float32(rgb>>16) / 255, float32(rgb>>8&255) / 255, float32(rgb&255) / 255, 1}
}

func colourOf(name string) rgba {
	b, _ := terrain.BlockNamed(name)
	c := b.Info().Colour
	return fromHex(uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B))
}

// texel is the place that a pattern is asked about.
type texel struct {
	x, y int
	side Side
	base rgba
	seed uint32
}

type pattern func(texel) rgba

// Block returns one of a block's textures. The top's mean is the block's colour, so that it fades
// into the flat colours of the far levels.
func Block(b terrain.Block, side Side) *image.NRGBA {
	name := b.Info().Name
	draw, ok := patterns[name]
	if _, family, _ := strings.Cut(name, "_"); !ok {
		if draw, ok = patterns[family]; !ok {
			draw = grainy
		}
	}
	var texels [Size * Size]rgba
	var sum rgba
	base := colourOf(b.String())
	for i := range texels {
		texels[i] = draw(texel{i % Size, i / Size, side, base, uint32(b)})
		for channel, value := range texels[i] {
			sum[channel] += value / float32(len(texels))
		}
	}
	img := image.NewNRGBA(image.Rect(0, 0, Size, Size))
	for i, t := range texels {
		for channel := range 3 {
			if side == Top && b.Shape() == terrain.ShapeCube && !strings.HasSuffix(name, "log") {
				t[channel] += base[channel] - sum[channel]
			}
		}
		img.SetNRGBA(i%Size, i/Size, color.NRGBA{toByte(t[0]), toByte(t[1]), toByte(t[2]), toByte(t[3])})
	}
	return img
}

func toByte(f float32) uint8 { return uint8(min(max(f, 0), 1)*255 + 0.5) }

// luck is a random number from −1 to 1 for a point, repeating every period on both axes.
func luck(seed uint32, x, y, period int) float32 {
	h := seed*0x9e3779b9 + uint32((x%period+period)%period)*0x85ebca6b + uint32((y%period+period)%period)*0xc2b2ae35
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32(h>>8)/(1<<23) - 1
}

// grain is luck for patches of w by h texels.
func (t texel) grain(w, h int) float32 {
	return luck(t.seed+uint32(97*w+13*h), t.x/w, t.y/h, Size)
}

// blotch is smooth luck over features of the given size, which tiles.
func (t texel) blotch(size int) float32 { return smooth(t.seed+uint32(size), t.x, t.y, size, Size) }

func smooth(seed uint32, x, y, size, extent int) float32 {
	ease := func(n int) float32 { f := (float32(n%size) + 0.5) / float32(size); return f * f * (3 - 2*f) }
	row := func(dy int) float32 {
		a, b := luck(seed, x/size, y/size+dy, extent/size), luck(seed, x/size+1, y/size+dy, extent/size)
		return a + (b-a)*ease(x)
	}
	return row(0) + (row(1)-row(0))*ease(y)
}

// Mipmaps returns square RGBA pictures that lie one after another, at each size from their own
// down to one texel.
func Mipmaps(texels []byte, edge int) [][]byte {
	levels := [][]byte{texels}
	for ; edge > 1; edge /= 2 {
		from, row := levels[len(levels)-1], 4*edge
		to := make([]byte, 0, len(from)/4)
		for top := 0; top < len(from); top += 2 * row {
			for x := top; x < top+row; x += 8 {
				for i := x; i < x+4; i++ {
					to = append(to, byte((int(from[i])+int(from[i+4])+int(from[i+row])+int(from[i+row+4])+2)/4))
				}
			}
		}
		levels = append(levels, to)
	}
	return levels
}
