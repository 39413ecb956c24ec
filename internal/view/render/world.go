package render

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/terrain"
)

// backdropTime is the time of day behind the menus.
const backdropTime = 0.4

// drawGame moves the game's figures on, and draws a frame of it. It leaves blending on, and the depth test off.
func (r *Renderer) drawGame(v display.Sight, f Frame) (*camera, error) {
	uploadsEnd := r.rt.After(max(f.Elapsed/8, time.Millisecond)) // meshes get an eighth of a frame
	if err := r.ground.quads.update(r.game.builder.Latest(), r.rt, uploadsEnd); err != nil {
		return nil, err
	}
	g := r.game.client.Game()
	r.blocks.use(g.Catalogue)
	r.moveCast(&v, &g, float32(f.Elapsed.Seconds()))

	cam, outside := r.placeCamera(&v, f)
	r.cast.sketch.Atlas = r.blocks.atlas
	r.cast.compose(cam, &v, g.Catalogue, outside)
	r.sketchFences(cam)
	w := weather{
		timeOfDay: v.TimeOfDay, seconds: time.Duration(r.rt.Now()).Seconds(),
		viewMetres: float32(v.ViewMetres), fineMetres: farDepth, plain: r.debug == DebugHoles,
		height: cam.eye[1], underwater: submerged(&r.game, cam.eye), daylight: r.cast.player.Daylight(),
	}
	if shown := r.ground.quads.shown.scene; shown != nil {
		w.fineMetres = terrain.CellSize * (float32(shown.View.Detail)/2 - 1.25)
	}
	r.drawWorld(cam, w)
	r.drawHand(cam, !outside && !v.Bare && g.Health > 0, w)
	return cam, nil
}

// sketchFences adds the world's border, and the borders of the areas that the player is shown.
func (r *Renderer) sketchFences(cam *camera) {
	blue, gold, red := mgl32.Vec3{0.3, 0.65, 1}, mgl32.Vec3{1, 0.9, 0.35}, mgl32.Vec3{1, 0.25, 0.2}
	if border := r.game.client.Border(); border.Radius > 0 {
		r.cast.sketch.Fence(border.Box(), blue, cam.pixel())
	}
	for _, area := range r.game.client.Areas() {
		colour := red
		if area.Yours {
			colour = gold
		}
		r.cast.sketch.Fence(area.Box, colour, cam.pixel())
	}
}

// moveCast tells the cast what has happened in the game since the last frame.
func (r *Renderer) moveCast(v *display.Sight, g *client.Game, seconds float32) {
	c, edits := &r.cast, r.game.builder.Edits()
	c.entities = r.game.client.SmoothEntities(c.entities[:0])
	c.listener = listener{r.Eye(v.Self), facing(v.Yaw+90, 0)}
	c.movePlayer(v, g, seconds)
	c.moveOthers(seconds)
	c.dig.at, c.dig.progress, c.dig.underway = r.game.client.Digging()
	for range len(edits) {
		c.edited(<-edits)
	}
	c.dust.Update(seconds, c.world)
}

// placeCamera returns the camera, and whether it is far enough from the player's head to show the player.
func (r *Renderer) placeCamera(v *display.Sight, f Frame) (cam *camera, outside bool) {
	eye, yaw, pitch := r.Eye(v.Self), v.Yaw, v.Pitch
	if v.Vantage == display.FirstPerson {
		r.cast.boom = models.Boom{}
		return newCamera(eye, yaw, pitch, v.FieldOfView, f.Width, f.Height), false
	}
	if v.Vantage == display.FromFront {
		yaw, pitch = yaw+180, -pitch
	}
	back := facing(yaw, pitch).Mul(-1)
	metres := r.cast.boom.Update(eye, back, float32(f.Elapsed.Seconds()), &r.game)
	return newCamera(eye.Add(back.Mul(metres)), yaw, pitch, v.FieldOfView, f.Width, f.Height), metres > 0.6
}

// submerged reports whether a point is below the surface of water.
func submerged(w models.World, p mgl64.Vec3) bool {
	at := models.BlockAt(p)
	info := w.Block(at).Info()
	return info.Shape == terrain.ShapeLiquid && (p[1]-float64(at.Y))*terrain.FullLevel < float64(info.Level)
}

// drawBackdrop draws the sky alone. It leaves blending on, and the depth test off.
func (r *Renderer) drawBackdrop(width, height int) {
	w := weather{timeOfDay: backdropTime, viewMetres: farDepth}
	r.gl.Viewport(width, height)
	r.gl.Disable(glDepthTest)
	r.gl.Disable(glBlend)
	r.air.set(w)
	r.sky.draw(newCamera(mgl64.Vec3{}, 0, 30, models.HandView, width, height), w)
}

// drawWorld draws the opaque things from near to far, then the sky, then the clear things from far
// to near.
func (r *Renderer) drawWorld(cam *camera, w weather) {
	enter := func(in slab) { r.gl.DepthRange(float64(in)/2, float64(in+1)/2) }
	r.gl.Viewport(cam.width, cam.height)
	r.gl.DepthMask(true)
	r.gl.Clear(glDepthBufferBit)
	if w.plain { // otherwise the sky covers everything
		r.gl.ClearColor(1, 0, 1, 1)
		r.gl.Clear(glColorBufferBit)
	}
	r.gl.Enable(glDepthTest)
	r.gl.DepthFunc(glLequal)
	r.gl.Disable(glBlend)
	r.air.set(w)
	r.ground.cull(cam)
	for in := range slabs {
		enter(in)
		r.gl.Enable(glCullFace)
		r.ground.draw(cam, in, passTextured)
		r.ground.draw(cam, in, passFar)
		r.gl.Disable(glCullFace)
		r.ground.draw(cam, in, passPlants)
		r.figures.drawSolid(cam.projection(in, 0), r.cast.solid[in])
	}
	r.gl.DepthMask(false)
	if !w.plain {
		r.sky.draw(cam, w)
	}
	r.gl.Enable(glBlend)
	r.gl.BlendFunc(glSrcAlpha, glOneMinusSrcAlpha)
	for _, in := range []slab{farSlab, nearSlab} {
		enter(in)
		if in == nearSlab {
			r.figures.drawClear(cam.projection(in, 0), r.cast.sketch.Clear)
		}
		r.ground.draw(cam, in, passClear)
	}
}

// drawHand draws what is fixed to the camera, nearer than any of the world can be.
func (r *Renderer) drawHand(cam *camera, shown bool, w weather) {
	r.cast.sketch.Begin(cam.eye)
	view := cam.rotation.Transpose()
	if shown {
		r.cast.hand.Draw(&r.cast.sketch, &r.cast.player, view, cam.aspect())
	}
	if w.underwater && !w.plain {
		r.cast.sketch.Veil(view, cam.aspect(), mgl32.Vec4{0.01, 0.07, 0.16, 0.75})
	}
	if flash := r.cast.player.Flash(); flash > 0 {
		r.cast.sketch.Veil(view, cam.aspect(), mgl32.Vec4{0.75, 0.03, 0.02, 0.85 * flash})
	}
	projection := mgl32.Perspective(mgl32.DegToRad(models.HandView), cam.aspect(), nearDepth, 3).Mul4(cam.rotation)
	r.gl.DepthRange(0, 0.002)
	r.gl.DepthMask(true)
	r.figures.drawSolid(projection, r.cast.sketch.Solid)
	r.gl.Disable(glDepthTest)
	r.figures.drawClear(projection, r.cast.sketch.Clear)
}
