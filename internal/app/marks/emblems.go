package marks

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/vector"
)

// Each shape reports whether it has a point of a square that runs from -1 to 1, with y downward.

func inPin(x, y float64) bool {
	head := math.Hypot(x, y+0.28)
	return head > 0.22 && (head < 0.56 || y > 0 && math.Abs(x) < 0.56*(0.88-y))
}

func inGravestone(x, y float64) bool {
	x = math.Abs(x)
	stone := math.Hypot(x, min(y+0.25, 0)) < 0.58 && y < 0.8 || x < 0.8 && y > 0.6 && y < 0.85
	cross := x < 0.09 && y > -0.55 && y < 0.35 || x < 0.32 && math.Abs(y+0.2) < 0.09
	return stone && !cross
}

func inBed(x, y float64) bool {
	posts := y < 0.8 && (x < -0.64 && y > -0.5 || x > 0.64 && y > 0.1)
	blanket := x > -0.08 && y > -0.12 && y < 0.5
	return math.Abs(x) < 0.86 && (posts || blanket || y > 0.26 && y < 0.5) || math.Hypot(x+0.36, y) < 0.19
}

func inFigure(x, y float64) bool {
	return math.Hypot(x, y+0.42) < 0.38 || math.Hypot(x, y-0.75) < 0.68 && y < 0.85
}

func inFlag(x, y float64) bool {
	pole := math.Abs(x+0.1) < 0.1 && math.Abs(y) < 0.88
	return pole || x > -0.1 && math.Abs(y+0.42) < 0.46*(0.92-x)
}

// EmblemPicture returns a white shape with a black edge. The shape is as those above are.
func EmblemPicture(edge int, shape func(x, y float64) bool) image.Image {
	const samples = 3
	cover := image.NewAlpha(image.Rect(0, 0, edge, edge))
	unit := func(sample int) float64 { return (2*float64(sample)+1)/float64(edge*samples) - 1 }
	for y := range edge * samples {
		for x := range edge * samples {
			if shape(unit(x), unit(y)) {
				cover.Pix[y/samples*edge+x/samples] += 255 / (samples * samples)
			}
		}
	}
	picture, rim := image.NewNRGBA(cover.Rect), max(edge/14, 1)
	for i, white := range cover.Pix {
		x, y, opacity := i%edge, i/edge, white
		for around := range 9 {
			opacity = max(opacity, cover.AlphaAt(x+(around%3-1)*rim, y+(around/3-1)*rim).A)
		}
		picture.SetNRGBA(x, y, color.NRGBA{white, white, white, opacity})
	}
	return picture
}

// arrowPicture returns a white arrowhead with a black edge, turned some degrees from pointing up.
func arrowPicture(edge int, degrees float64) image.Image {
	picture, half := image.NewNRGBA(image.Rect(0, 0, edge, edge)), float64(edge)/2
	for layer, fill := range []image.Image{image.Black, image.White} {
		shape := vector.NewRasterizer(edge, edge)
		for i, corner := range [][2]float64{{0, 1}, {2.45, 1}, {math.Pi, 0.5}, {-2.45, 1}} { // angle and reach
			sin, cos := math.Sincos(corner[0] + degrees*math.Pi/180)
			reach := half * corner[1] * (1 - 0.35*float64(layer))
			if x, y := float32(half+reach*sin), float32(half-reach*cos); i == 0 {
				shape.MoveTo(x, y)
			} else {
				shape.LineTo(x, y)
			}
		}
		shape.ClosePath()
		shape.Draw(picture, picture.Rect, fill, image.Point{})
	}
	return picture
}
