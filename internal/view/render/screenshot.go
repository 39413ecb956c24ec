package render

import (
	"fmt"
	"image"
	"math"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrace.example/terrace/internal/app/screens"
)

// Report is what a screenshot measured.
type Report struct {
	// FirstTerrain and Complete are the milliseconds until a frame showed some terrain, and all of it.
	FirstTerrain int64 `json:"first_terrain_ms"`
	Complete     int64 `json:"complete_ms"`
	// Cells and Quads are those all around, and QuadsDrawn those that the last frame drew.
	Cells      int     `json:"cells"`
	Quads      int     `json:"quads"`
	QuadsDrawn int     `json:"quads_drawn"`
	BytesIn    int64   `json:"bytes_in"`
	FPS        float64 `json:"fps"`
}

// settleTime is how long the complete view is drawn, to measure its rate.
const settleTime = 2 * time.Second

type shot struct {
	report    Report
	completed time.Time
	frames    int
	saved     bool
}

// watchForShot is called when a frame has been drawn and not yet shown.
func (f *frames) watchForShot(width, height int) error {
	s, scene := &f.shot, f.scenery.progress()
	if !scene.shown || f.options.Screenshot == "" && !s.completed.IsZero() {
		return nil
	}
	since := func() int64 {
		gl.Finish()
		return time.Since(f.options.Started).Milliseconds()
	}
	if s.report.FirstTerrain == 0 && scene.quadsDrawn > 0 {
		s.report.FirstTerrain = since()
	}
	if s.completed.IsZero() {
		if scene.complete && f.scenery.client.Stats().PendingCells == 0 {
			s.report.Complete, s.completed = since(), time.Now()
			f.options.Logger.Info("the world is on screen", "first_terrain_ms", s.report.FirstTerrain, "complete_ms", s.report.Complete)
		}
		return nil
	}
	s.frames++
	if time.Since(s.completed) < settleTime {
		return nil
	}
	gl.Finish()
	s.report.FPS = math.Round(float64(s.frames)/time.Since(s.completed).Seconds()*10) / 10
	s.report.Cells, s.report.QuadsDrawn, s.report.BytesIn = scene.cells, scene.quadsDrawn, f.scenery.client.Stats().BytesIn
	s.report.Quads, s.saved = scene.quads, true
	if code := gl.GetError(); code != gl.NO_ERROR {
		return fmt.Errorf("OpenGL reported error %#x", code)
	}
	return screens.SavePicture(f.options.Screenshot, readPicture(width, height))
}

func readPicture(width, height int) image.Image {
	upsideDown, picture := make([]byte, 4*width*height), image.NewNRGBA(image.Rect(0, 0, width, height))
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(upsideDown))
	for y := range height {
		copy(picture.Pix[y*picture.Stride:][:4*width], upsideDown[(height-1-y)*4*width:])
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}
