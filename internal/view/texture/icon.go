package texture

import (
	"image"
	"image/color"
	"math"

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
	return icon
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
