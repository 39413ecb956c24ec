package game

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
)

const (
	// TextureSize is the edge of every texture in a catalogue, in texels.
	TextureSize = 16
	// MaxTextureEdge is that of the largest PNG that is accepted, and reduced.
	MaxTextureEdge = 512
	// reducedBytes is more than any reduced texture takes. One that is larger carries something else.
	reducedBytes = 4*TextureSize*TextureSize + 256
)

// reduce returns a PNG at [TextureSize], and the mean colour of what is not clear in it.
func reduce(file []byte) ([]byte, color.RGBA, error) {
	size, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, color.RGBA{}, fmt.Errorf("it is not a PNG: %w", err)
	}
	if max(size.Width, size.Height) > MaxTextureEdge {
		err = fmt.Errorf("it is %d by %d; the limit is %d on each side", size.Width, size.Height, MaxTextureEdge)
		return nil, color.RGBA{}, err
	}
	from, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, color.RGBA{}, fmt.Errorf("it is a damaged PNG: %w", err)
	}
	to := image.NewNRGBA(image.Rect(0, 0, TextureSize, TextureSize))
	for i := range TextureSize * TextureSize {
		x, y := i%TextureSize, i/TextureSize
		left, top := x*size.Width/TextureSize, y*size.Height/TextureSize
		right, bottom := (x+1)*size.Width/TextureSize, (y+1)*size.Height/TextureSize
		to.SetNRGBA(x, y, mean(from, image.Rect(left, top, max(right, left+1), max(bottom, top+1))))
	}
	if from.Bounds() != to.Bounds() || len(file) > reducedBytes {
		var out bytes.Buffer
		err = png.Encode(&out, to)
		file = out.Bytes()
	}
	c := mean(to, to.Bounds())
	return file, color.RGBA{c.R, c.G, c.B, 255}, err
}

// mean uses integers, as a block's colour is part of what it is, and replays compare that.
func mean(picture image.Image, area image.Rectangle) color.NRGBA {
	var red, green, blue, alpha uint64
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			r, g, b, a := picture.At(x, y).RGBA()
			red, green, blue, alpha = red+uint64(r), green+uint64(g), blue+uint64(b), alpha+uint64(a)
		}
	}
	channel := func(sum uint64) uint8 { return uint8((sum*255 + alpha/2) / max(alpha, 1)) }
	return color.NRGBA{channel(red), channel(green), channel(blue), uint8(alpha / uint64(area.Dx()*area.Dy()) >> 8)}
}
