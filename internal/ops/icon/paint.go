package main

import (
	"image"
	"image/color"

	"golang.org/x/image/vector"
)

var (
	sky                   = color.NRGBA{0x8e, 0xc5, 0xf0, 0xff}
	grass                 = color.NRGBA{0x6c, 0xb8, 0x48, 0xff}
	litTurf, shadedTurf   = color.NRGBA{0x55, 0x9a, 0x38, 0xff}, color.NRGBA{0x40, 0x7a, 0x2c, 0xff}
	litEarth, shadedEarth = color.NRGBA{0x9c, 0x70, 0x48, 0xff}, color.NRGBA{0x74, 0x51, 0x34, 0xff}
)

// point is a place in the picture, which is one unit across.
type point struct{ x, y float32 }

// paint draws three steps of grass on a tile of sky.
func paint(edge int) image.Image {
	picture := image.NewRGBA(image.Rect(0, 0, edge, edge))
	paintTile(picture)
	const steps, turf = 3, 0.25
	for step := float32(0); step < steps; step++ { // from the back
		near, top := step+1, steps-step
		soil := top - turf
		fill(picture, litEarth, at(0, top, near), at(steps, top, near), at(steps, 0, near), at(0, 0, near))
		fill(picture, litTurf, at(0, top, near), at(steps, top, near), at(steps, soil, near), at(0, soil, near))
		// The side overlaps those of the steps behind, so that no seam shows.
		fill(picture, shadedEarth, at(steps, top, 0), at(steps, top, near), at(steps, 0, near), at(steps, 0, 0))
		fill(picture, shadedTurf,
			at(steps, top, step), at(steps, top, near), at(steps, soil, near), at(steps, soil, step))
		fill(picture, grass, at(0, top, step), at(steps, top, step), at(steps, top, near), at(0, top, near))
	}
	return picture
}

// at returns where a corner of a block is seen. X runs to the lower right, Y upward, and Z to the lower left.
func at(x, y, z float32) point {
	const across, down, up = 0.095, 0.052, 0.105
	return point{0.5 + (x-z)*across, 0.5 + (x+z)*down - y*up}
}

func fill(picture *image.RGBA, colour color.Color, corners ...point) {
	edge := float32(picture.Rect.Dx())
	path := vector.NewRasterizer(picture.Rect.Dx(), picture.Rect.Dy())
	path.MoveTo(corners[0].x*edge, corners[0].y*edge)
	for _, corner := range corners[1:] {
		path.LineTo(corner.x*edge, corner.y*edge)
	}
	path.ClosePath()
	path.Draw(picture, picture.Rect, image.NewUniform(colour), image.Point{})
}

// paintTile draws the rounded square, with the margin that macOS's icons have.
func paintTile(picture *image.RGBA) {
	edge := float32(picture.Rect.Dx())
	low, high, radius := 0.1*edge, 0.9*edge, 0.22*edge
	path := vector.NewRasterizer(picture.Rect.Dx(), picture.Rect.Dy())
	path.MoveTo(low+radius, low)
	path.LineTo(high-radius, low)
	path.QuadTo(high, low, high, low+radius)
	path.LineTo(high, high-radius)
	path.QuadTo(high, high, high-radius, high)
	path.LineTo(low+radius, high)
	path.QuadTo(low, high, low, high-radius)
	path.LineTo(low, low+radius)
	path.QuadTo(low, low, low+radius, low)
	path.Draw(picture, picture.Rect, image.NewUniform(sky), image.Point{})
}
