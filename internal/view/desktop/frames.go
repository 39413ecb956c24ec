package desktop

import (
	"cmp"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/render"
	"terrace.example/terrace/internal/view/tuning"
	"terrace.example/terrace/runtime"
)

const (
	// The least time from one frame to the next in the menus, and while the window is minimised.
	menuFrame, hiddenFrame = 16 * time.Millisecond, 100 * time.Millisecond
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
	// latest is the last frame that was drawn, and is zero while the window is hidden.
	latest render.Frame
	scaler tuning.Scaler
	// soundFailed is set once that has been logged.
	soundFailed bool
}

// Show draws an app until the window is closed, the app ends, or the screenshot is saved. The report is nil unless
// the screenshot was taken.
func (w *Window) Show(app display.App) (*Report, error) {
	f := &frames{Window: w, app: app, lane: w.rt.NewThreadLane(), began: w.rt.Now(), usual: time.Second / 60}
	w.showing = f
	if w.interactive() {
		f.listen()
	}
	f.schedule(0)
	f.lane.Serve()
	if !f.shot.done {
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
	}
	f.apply(f.app.Settings())
	width, height := f.glfw.GetFramebufferSize()
	next := f.leastFrame
	if f.app.Client() == nil {
		next = max(next, menuFrame)
	}
	if width == 0 || height == 0 || f.glfw.GetAttrib(glfw.Iconified) == glfw.True {
		next = hiddenFrame
		f.latest = render.Frame{}
	} else {
		frame := render.Frame{
			Width: width, Height: height, Quality: f.settings.Quality, Brightness: f.settings.Brightness,
			Scale: cmp.Or(f.settings.Scale, f.scaler.Scale()), Elapsed: elapsed,
		}
		f.err = f.draw(frame)
		f.tuneScale(frame)
		f.latest = frame
	}
	if f.over() {
		f.lane.Close()
	}
	f.schedule(next)
}

// tuneScale tells the scaler of the frame that has just been shown. A window that lacks the keyboard does not count, as
// a desktop slows the frames of one that is covered.
func (f *frames) tuneScale(frame render.Frame) {
	before := f.scaler.Scale()
	alike := frame.Width == f.latest.Width && frame.Height == f.latest.Height && frame.Quality == f.latest.Quality
	if f.settings.Scale == 0 && alike && f.glfw.GetAttrib(glfw.Focused) == glfw.True {
		f.scaler.Record(f.rt.Now().Sub(f.began), frame.Elapsed)
	} else {
		f.scaler.Interrupt()
	}
	if scale := f.scaler.Scale(); scale != before {
		f.options.Logger.Info("changed the render scale", "scale", scale, "frame_ms", f.usual.Milliseconds())
	}
}

// over reports whether there are to be no more frames.
func (f *frames) over() bool {
	select {
	case <-f.rt.Failed():
		return true
	default:
		return f.err != nil || f.shot.done || f.app.Done() || f.glfw.ShouldClose()
	}
}

// followGame keeps the renderer on the app's game, and starts timing each new one.
func (f *frames) followGame() {
	c := f.app.Client()
	changed := f.renderer.Follow(c)
	if !changed {
		return
	}
	f.scaler.Interrupt()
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
	under.Time, under.Machine = f.usual, f.checkMachine(frame)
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

// checkMachine logs any new failure of the graphics or the sound, and returns how they are faring.
func (f *frames) checkMachine(frame render.Frame) display.Machine {
	f.driver.watch(f.began, gl.GetError)
	soundErr := f.speaker.Err()
	if soundErr != nil && !f.soundFailed {
		f.soundFailed = true
		f.options.Logger.Warn("there is no sound", "error", soundErr.Error())
	}
	return display.Machine{
		Driver: f.driver.name, Quality: frame.Quality, Scale: frame.Scale,
		GLErrors: f.driver.errors, LastGLError: f.driver.lastError, SoundErr: soundErr,
	}
}
