package render

import (
	"errors"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/move"
	"terrace.example/terrace/internal/sound"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// scenery draws the world and all that is in it, and makes its sounds.
type scenery struct {
	speaker *sound.Speaker
	air     air
	ground  ground
	sky     sky
	solids  solids
	holes   bool

	rt     *runtime.Runtime
	client *client.Client
	// entities is those of the last frame.
	entities []client.Entity
	crouch   float64
}

// sight is what a frame is to show.
type sight struct {
	width, height int
	// elapsed is the time since the last frame, and frameTime the usual one.
	elapsed, frameTime time.Duration
	self               client.Self
	// The angles are in degrees. The field of view is the vertical one.
	yaw, pitch, fieldOfView float64
	viewMetres              int
	timeOfDay               float64
	vantage                 vantage
	// bare leaves out the hand and the outline.
	bare bool
	// If outlined, low and high are the corners of the aimed block.
	outlined  bool
	low, high mgl64.Vec3
}

// vantage is where the camera is.
type vantage int

const (
	firstPerson vantage = iota
	fromBehind
	fromFront
	vantages
)

func (v vantage) next() vantage { return (v + 1) % vantages }

func (s *scenery) init(debug string) error {
	s.speaker, s.holes = sound.Open(), debug == DebugHoles
	uploadBlockTextures()
	s.air.init()
	return errors.Join(s.ground.init(debug == DebugLevels), s.sky.init(), s.solids.init())
}

func (s *scenery) close() {
	if s.speaker != nil {
		s.speaker.Close()
	}
}

// enter begins a game.
func (s *scenery) enter(rt *runtime.Runtime, c *client.Client) { s.rt, s.client = rt, c }

// leave forgets the game.
func (s *scenery) leave() {
	s.ground.quads.clear()
	s.rt, s.client, s.entities, s.crouch = nil, nil, nil, 0
}

// eye returns where the player looks from.
func (s *scenery) eye(self client.Self) mgl64.Vec3 {
	return mgl64.Vec3(self.Pos).Add(mgl64.Vec3{0, move.EyeHeight.Metres() - s.crouch, 0})
}

// swing swings the player's arm.
func (s *scenery) swing() {}

// progress is how much of the terrain is on screen.
type progress struct {
	shown, complete bool
	// cells and quads count those all around.
	cells, quads, cellsDrawn, quadsDrawn int
}

func (s *scenery) progress() progress {
	shown := &s.ground.quads.shown
	if shown.scene == nil {
		return progress{}
	}
	return progress{true, shown.scene.Complete, len(shown.scene.Cells), shown.quads, len(s.ground.visible), s.ground.drawn}
}

// draw draws a frame of the world. It leaves blending on, and the depth test off.
func (s *scenery) draw(v sight) (*camera, error) {
	// Meshes are uploaded for an eighth of a frame.
	if err := s.ground.quads.update(s.client.Scene(), s.rt, s.rt.After(max(v.frameTime/8, time.Millisecond))); err != nil {
		return nil, err
	}
	s.crouch += (0.25*float64(oneIf(v.self.Predicted.Stance&protocol.Sneaking != 0)) - s.crouch) * min(v.elapsed.Seconds()*14, 1)
	cam := newCamera(s.eye(v.self), v.yaw, v.pitch, v.width, v.height)
	s.solids.stream.vertices, s.entities = s.solids.stream.vertices[:0], s.client.SmoothEntities(s.entities[:0])
	for i := range s.entities {
		s.solids.figure(cam, &s.entities[i], 0)
	}
	if v.outlined && !v.bare {
		s.solids.outline(cam, v.low, v.high)
	}
	block, lod, _ := s.client.Peek(blockAt(cam.eye))
	s.drawWorld(cam, weather{v.timeOfDay, float32(v.viewMetres), cam.eye[1], lod == 0 && block.Shape() == terrain.ShapeLiquid, s.holes})
	return cam, nil
}

// drawSky draws the sky alone, as a backdrop. It leaves blending on, and the depth test off.
func (s *scenery) drawSky(width, height int, timeOfDay float64) {
	w := weather{timeOfDay: timeOfDay, viewMetres: farDepth}
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
	s.air.set(w)
	s.sky.draw(newCamera(mgl64.Vec3{}, 0, 30, width, height), w)
}

// drawWorld draws the opaque things from near to far, then the sky, then the clear things from far
// to near.
func (s *scenery) drawWorld(cam *camera, w weather) {
	enter := func(in slab) { gl.DepthRange(float64(in)/2, float64(in+1)/2) }
	gl.Viewport(0, 0, int32(cam.width), int32(cam.height))
	gl.DepthMask(true)
	if gl.Clear(gl.DEPTH_BUFFER_BIT); s.holes { // otherwise the sky covers everything
		gl.ClearColor(1, 0, 1, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthFunc(gl.LEQUAL)
	gl.Disable(gl.BLEND)
	s.air.set(w)
	s.ground.cull(cam)
	for in := range slabs {
		enter(in)
		gl.Enable(gl.CULL_FACE)
		s.ground.draw(cam, in, passTextured)
		s.ground.draw(cam, in, passFar)
		gl.Disable(gl.CULL_FACE)
		s.ground.draw(cam, in, passPlants)
		s.solids.draw(cam, in)
	}
	gl.DepthMask(false)
	if !s.holes {
		s.sky.draw(cam, w)
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	for _, in := range []slab{farSlab, nearSlab} {
		enter(in)
		s.ground.draw(cam, in, passClear)
	}
	gl.Disable(gl.DEPTH_TEST)
}
