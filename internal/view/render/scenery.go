package render

import (
	"errors"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/screens"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/internal/view/sound"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// scenery draws the world and all that is in it, and makes its sounds.
type scenery struct {
	speaker  *sound.Speaker
	air      air
	ground   ground
	sky      sky
	pictures pictures
	figures  figures
	holes    bool

	rt *runtime.Runtime
	surroundings
	cast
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

// sight is what a frame is to show.
type sight struct {
	screens.Sight
	width, height int
	// elapsed is the time since the last frame, and frameTime the usual one.
	elapsed, frameTime time.Duration
}

func (s *scenery) init(debug string) error {
	s.speaker, s.holes = sound.Open(), debug == DebugHoles
	s.pictures.init()
	s.air.init()
	return errors.Join(s.ground.init(debug == DebugLevels), s.sky.init(), s.figures.init())
}

func (s *scenery) close() {
	if s.speaker != nil {
		s.speaker.Close()
	}
}

// enter begins a game.
func (s *scenery) enter(rt *runtime.Runtime, around surroundings) {
	s.rt, s.surroundings = rt, around
	s.cast = cast{world: &s.surroundings, play: s.speaker.Play}
}

// leave forgets the game.
func (s *scenery) leave() {
	s.ground.quads.clear()
	s.rt, s.surroundings, s.cast = nil, surroundings{}, cast{}
}

// eye returns where the player looks from.
func (s *scenery) eye(self client.Self) mgl64.Vec3 {
	return mgl64.Vec3(self.Pos).Add(mgl64.Vec3{0, move.EyeHeight.Metres() - 0.25*float64(s.player.Crouch()), 0})
}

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
	if err := s.ground.quads.update(s.builder.Latest(), s.rt, s.rt.After(max(v.frameTime/8, time.Millisecond))); err != nil {
		return nil, err
	}
	g, seconds := s.client.Game(), float32(v.elapsed.Seconds())
	s.pictures.use(g.Catalogue)
	s.entities = s.client.SmoothEntities(s.entities[:0])
	s.listener = listener{s.eye(v.Self), facing(v.Yaw+90, 0)}
	s.movePlayer(&v, &g, seconds)
	s.moveOthers(seconds)
	s.followDig(s.client.Digging())
	for range len(s.builder.Edits()) {
		s.edited(<-s.builder.Edits())
	}
	s.dust.Update(seconds, s.world)

	cam, outside := s.place(&v, seconds)
	s.sketch.Atlas = s.pictures.atlas
	s.compose(cam, &v, g.Catalogue, outside)
	w := weather{
		timeOfDay: v.TimeOfDay, viewMetres: float32(v.ViewMetres), fineMetres: farDepth, seconds: time.Duration(s.rt.Now()).Seconds(),
		height: cam.eye[1], underwater: submerged(s.world, cam.eye), daylight: s.player.Daylight(), plain: s.holes,
	}
	if shown := s.ground.quads.shown.scene; shown != nil {
		w.fineMetres = terrain.CellSize * (float32(shown.View.Detail)/2 - 1.25)
	}
	s.drawWorld(cam, w)
	s.drawHand(cam, !outside && !v.Bare && g.Health > 0, w.underwater)
	return cam, nil
}

// place returns the camera, and whether it is far enough from the player's head to show it.
func (s *scenery) place(v *sight, seconds float32) (cam *camera, outside bool) {
	eye, yaw, pitch := s.eye(v.Self), v.Yaw, v.Pitch
	if v.Vantage == screens.FirstPerson {
		s.boom = models.Boom{}
		return newCamera(eye, yaw, pitch, v.FieldOfView, v.width, v.height), false
	}
	if v.Vantage == screens.FromFront {
		yaw, pitch = yaw+180, -pitch
	}
	back := facing(yaw, pitch).Mul(-1)
	metres := s.boom.Update(eye, back, seconds, s.world)
	return newCamera(eye.Add(back.Mul(metres)), yaw, pitch, v.FieldOfView, v.width, v.height), metres > 0.6
}

// submerged reports whether a point is below the surface of water.
func submerged(w models.World, p mgl64.Vec3) bool {
	at := models.BlockAt(p)
	info := w.Block(at).Info()
	return info.Shape == terrain.ShapeLiquid && (p[1]-float64(at.Y))*terrain.FullLevel < float64(info.Level)
}

// drawSky draws the sky alone, as a backdrop. It leaves blending on, and the depth test off.
func (s *scenery) drawSky(width, height int, timeOfDay float64) {
	w := weather{timeOfDay: timeOfDay, viewMetres: farDepth}
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.BLEND)
	s.air.set(w)
	s.sky.draw(newCamera(mgl64.Vec3{}, 0, 30, models.HandView, width, height), w)
}

// drawWorld draws the opaque things from near to far, then the sky, then the clear things from far
// to near.
func (s *scenery) drawWorld(cam *camera, w weather) {
	enter := func(in slab) { gl.DepthRange(float64(in)/2, float64(in+1)/2) }
	gl.Viewport(0, 0, int32(cam.width), int32(cam.height))
	gl.DepthMask(true)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	if s.holes { // otherwise the sky covers everything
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
		s.figures.drawSolid(cam.projection(in, 0), s.solid[in])
	}
	gl.DepthMask(false)
	if !s.holes {
		s.sky.draw(cam, w)
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	for _, in := range []slab{farSlab, nearSlab} {
		enter(in)
		if in == nearSlab {
			s.figures.drawClear(cam.projection(in, 0), s.sketch.Clear)
		}
		s.ground.draw(cam, in, passClear)
	}
}

// drawHand draws what is fixed to the camera, nearer than any of the world can be.
func (s *scenery) drawHand(cam *camera, shown, underwater bool) {
	s.sketch.Begin(cam.eye)
	view := cam.rotation.Transpose()
	if shown {
		s.hand.Draw(&s.sketch, &s.player, view, cam.aspect())
	}
	if underwater && !s.holes {
		s.sketch.Veil(view, cam.aspect(), mgl32.Vec4{0.01, 0.07, 0.16, 0.75})
	}
	if flash := s.player.Flash(); flash > 0 {
		s.sketch.Veil(view, cam.aspect(), mgl32.Vec4{0.75, 0.03, 0.02, 0.85 * flash})
	}
	projection := mgl32.Perspective(mgl32.DegToRad(models.HandView), cam.aspect(), nearDepth, 3).Mul4(cam.rotation)
	gl.DepthRange(0, 0.002)
	gl.DepthMask(true)
	s.figures.drawSolid(projection, s.sketch.Solid)
	gl.Disable(gl.DEPTH_TEST)
	s.figures.drawClear(projection, s.sketch.Clear)
}
