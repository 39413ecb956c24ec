package texture

import (
	"image"
	"image/color"
	"math"

	"terrace.example/terrace/game"
	"terrace.example/terrace/terrain"
)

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
		look = func(x, y float32) rgba { return sample(flat, ((x+shift)*zoom+1)*Size/2, ((y+shift)*zoom+1)*Size/2) }
	} else {
		look = fromCorner(c, item.Block)
	}
	icon := image.NewNRGBA(image.Rect(0, 0, pixels, pixels))
	for i := range pixels * pixels {
		var sum rgba
		for _, at := range [4][2]float32{{0.375, 0.125}, {0.875, 0.375}, {0.625, 0.875}, {0.125, 0.625}} {
			s := look(2*(float32(i%pixels)+at[0])/float32(pixels)-1, 2*(float32(i/pixels)+at[1])/float32(pixels)-1)
			sum = rgba{sum[0] + s[0]*s[3], sum[1] + s[1]*s[3], sum[2] + s[2]*s[3], sum[3] + s[3]}
		}
		if sum[3] > 0 {
			sum = sum.times(1 / sum[3])
			mean := color.NRGBA{toByte(sum[0]), toByte(sum[1]), toByte(sum[2]), toByte(sum[3] / 4)}
			icon.SetNRGBA(i%pixels, i/pixels, mean)
		}
	}
	return icon
}

func sample(picture *image.NRGBA, x, y float32) rgba {
	c := picture.NRGBAAt(int(math.Floor(float64(x))), int(math.Floor(float64(y))))
	return rgba{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, float32(c.A) / 255}
}

// fromCorner returns a block as seen from far along +X, +Y and +Z.
func fromCorner(c *game.Catalogue, b terrain.Block) func(x, y float32) rgba {
	sides := [3]*image.NRGBA{block(c, b, East), block(c, b, Top), block(c, b, South)}
	lights := [3]float32{0.66, 1.04, 0.84}
	boxes, leastAlpha := b.Info().Boxes, float32(1)
	switch b.Shape() {
	case terrain.ShapeLiquid:
		boxes, leastAlpha = []terrain.Extent{{Max: [3]uint8{Size, Size - 2, Size}}}, 0.85
	case terrain.ShapePane:
		leastAlpha = 0.3
	default:
	}
	return func(x, y float32) rgba {
		// The ray is start − t·(1, 1, 1), in texels.
		across, down := x*Size*0.6, y*Size*1.04
		start := [3]float32{across, -down, -across}
		nearest, face := float32(math.Inf(1)), -1
		for _, box := range boxes {
			enter, leave, axis := float32(math.Inf(-1)), float32(math.Inf(1)), 0
			for a, s := range start {
				if t := s - float32(box.Max[a]); t > enter {
					enter, axis = t, a
				}
				leave = min(leave, s-float32(box.Min[a]))
			}
			if enter < leave && enter < nearest {
				nearest, face = enter, axis
			}
		}
		if face < 0 {
			return rgba{}
		}
		p := [3]float32{start[0] - nearest, start[1] - nearest, start[2] - nearest}
		at := [3][2]float32{{Size - p[2], Size - p[1]}, {p[0], p[2]}, {p[0], Size - p[1]}}[face]
		colour := sample(sides[face], min(at[0], Size-0.01), min(at[1], Size-0.01)).times(lights[face])
		colour[3] = max(colour[3], leastAlpha)
		return colour
	}
}
