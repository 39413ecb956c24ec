package texture

import (
	"image"
	"image/color"
	"math"
	"slices"

	"terrace.example/terrace/game"
)

// samplePlaces is where in each pixel of an icon its colour is taken.
var samplePlaces = [4][2]float32{{0.375, 0.125}, {0.875, 0.375}, {0.625, 0.875}, {0.125, 0.625}}

// Icon returns a square picture of an item: its sprite, or its block seen from a corner.
func Icon(c *game.Catalogue, item game.Item, pixels int) *image.NRGBA {
	var look func(x, y float32) rgba // from −1 to 1, with y down
	if flat := sprite(c, &item); flat != nil {
		// Texels are whole pixels where that leaves little of the square empty.
		zoom := float32(1)
		if whole := pixels / Size * Size; 5*whole >= 4*pixels {
			zoom = float32(pixels) / float32(whole)
		}
		shift := float32(pixels%2) / float32(pixels)
		look = func(x, y float32) rgba {
			return sample(flat.Pix, ((x+shift)*zoom+1)*Size/2, ((y+shift)*zoom+1)*Size/2)
		}
	} else {
		look = fromCorner(c, item.Block).at
	}
	icon := image.NewNRGBA(image.Rect(0, 0, pixels, pixels))
	step := 2 / float32(pixels)
	for y := range pixels {
		for x := range pixels {
			var r, g, b, a float32
			for _, at := range samplePlaces {
				s := look((float32(x)+at[0])*step-1, (float32(y)+at[1])*step-1)
				r, g, b, a = r+s[0]*s[3], g+s[1]*s[3], b+s[2]*s[3], a+s[3]
			}
			if a > 0 {
				icon.SetNRGBA(x, y, color.NRGBA{toByte(r / a), toByte(g / a), toByte(b / a), toByte(a / 4)})
			}
		}
	}
	if isDark(icon) {
		addRim(icon)
	}
	return icon
}

// isDark reports whether an icon would be lost on a slot, which is dark too.
func isDark(icon *image.NRGBA) bool {
	const leastBrightness = 90
	var brightness, weight int
	for c := range slices.Chunk(icon.Pix, 4) {
		brightness += int(max(c[0], c[1], c[2])) * int(c[3])
		weight += int(c[3])
	}
	return brightness < leastBrightness*weight
}

// addRim puts a faint pale line around what an icon shows.
func addRim(icon *image.NRGBA) {
	const opacity, pale = 0.34, 225
	before := &image.NRGBA{Pix: slices.Clone(icon.Pix), Stride: icon.Stride, Rect: icon.Rect}
	for y := range icon.Rect.Dy() {
		for x := range icon.Rect.Dx() {
			c := before.NRGBAAt(x, y)
			beside := max(before.NRGBAAt(x-1, y).A, before.NRGBAAt(x+1, y).A, before.NRGBAAt(x, y-1).A,
				before.NRGBAAt(x, y+1).A)
			if beside <= c.A {
				continue
			}
			rim := opacity * float32(beside-c.A)
			whole := float32(c.A) + rim
			over := func(channel uint8) uint8 { return uint8((float32(channel)*float32(c.A) + pale*rim) / whole) }
			icon.SetNRGBA(x, y, color.NRGBA{over(c.R), over(c.G), over(c.B), uint8(whole)})
		}
	}
}

// sample returns a texel of a layer, which is clear beyond its edges.
func sample(layer []byte, x, y float32) rgba {
	if x < 0 || y < 0 || x >= Size || y >= Size {
		return rgba{}
	}
	c := layer[4*(int(y)*Size+int(x)):][:4]
	const unit = 1.0 / math.MaxUint8
	return rgba{float32(c[0]) * unit, float32(c[1]) * unit, float32(c[2]) * unit, float32(c[3]) * unit}
}
