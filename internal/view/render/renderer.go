// Package render draws a game and its interface through a [GL], and plays the game's sounds. It knows nothing of the
// window that it draws in.
//
//	r := render.New(rt, "", speaker)
//	err := r.Open(gl)
//	for !app.Done() {
//		app.Update()
//		r.Follow(app.Client())
//		under, err := r.DrawWorld(app, frame)
//		r.DrawInterface(app.Draw(under), frame)
//	}
//
// It stays within what OpenGL 4.1 core, which is all that macOS has, shares with WebGL2. docs/drawing.md describes a
// frame.
package render

import (
	"image"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/internal/view/texture"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// The debug views.
const (
	// DebugHoles draws no sky, cloud or haze, on magenta, so that a crack shows.
	DebugHoles = "holes"
	// DebugLevels tints the terrain by level.
	DebugLevels = "lod"
)

// Renderer draws the world and all that is in it, and makes its sounds. Only the thread that has the GL context may
// use it, but for [Renderer.Expect].
type Renderer struct {
	rt    *runtime.Runtime
	gl    GL
	debug string

	speaker *sound.Speaker
	painter painter
	canvas  canvas
	scenery scenery
	signs   signs

	// expected is the meshes of the game that is about to be shown.
	expected atomic.Pointer[scene.Builder]
	// game and cast are empty between games.
	game surroundings
	cast cast
}

// surroundings is a game's terrain, as figures see it.
type surroundings struct {
	client  *client.Client
	builder *scene.Builder
}

func (s *surroundings) Block(at terrain.BlockPos) terrain.Block { return s.client.BlockAt(at) }

func (s *surroundings) Light(at terrain.BlockPos) (sky, lamp uint8) {
	if latest := s.builder.Latest(); latest != nil {
		return latest.Light(at)
	}
	return terrain.MaxLight, 0
}

// New returns a renderer that cannot draw until it is opened. Debug is one of the debug views, or empty.
func New(rt *runtime.Runtime, debug string, speaker *sound.Speaker) *Renderer {
	go texture.Prepare()
	return &Renderer{rt: rt, debug: debug, speaker: speaker}
}

// Open makes the textures. The shaders of a quality are built by the first frame that has it. After a context has
// been lost, with all that was in it, opening the renderer again lets the game go on.
func (r *Renderer) Open(gl GL) error {
	r.gl = gl
	r.painter, r.canvas, r.signs = painter{}, canvas{}, signs{gl: gl}
	r.painter.init(gl, r.debug)
	return r.canvas.init(gl)
}

// Expect starts meshing a client's terrain, even if the renderer is not yet open. Any goroutine may call it.
func (r *Renderer) Expect(c *client.Client) {
	builder := scene.NewBuilder(r.rt)
	c.Watch(builder)
	r.expected.Store(builder)
}

// Follow chooses the game to draw, by the client that was last expected, or none by nil. It reports whether that is
// a change.
func (r *Renderer) Follow(c *client.Client) (changed bool) {
	if c == r.game.client {
		return false
	}
	r.painter.clear()
	r.scenery.end()
	r.speaker.StopClips()
	r.game, r.cast = surroundings{}, cast{}
	if c != nil {
		r.game = surroundings{c, r.expected.Swap(nil)}
		r.cast = cast{world: &r.game, play: r.speaker.Play}
	}
	return true
}

// Frame is the size of a frame in pixels, how it is to look, and its pace.
type Frame struct {
	Width, Height int
	Quality       display.Quality
	// Scale is the share of the width and the height that the world is drawn at, up to 1. A change allocates memory.
	Scale float64
	// Brightness is how much the dark is lifted, from 0 to 1. A half is usual.
	Brightness float64
	// Elapsed is the time since the last frame.
	Elapsed time.Duration
	// Fed says that [Renderer.Feed] is called between frames, so that a frame need not catch up.
	Fed bool
}

// Feed uploads a frame's share of the game's terrain, and draws nothing. It is for a thread that must not be held for
// long, and whose frames may be few.
func (r *Renderer) Feed() {
	if r.game.client != nil && r.painter.programs != nil {
		r.painter.take(r.game.builder, 1, r.rt.Now())
	}
}

// DrawWorld draws the game that is being followed, or else the menus' scenery. It describes what it drew, for the
// interface that goes over it.
func (r *Renderer) DrawWorld(app display.App, f Frame) (display.Frame, error) {
	under := display.Frame{Width: f.Width, Height: f.Height}
	if err := r.painter.prepare(f); err != nil {
		return under, err
	}
	if r.game.client == nil {
		return under, r.scenery.draw(&r.painter, r.rt, f)
	}
	cam, err := r.drawGame(app.Sight(), f)
	if err != nil {
		return under, err
	}
	drawn := r.Progress()
	under.Terrain, under.Cells, under.Quads = drawn.Shown, drawn.CellsDrawn, drawn.QuadsDrawn
	under.Entities = r.cast.entities
	under.Project = func(place [3]float64) (x, y float32, ok bool) { return cam.toScreen(place, f.Width, f.Height) }
	return under, nil
}

// DrawInterface draws a canvas over the world.
func (r *Renderer) DrawInterface(from *ui.Canvas, f Frame) { r.canvas.draw(from, f.Width, f.Height) }

// Progress is how much of the terrain is on screen.
type Progress struct {
	// Shown is set once any of it is, and Complete while all that has arrived is, at its finest.
	Shown, Complete bool
	// Cells and Quads count those all around the player.
	Cells, Quads int
	// CellsDrawn and QuadsDrawn count those in the last frame.
	CellsDrawn, QuadsDrawn int
}

// Progress returns how much of the terrain is on screen.
func (r *Renderer) Progress() Progress {
	g := &r.painter.ground
	if r.game.client == nil || g.tiles.scene == nil {
		return Progress{}
	}
	return Progress{
		Shown: true, Complete: r.painter.complete(r.rt.Now()),
		Cells: len(g.tiles.scene.Cells), Quads: g.tiles.quads,
		CellsDrawn: len(g.visible), QuadsDrawn: g.drawn,
	}
}

// Picture returns the frame that has just been drawn.
func (r *Renderer) Picture(width, height int) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	r.gl.ReadPixels(width, height, picture.Pix)
	spare := make([]byte, picture.Stride)
	for y := range height / 2 { // it is upside down
		upper, lower := picture.Pix[y*picture.Stride:], picture.Pix[(height-1-y)*picture.Stride:]
		copy(spare, upper)
		copy(upper[:picture.Stride], lower)
		copy(lower, spare)
	}
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}

// Eye returns where the player looks from.
func (r *Renderer) Eye(self client.Self) mgl64.Vec3 {
	standing := mgl64.Vec3(self.Pos).Add(mgl64.Vec3{0, move.EyeHeight.Metres(), 0})
	return r.cast.bed.eye(standing.Add(r.cast.player.EyeShift()))
}

// Swing swings the player's arm.
func (r *Renderer) Swing() { r.cast.swung = true }

var interfaceSounds = [...]sound.Kind{
	display.Click:   sound.Click,
	display.Crafted: sound.Craft,
	display.Chime:   sound.Chime,
}

// Sound plays one of the interface's sounds.
func (r *Renderer) Sound(s display.Sound) { r.speaker.Play(sound.Cue{Kind: interfaceSounds[s]}) }
