package models

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/terrain"
)

const (
	// A fence fades out at fenceMetres from the eye, and is made of panes that are paneMetres square.
	fenceMetres, paneMetres = 40, 4
	// fenceInset keeps it out of the faces of blocks, and of a neighbour's fence.
	fenceInset = 0.02
)

// Fence adds the four walls of a box as a glowing grid, as far as they are near the eye. Pixel is the angle that
// one spans.
func (s *Sketch) Fence(box terrain.Box, colour mgl32.Vec3, pixel float32) {
	low, high := Corner(box.Min), Corner(box.Max).Add(mgl64.Vec3{1, 1, 1})
	s.pen(mgl32.Vec3{2: 1})
	s.clear = true
	for _, across := range [...]int{0, 2} {
		for _, at := range [...]float64{low[across] - fenceInset, high[across] + fenceInset} {
			w := wall{sketch: s, along: 2 - across, low: low, high: high, colour: colour, pixel: float64(pixel)}
			w.low[across], w.high[across] = at, at
			if math.Abs(at-s.eye[across]) < fenceMetres {
				w.draw()
			}
		}
	}
}

// wall is an upright rectangle, which runs along one axis.
type wall struct {
	sketch    *Sketch
	along     int
	low, high mgl64.Vec3
	colour    mgl32.Vec3
	pixel     float64
}

// cuts returns where panes start and end on an axis, within sight.
func (w *wall) cuts(axis int) (cuts []float64) {
	eye := w.sketch.eye[axis]
	from := max(w.low[axis], math.Floor((eye-fenceMetres)/paneMetres)*paneMetres)
	to := min(w.high[axis], eye+fenceMetres)
	for at := from; at < to; at = (math.Floor(at/paneMetres) + 1) * paneMetres {
		cuts = append(cuts, at)
	}
	return append(cuts, to)
}

func (w *wall) draw() {
	const paneAlpha, lineAlpha, edgeAlpha = 0.10, 0.45, 0.95
	columns, rows := w.cuts(w.along), w.cuts(1)
	for i := 1; i < len(columns); i++ {
		for j := 1; j < len(rows); j++ {
			left, right, bottom, top := columns[i-1], columns[i], rows[j-1], rows[j]
			thin := w.point(left, bottom).Len() * w.pixel * 0.7
			w.rectangle(left, right, bottom, top, paneAlpha)
			w.rectangle(left-thin, left+thin, bottom, top, lineAlpha)
			w.rectangle(left, right, bottom-thin, bottom+thin, lineAlpha)
			for _, end := range [...]float64{left, right} {
				if end == w.low[w.along] || end == w.high[w.along] {
					w.rectangle(end-2*thin, end+2*thin, bottom, top, edgeAlpha)
				}
			}
			if top == w.high[1] {
				w.rectangle(left, right, top-2*thin, top+2*thin, edgeAlpha)
			}
		}
	}
}

// point returns one of the wall's, from the eye.
func (w *wall) point(along, height float64) mgl64.Vec3 {
	p := w.low
	p[w.along], p[1] = along, height
	return p.Sub(w.sketch.eye)
}

// rectangle fades with distance, and faster with height, so that a wall of every height does not fill the sky.
func (w *wall) rectangle(left, right, bottom, top float64, alpha float32) {
	var corners [4]Vertex
	seen := false
	for i, at := range [...][2]float64{{left, top}, {right, top}, {left, bottom}, {right, bottom}} {
		p := w.point(at[0], at[1])
		away := math.Hypot(math.Hypot(p[0], p[2]), max(2.5*p[1], -p[1]))
		fade := float32(min(max(2*(1-away/fenceMetres), 0), 1))
		seen = seen || fade > 0
		corners[i] = Vertex{
			Position: mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])},
			Place:    mgl32.Vec3{0.5, 0.5, float32(texture.Blank)},
			Colour:   w.colour.Vec4(alpha * fade),
			Light:    w.sketch.light,
		}
	}
	if seen {
		w.sketch.quad(&corners)
	}
}
