package worldmap

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/marks"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/terrain"
)

// A zoom is the level of the tiles that a map shows. The closest shows those of level 0 at twice the size.
const closestZoom, firstZoom, widestZoom = -1, 1, int(terrain.MaxLOD) - 1

// view is a part of the world, laid out in a rectangle with north at the top.
type view struct {
	rect ui.Rect
	// middle is in metres. Its height does not count.
	middle mgl64.Vec3
	zoom   int
	// scale is the pixels to a point.
	scale float64
}

// metres returns how many a point stands for. A column has a whole number of pixels, so tiles meet without a seam.
func (v *view) metres() float64 {
	const columnPoints = 2
	return math.Ldexp(v.scale/max(math.Round(columnPoints*v.scale), 1), v.zoom)
}

// pointOf returns where a place is drawn.
func (v *view) pointOf(pos mgl64.Vec3) (x, y float32) {
	step := pos.Sub(v.middle).Mul(1 / v.metres())
	return v.rect.X + v.rect.W/2 + float32(step[0]), v.rect.Y + v.rect.H/2 + float32(step[2])
}

// placeOf returns the place that is drawn at a point.
func (v *view) placeOf(x, y float32) mgl64.Vec3 {
	step := mgl64.Vec3{float64(x - v.rect.X - v.rect.W/2), 0, float64(y - v.rect.Y - v.rect.H/2)}
	return v.middle.Add(step.Mul(v.metres()))
}

// put moves the view so that a place is drawn at a point.
func (v *view) put(pos mgl64.Vec3, x, y float32) {
	v.middle = v.middle.Add(pos.Sub(v.placeOf(x, y)))
	for axis, metres := range v.middle {
		v.middle[axis] = min(max(metres, -terrain.Edge), terrain.Edge)
	}
}

// tiles returns those that are in view.
func (v *view) tiles() (all []chart.Pos) {
	level := terrain.LOD(max(v.zoom, 0))
	low, high := marks.BlockOf(v.placeOf(v.rect.X, v.rect.Y)), marks.BlockOf(v.placeOf(v.rect.Right(), v.rect.Bottom()))
	first, last := chart.PosOf(low.X, low.Z, level), chart.PosOf(high.X, high.Z, level)
	for z := first.Z; z <= last.Z; z++ {
		for x := first.X; x <= last.X; x++ {
			all = append(all, chart.Pos{X: x, Z: z, Level: level})
		}
	}
	return all
}

// drawSheets draws some sheets, and passes over those that are nil.
func (v *view) drawSheets(u *ui.UI, sheets []*chart.Sheet) {
	pixelMetres := v.metres() / v.scale
	// The pixel of the world's origin is rounded once, for all of them.
	left := math.Round(float64(v.rect.X+v.rect.W/2)*v.scale - v.middle[0]/pixelMetres)
	top := math.Round(float64(v.rect.Y+v.rect.H/2)*v.scale - v.middle[2]/pixelMetres)
	for _, s := range sheets {
		if s == nil {
			continue
		}
		west, north := s.Corner()
		x, y, edge := (left+west/pixelMetres)/v.scale, (top+north/pixelMetres)/v.scale, s.Metres()/v.metres()
		r := ui.Rect{X: float32(x), Y: float32(y), W: float32(edge), H: float32(edge)}
		u.Picture(r, "map", s.Number, ui.White, func(int) image.Image { return s.Picture })
	}
}
