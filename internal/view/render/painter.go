package render

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	rules "terrace.example/terrace/game"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// painter draws a picture of some terrain and the figures in it, pass by pass.
type painter struct {
	gl    GL
	debug string
	// built has the programs of each quality that has been used, and tinted those for a world with tints. programs is
	// the present ones.
	built, tinted [len(grades)]*programs
	programs      *programs
	quality       display.Quality
	grade         grade

	// loaded is set once the terrain has been complete.
	loaded bool
	// rehearsed is set once the terrain's programs have all drawn. Until then, groundFrames counts frames.
	rehearsed    bool
	groundFrames int
	// light is the direction to the sun or the moon in the latest frame, or nil before the terrain's first.
	light *[3]float32

	air     Object
	blocks  blockTextures
	ground  ground
	land    land
	shadows shadowMap
	sky     sky
	film    film
	figures stream[models.Vertex]
}

func (p *painter) init(gl GL, debug string) {
	p.gl, p.debug, p.air = gl, debug, gl.CreateBuffer()
	fill(gl, glUniformBuffer, p.air, []airBlock{{}}, glStreamDraw)
	gl.BindBufferBase(glUniformBuffer, airBinding, p.air)
	p.blocks.init(gl)
	p.ground.init(gl)
	p.land.init(gl)
	p.film.init(gl)
	p.figures.init(gl, 3, 3, 3, 4, 3)
}

// prepare makes what a frame of some size and quality needs.
func (p *painter) prepare(f Frame) (err error) {
	g := grades[f.Quality]
	if p.built[f.Quality] == nil {
		p.built[f.Quality], err = buildPrograms(p.gl, f.Quality, p.defines())
		if err != nil {
			return err
		}
	}
	if p.programs == nil { // its textures have been in the making while the driver built the programs
		p.sky.init(p.gl)
	}
	if p.programs == nil || p.quality != f.Quality {
		p.programs, p.quality, p.grade = p.built[f.Quality], f.Quality, g
		p.rehearsed = false
		p.ground.pacer.pace, p.land.filter = g.pace, g.landFilter
		p.clear()
		p.ground.tiles.meshes.baker.lean = g.lean
		p.blocks.setFilter(g.blockFilter)
		if err := p.shadows.resize(p.gl, g.shadowEdge, g.shadowMetres); err != nil {
			return err
		}
	}
	return p.film.resize(newFilmSize(f, g.worked))
}

// defines returns what every program has defined.
func (p *painter) defines() []string {
	defines := []string{fmt.Sprint("STACK ", p.blocks.stack)}
	if p.debug == DebugLevels {
		defines = append(defines, "TINT_LEVELS")
	}
	return defines
}

// use uploads a catalogue's textures. If they must be stacked deeper to fit, it builds the programs again.
func (p *painter) use(c *rules.Catalogue) (err error) {
	before := p.blocks.stack
	p.blocks.use(c)
	if p.blocks.stack != before {
		clear(p.built[:])
		clear(p.tinted[:])
		p.built[p.quality], err = buildPrograms(p.gl, p.quality, p.defines())
	}
	return err
}

// choosePrograms takes those that suit the scene on screen.
func (p *painter) choosePrograms() error {
	wanted := p.built[p.quality]
	if p.ground.tiles.nature().Tinted {
		if p.tinted[p.quality] == nil {
			tinted, err := wanted.tinted(p.gl, p.quality, p.defines())
			if err != nil {
				return err
			}
			p.tinted[p.quality] = tinted
		}
		wanted = p.tinted[p.quality]
	}
	if p.programs != wanted {
		p.programs, p.rehearsed = wanted, false
	}
	return nil
}

// clear forgets the terrain.
func (p *painter) clear() {
	p.ground.tiles.clear()
	p.land.clear()
	p.film.frames, p.loaded, p.light = 0, false, nil
}

// upload takes a frame's share of what a builder has made. A slow frame takes more, so that the view keeps up, and so
// does each frame until the first view is whole. It fails if the programs for that view cannot be built.
func (p *painter) upload(from *scene.Builder, w weather, f Frame, now runtime.Time) error {
	const usualFrame, mostShares = 12 * time.Millisecond, 8
	shares := allowance(min(max(f.Elapsed/usualFrame, 1), mostShares))
	p.loaded = p.loaded || p.complete(now)
	if !p.loaded {
		shares = mostShares
	}
	if f.Fed {
		shares = 1
	}
	p.light = new([3]float32(w.toLight()))
	p.take(from, shares, now)
	return p.choosePrograms()
}

// take uploads some shares of what a builder has made.
func (p *painter) take(from *scene.Builder, shares allowance, now runtime.Time) {
	latest := from.Latest()
	if latest != nil && p.light != nil {
		from.Shine(*p.light)
	}
	p.ground.tiles.update(latest, now, new(shares*frameBytes))
	p.land.update(from.Relief(), new(shares*frameBytes))
}

// complete reports whether all the terrain that has arrived is on screen, at its finest, and lit.
func (p *painter) complete(now runtime.Time) bool {
	ts := &p.ground.tiles
	return ts.steady(now) && ts.scene.Complete && p.land.shown.edition.Fits(ts.scene)
}

// fineMetres returns the least distance at which level 0 ends.
func (p *painter) fineMetres() float32 {
	if shown := p.ground.tiles.scene; shown != nil {
		return terrain.CellSize * (float32(shown.View.Detail)/2 - 1.25)
	}
	return farDepth
}

// sketches is the triangles of all that is not terrain.
type sketches struct {
	// solid is those in each slab, and casters those that the light sees.
	solid          [slabs][]models.Vertex
	clear, casters []models.Vertex
	// lettering is the text of signs.
	lettering []models.Vertex
	// hand and veils are fixed to the camera. glows is set if the hand gives light.
	hand, veils []models.Vertex
	glows       bool
}

// paint draws a frame. It leaves the window as the target, and the depth test off.
func (p *painter) paint(c *camera, w weather, s *sketches, now runtime.Time) {
	w.fineMetres = p.fineMetres() * p.grade.fineShare
	w.nature = p.ground.tiles.nature()
	block := w.air(c.eye)
	c.aside, block.phase = p.film.jitter()
	block.pixel = c.pixel()
	p.land.use(c.eye, &block)
	mapped := p.shadows.width > 0
	if mapped {
		p.shadows.aim(c, w.toLight(), &block)
	}
	fill(p.gl, glUniformBuffer, p.air, []airBlock{block}, glStreamDraw)
	p.ground.cull(c, w, max(w.fineMetres, p.shadows.reach()), now)
	p.rehearse(c)

	p.gl.Enable(glDepthTest)
	p.gl.DepthFunc(glLequal)
	p.gl.DepthMask(true)
	p.gl.Disable(glBlend)
	if mapped {
		p.shadows.drawGround(p.gl, c, &p.ground, p.programs)
		p.drawFigures(shaderFigureCaster, p.shadows.projection(), s.casters)
	}
	p.film.scene.enter(p.gl)
	p.gl.Clear(glDepthBufferBit)
	if w.plain { // otherwise the sky covers everything
		p.gl.ClearColor(1, 0, 1, 0)
		p.gl.Clear(glColorBufferBit)
	}
	p.paintOpaque(c, s)
	p.gl.DepthMask(false)
	if !w.plain {
		p.sky.draw(p.enter(c, farSlab, true), w.altitude(c.eye), w, p.programs)
	}
	p.paintClear(c, s)
	p.paintHand(c, s)
	p.film.develop(c, p.programs, p.ground.glows || s.glows)
}

// rehearse has each of the terrain's programs draw a quad behind the camera, once. Many drivers finish building a
// program only when it first draws, and that is better done at the start than in flight. The first few frames of
// the ground do not wait for it.
func (p *painter) rehearse(c *camera) {
	if p.rehearsed || len(p.ground.visible) == 0 {
		return
	}
	const unrehearsedFrames = 4
	p.groundFrames++
	if p.groundFrames <= unrehearsedFrames {
		return
	}
	unseen := *p.ground.visible[0]
	unseen.cell = c.forward.Mul(-100).Vec4(1)
	for s := range shaderNearFalls + 1 {
		if list := &p.ground.lists[farSlab][s]; p.programs[s].id != 0 {
			*list = append(*list, call{&unseen, 0, 1})
		}
	}
	p.rehearsed = true
}

// enter has what follows drawn in a slab, and returns the slab's projection. Early is as for [slab.bounds].
func (p *painter) enter(c *camera, in slab, early bool) mgl32.Mat4 {
	near, far := in.bounds(early)
	p.gl.DepthRange(in.depth(near), in.depth(far))
	return c.projection(near, far)
}

func (p *painter) drawGround(in slab, projection mgl32.Mat4, with ...shader) {
	for _, s := range with {
		p.ground.draw(&p.programs[s], projection, p.ground.lists[in][s])
	}
}

func (p *painter) drawFigures(with shader, projection mgl32.Mat4, vertices []models.Vertex) {
	if len(vertices) > 0 {
		p.programs[with].use(projection)
		p.figures.draw(vertices)
	}
}

// paintOpaque goes from near to far. The far water comes last, as it mirrors the rest.
func (p *painter) paintOpaque(c *camera, s *sketches) {
	for in := range slabs {
		projection := p.enter(c, in, true)
		p.gl.Enable(glCullFace)
		p.drawGround(in, projection, shaderNearLit, shaderNear, shaderBed)
		p.gl.Disable(glCullFace)
		p.drawGround(in, projection, shaderCutOut)
		p.drawFigures(shaderFigure, projection, s.solid[in])
		p.drawGround(in, projection, shaderCrowns)
		p.gl.Enable(glCullFace)
		p.drawGround(in, projection, shaderFar, shaderWoods, shaderFarFading, shaderFarRim, shaderFarFalls)
	}
	if p.film.size.worked && (p.ground.has(shaderFarWater) || p.ground.has(shaderNearWater)) {
		p.film.keepBehind()
	}
	for in := range slabs {
		p.drawGround(in, p.enter(c, in, true), shaderFarWater)
	}
	p.gl.Disable(glCullFace)
}

// paintClear goes from far to near.
func (p *painter) paintClear(c *camera, s *sketches) {
	blend(p.gl, glSrcAlpha, glOneMinusSrcAlpha)
	for _, in := range [...]slab{farSlab, nearSlab} {
		projection := p.enter(c, in, false)
		p.drawFigures(shaderLettering, projection, s.lettering)
		p.drawFigures(shaderClearFigure, projection, s.clear)
		p.drawGround(in, projection, shaderNearWater, shaderNearFalls, shaderGlass)
	}
}

// paintHand draws what is fixed to the camera, nearer than any of the world can be.
func (p *painter) paintHand(c *camera, s *sketches) {
	held := *c
	held.fieldOfView = mgl32.DegToRad(models.HandView)
	projection := held.projection(nearDepth, 3)
	p.gl.DepthRange(0, handDepth)
	p.gl.DepthMask(true)
	p.gl.Disable(glBlend)
	p.drawFigures(shaderFigure, projection, s.hand)
	p.gl.Disable(glDepthTest)
	blend(p.gl, glSrcAlpha, glOneMinusSrcAlpha)
	p.drawFigures(shaderClearFigure, projection, s.veils)
}
