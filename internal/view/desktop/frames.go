package desktop

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/render"
	"terrace.example/terrace/runtime"
)

const (
	// The least time from one frame to the next, which keeps a driver without vsync from spinning: in a game, in the
	// menus, and while the window is minimised.
	gameFrame, menuFrame, hiddenFrame = 2 * time.Millisecond, 16 * time.Millisecond, 100 * time.Millisecond
	// dueFrame is the deadline of a frame's task.
	dueFrame = 50 * time.Millisecond
)

// frames is a window showing an app.
type frames struct {
	*Window
	input
	app  display.App
	lane *runtime.Lane
	err  error

	// began is when the latest frame did, and usual is a running mean of the time between frames.
	began runtime.Time
	usual time.Duration
	shot  shot
}

// Show draws an app until the window is closed, the app ends, or the screenshot is saved. The report is nil unless
// the screenshot was taken.
func (w *Window) Show(app display.App) (*Report, error) {
	f := &frames{Window: w, app: app, lane: w.rt.NewThreadLane(), began: w.rt.Now(), usual: time.Second / 60}
	if w.interactive() {
		f.listen()
	}
	f.schedule(0)
	f.lane.Serve()
	if !f.shot.saved {
		return nil, f.err
	}
	return &f.shot.report, f.err
}

// schedule has the next frame start no sooner than some time after the latest one did.
func (f *frames) schedule(after time.Duration) {
	start := max(f.began.Add(after), f.rt.Now())
	f.rt.Submit(runtime.Task{
		Name: "draw a frame", Tier: 1, Lane: f.lane, NotBefore: start, Deadline: start.Add(dueFrame), Run: f.frame,
	})
}

func (f *frames) frame(*runtime.Turn) {
	now := f.rt.Now()
	elapsed := now.Sub(f.began)
	f.began = now
	f.usual += (elapsed - f.usual) / 8
	f.poll()
	f.app.Update()
	f.followGame()
	if f.interactive() {
		f.capture(f.app.Captures())
		f.apply(f.app.Settings())
	}
	width, height := f.glfw.GetFramebufferSize()
	next := gameFrame
	if f.app.Client() == nil {
		next = menuFrame
	}
	if width == 0 || height == 0 || f.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		next = hiddenFrame
	} else {
		f.err = f.draw(render.Frame{Width: width, Height: height, Scale: 1, Brightness: 0.5, Elapsed: elapsed})
	}
	if f.over() {
		f.lane.Close()
	}
	f.schedule(next)
}

// over reports whether there are to be no more frames.
func (f *frames) over() bool {
	select {
	case <-f.rt.Failed():
		return true
	default:
		return f.err != nil || f.shot.saved || f.app.Done() || f.glfw.ShouldClose()
	}
}

// followGame keeps the renderer on the app's game, and starts timing each new one.
func (f *frames) followGame() {
	c := f.app.Client()
	changed := f.renderer.Follow(c)
	if !changed {
		return
	}
	f.shot = shot{client: c, started: f.options.Started}
	if f.interactive() {
		f.shot.started = time.Now()
	}
}

func (f *frames) draw(frame render.Frame) error {
	under, err := f.renderer.DrawWorld(f.app, frame)
	if err != nil {
		return err
	}
	under.Time = f.usual
	canvas := f.app.Draw(under)
	f.followCaret(canvas.Caret)
	f.renderer.DrawInterface(canvas, frame)
	if f.app.WantsPicture() {
		picture := f.renderer.Picture(frame.Width, frame.Height)
		f.app.KeepPicture(func(path string) error { return savePicture(path, picture) })
	}
	if err := f.watchForShot(frame.Width, frame.Height); err != nil {
		return err
	}
	f.glfw.SwapBuffers()
	return nil
}
