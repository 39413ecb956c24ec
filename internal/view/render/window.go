// Package render is the window: input, OpenGL and sound.
//
//	window, err := render.New(options)
//	err = window.Open() // on the main thread
//	defer window.Close()
//	report, err := window.Show(rt, app)
//
// It stays within OpenGL 4.1 core, which is all that macOS has.
package render

import (
	"errors"
	"fmt"
	"image"
	"log/slog"
	"os"
	goruntime "runtime"
	"sync/atomic"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/internal/view/texture"
)

func init() { goruntime.LockOSThread() } // GLFW must stay on the thread that the process began on

// The debug views.
const (
	// DebugHoles draws no sky, cloud or haze, on magenta, so that a crack shows.
	DebugHoles = "holes"
	// DebugLevels tints the terrain by level.
	DebugLevels = "lod"
)

// Options sets a window up.
type Options struct {
	Width, Height int
	Debug         string
	// Screenshot, if set, is a PNG file to save once all in view is drawn. Show then returns.
	Screenshot string
	// Started is what a report's times count from.
	Started time.Time
	Logger  *slog.Logger
}

// Window is an open window with its OpenGL objects. Only the main thread may use it.
type Window struct {
	options Options
	glfw    *glfw.Window
	scenery scenery
	canvas  canvas
	// expected is the meshes of the game that is about to be shown.
	expected atomic.Pointer[scene.Builder]
	// prefs is the settings that are in force, and windowed its place before it filled the screen.
	prefs    *prefs.Prefs
	windowed image.Rectangle
}

// New returns a window that is not yet open, or an error if there is plainly nowhere to open one.
func New(options Options) (*Window, error) {
	if goruntime.GOOS != "darwin" && goruntime.GOOS != "windows" && os.Getenv("DISPLAY") == "" {
		return nil, errors.New("there is no display to open a window on (DISPLAY is not set); to host without one, run: terraced serve")
	}
	texture.Prepare()
	return &Window{options: options}, nil
}

// Open opens the window.
func (w *Window) Open() error {
	if err := w.open(); err != nil {
		return fmt.Errorf("cannot open a window with OpenGL 4.1; check the display and the graphics driver: %w", err)
	}
	return nil
}

func (w *Window) open() (err error) {
	// The binding panics where GLFW finds no display.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1, glfw.OpenGLProfile: glfw.OpenGLCoreProfile,
		glfw.OpenGLForwardCompatible: glfw.True, glfw.DepthBits: 24, glfw.StencilBits: 0, glfw.AlphaBits: 0,
		glfw.ScaleToMonitor: int(oneIf(w.options.Screenshot == "")),
	} {
		glfw.WindowHint(hint, value)
	}
	w.glfw, err = glfw.CreateWindow(w.options.Width, w.options.Height, "Terrace", nil, nil)
	if err != nil {
		return err
	}
	w.glfw.MakeContextCurrent()
	glfw.SwapInterval(0)
	if err := gl.Init(); err != nil {
		return err
	}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	return errors.Join(w.scenery.init(w.options.Debug), w.canvas.init())
}

// Close closes the window.
func (w *Window) Close() {
	w.scenery.close()
	glfw.Terminate()
}
