package render

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/terrain"
)

// drawGame moves the game's figures on, and draws a frame of it.
func (r *Renderer) drawGame(v display.Sight, f Frame) (*camera, error) {
	p, c, now := &r.painter, &r.cast, r.rt.Now()
	g := r.game.client.Game()
	if err := p.use(g.Catalogue); err != nil {
		return nil, err
	}
	r.moveCast(&v, &g, float32(f.Elapsed.Seconds()))
	cam, outside := r.placeCamera(&v, f)
	w := weather{
		timeOfDay: v.TimeOfDay, viewMetres: float32(v.ViewMetres),
		medium: mediumAt(&r.game, cam.eye), daylight: c.player.Daylight(),
		heldLight: g.InHand().Block.Info().Light, brightness: float32(f.Brightness), plain: r.debug == DebugHoles,
	}
	if !v.Still {
		w.seconds = time.Duration(now).Seconds()
	}
	if err := p.upload(r.game.builder, w, f, now); err != nil {
		return nil, err
	}

	c.sketch.Atlas, c.held.Atlas, c.casters.Atlas = p.blocks.atlas, p.blocks.atlas, p.blocks.atlas
	c.compose(cam, &v, g.Catalogue, outside)
	r.sketchFences(cam)
	r.signs.compose(r.game.client.NearSigns(), cam, &r.game, v.Setter)
	c.composeHeld(cam, !outside && !v.Bare && !v.Spying && !g.Asleep && g.Health > 0, w)
	if p.shadows.width > 0 {
		c.composeCasters(cam, w.toLight(), g.Catalogue, outside || !v.Bare)
	}
	p.paint(cam, w, &sketches{
		solid: c.solid, clear: c.sketch.Clear, casters: c.casters.Solid, lettering: r.signs.sketch.Clear,
		hand: c.held.Solid, veils: c.held.Clear, glows: w.heldLight > 0,
	}, now)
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
	c.bed.follow(g.Asleep, r.game.client.Journal().Bed, c.world, seconds)
	c.listener = listener{r.Eye(v.Self), facing(v.Yaw+90, 0)}
	c.movePlayer(v, g, seconds)
	c.moveOthers(seconds)
	c.dig.at, c.dig.progress, c.dig.underway = r.game.client.Digging()
	for range len(edits) {
		c.edited(<-edits)
	}
	c.dust.Update(seconds, c.world)
	c.wisps.Update(seconds)
	c.particles.Update(seconds, c.world)
	c.followMods(r.game.client, g.Catalogue.BlockNamed, r.rt.Now())
}

// placeCamera returns the camera, and whether it is far enough from the player's head to show the player.
func (r *Renderer) placeCamera(v *display.Sight, f Frame) (cam *camera, outside bool) {
	eye, yaw, pitch, size := r.Eye(v.Self), v.Yaw, v.Pitch, r.painter.film.size
	if v.Vantage == display.FirstPerson {
		r.cast.boom = models.Boom{}
		yaw, pitch = r.cast.bed.look(yaw, pitch)
		cam = newCamera(eye, yaw, pitch, v.FieldOfView, size.width, size.height)
		cam.roll(r.cast.player.Roll())
		return cam, false
	}
	if v.Vantage == display.FromFront {
		yaw, pitch = yaw+180, -pitch
	}
	most, degreesAbove := r.cast.player.BoomWanted()
	back := facing(yaw, pitch-degreesAbove).Mul(-1)
	metres := r.cast.boom.Update(eye, back, most, float32(f.Elapsed.Seconds()), &r.game)
	return newCamera(eye.Add(back.Mul(metres)), yaw, pitch, v.FieldOfView, size.width, size.height), metres > 0.6
}

// mediumAt returns the liquid whose surface a point is below, or else air.
func mediumAt(w models.World, p mgl64.Vec3) medium {
	at := models.BlockAt(p)
	b := w.Block(at).Liquid()
	switch {
	case b == terrain.Air || (p[1]-float64(at.Y))*terrain.FullLevel >= float64(b.Info().Level):
		return inAir
	case mesh.IsLava(b):
		return inLava
	}
	return inWater
}
