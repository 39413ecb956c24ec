package desktop

import (
	"image"
	"time"

	"terrace.example/terrace/internal/view/display"
)

// loadTime is how long a game's terrain is given to arrive. One who keeps moving may never have all of it.
const loadTime = 10 * time.Second

// posed is an app that is seen from a chosen sight.
type posed struct {
	display.App
	sight display.Sight
}

func (p posed) Sight() display.Sight { return p.sight }

// Photograph implements [display.Window]. It draws in the back buffer, which the next frame covers.
func (w *Window) Photograph(from display.Sight) image.Image {
	f := w.showing
	if f == nil || f.latest.Width == 0 || w.options.Debug != "" || !w.renderer.Progress().Shown {
		return nil
	}
	if f.shot.completed.IsZero() && time.Since(f.shot.started) < loadTime {
		return nil
	}
	frame := f.latest
	frame.Width, frame.Height = w.glfw.GetFramebufferSize()
	if frame.Width == 0 || frame.Height == 0 {
		return nil
	}
	if _, err := w.renderer.DrawWorld(posed{f.app, from}, frame); err != nil {
		return nil
	}
	return w.renderer.Picture(frame.Width, frame.Height)
}
