package render

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/internal/app/screens"
	"terrace.example/terrace/runtime"
)

const (
	// shortestFrame keeps a driver without vsync from spinning, and menuFrame does so more in the menus.
	shortestFrame, menuFrame = 2 * time.Millisecond, 16 * time.Millisecond
	// hiddenFrame is the pace while the window is minimised.
	hiddenFrame = 100 * time.Millisecond
	// dueFrame is how soon the next frame should start.
	dueFrame = 50 * time.Millisecond
	// menuTime is the time of day behind the menus.
	menuTime = 0.4
)

// frames is a window showing an app.
type frames struct {
	*Window
	input
	app  *screens.App
	rt   *runtime.Runtime
	lane *runtime.Lane
	err  error

	began     runtime.Time
	frameTime time.Duration // smoothed
	shot      shot
}

// Show draws an app until the window is closed, the app ends, or the screenshot is saved. The report is
// that of the screenshot, if it was.
func (w *Window) Show(rt *runtime.Runtime, app *screens.App) (*Report, error) {
	f := &frames{Window: w, app: app, rt: rt, lane: rt.NewThreadLane(), began: rt.Now(), frameTime: time.Second / 60}
	if w.options.Screenshot == "" {
		f.listen()
	}
	f.schedule(0)
	f.lane.Serve()
	if !f.shot.saved {
		return nil, f.err
	}
	return &f.shot.report, f.err
}

func (f *frames) schedule(after time.Duration) {
	start := max(f.began.Add(after), f.rt.Now())
	f.rt.Submit(runtime.Task{Name: "draw a frame", Tier: 1, Lane: f.lane, NotBefore: start, Deadline: start.Add(dueFrame), Run: f.frame})
}

func (f *frames) frame(*runtime.Turn) {
	now := f.rt.Now()
	elapsed := now.Sub(f.began)
	f.began, f.frameTime = now, f.frameTime+(elapsed-f.frameTime)/8
	f.poll()
	f.app.Update()
	f.followGame()
	if f.options.Screenshot == "" {
		f.capture(f.app.Captures())
		f.apply(f.app.Prefs())
	}
	width, height := f.glfw.GetFramebufferSize()
	next := shortestFrame
	if f.scenery.client == nil {
		next = menuFrame
	}
	if width == 0 || height == 0 || f.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		next = hiddenFrame
	} else {
		f.err = f.draw(width, height, elapsed)
	}
	select {
	case <-f.rt.Failed():
		f.lane.Close()
	default:
	}
	if f.err != nil || f.shot.saved || f.app.Done() || f.glfw.ShouldClose() {
		f.lane.Close()
	}
	f.schedule(next)
}

// followGame keeps the scenery on the app's client.
func (f *frames) followGame() {
	if c := f.app.Client(); c != f.scenery.client {
		f.scenery.leave()
		if c != nil {
			f.scenery.enter(f.rt, surroundings{c, f.expected.Swap(nil)})
			f.shot = (shot{})
			if f.options.Screenshot == "" {
				f.options.Started = time.Now()
			}
		}
	}
}

func (f *frames) draw(width, height int, elapsed time.Duration) error {
	frame := screens.Frame{Width: width, Height: height, Time: f.frameTime}
	if f.scenery.client == nil {
		f.scenery.drawSky(width, height, menuTime)
	} else {
		cam, err := f.scenery.draw(sight{f.app.Sight(), width, height, elapsed, f.frameTime})
		if err != nil {
			return err
		}
		drawn := f.scenery.progress()
		frame.Terrain, frame.Cells, frame.Quads, frame.Entities = drawn.shown, drawn.cellsDrawn, drawn.quadsDrawn, f.scenery.entities
		frame.Project = func(place [3]float64) (x, y float32, ok bool) { return cam.toScreen(place) }
	}
	f.canvas.draw(f.app.Draw(frame), width, height)
	if f.app.WantsPicture() {
		f.app.KeepPicture(readPicture(width, height))
	}
	if err := f.watchForShot(width, height); err != nil {
		return err
	}
	f.glfw.SwapBuffers()
	return nil
}
