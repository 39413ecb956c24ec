package render

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// grade is what a quality sets outside the shaders.
type grade struct {
	// shadowEdge is the shadow map's, in texels, or zero for none. shadowMetres is its radius.
	shadowEdge   int
	shadowMetres float32
	// airy and worked are as in a baker and a film.
	airy, worked            bool
	blockFilter, landFilter Enum
}

var grades = [...]grade{
	display.Low: {blockFilter: glNearestMipmapNearest, landFilter: glNearest},
	display.Medium: {
		shadowEdge: 1024, shadowMetres: 48, airy: true, worked: true,
		blockFilter: glNearestMipmapLinear, landFilter: glLinear,
	},
	display.High: {
		shadowEdge: 2048, shadowMetres: 72, airy: true, worked: true,
		blockFilter: glNearestMipmapLinear, landFilter: glLinear,
	},
}

// painter draws a picture of some terrain and the figures in it, pass by pass.
type painter struct {
	gl    GL
	debug string
	// built has the programs of each quality that has been used, and programs is the present one's.
	built    [len(grades)]*programs
	programs *programs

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
	p.sky.init(gl)
	p.film.init(gl)
	p.figures.init(gl, 3, 3, 3, 4, 3)
}

// prepare makes what a frame of some size and quality needs.
func (p *painter) prepare(f Frame) (err error) {
	g := grades[f.Quality]
	if p.built[f.Quality] == nil {
		p.built[f.Quality], err = buildPrograms(p.gl, f.Quality, p.debug)
		if err != nil {
			return err
		}
	}
	if p.programs != p.built[f.Quality] {
		p.programs = p.built[f.Quality]
		p.clear()
		p.ground.tiles.meshes.baker.airy, p.land.filter = g.airy, g.landFilter
		p.blocks.setFilter(g.blockFilter)
		if err := p.shadows.resize(p.gl, g.shadowEdge, g.shadowMetres); err != nil {
			return err
		}
	}
	return p.film.resize(newFilmSize(f, g.worked))
}

// clear forgets the terrain.
func (p *painter) clear() {
	p.ground.tiles.clear()
	p.land.clear()
	p.film.frames = 0
}

// upload takes a frame's share of what a builder has made. A slow frame takes more, so that the view keeps up.
func (p *painter) upload(from *scene.Builder, w weather, f Frame, now runtime.Time) {
	const usualFrame, mostShares = 12 * time.Millisecond, 8
	shares := allowance(min(max(f.Elapsed/usualFrame, 1), mostShares))
	if !p.complete(now) && p.land.shown.relief == nil { // there is little to see yet
		shares = mostShares
	}
	latest := from.Latest()
	if latest != nil {
		from.Shine(w.toLight())
	}
	p.ground.tiles.update(latest, now, new(shares*frameBytes))
	p.land.update(from.Relief(), new(shares*frameBytes))
}

// complete reports whether all the terrain that has arrived is on screen, at its finest, and lit.
func (p *painter) complete(now runtime.Time) bool {
	ts := &p.ground.tiles
	return ts.steady(now) && ts.scene.Complete && p.land.shown.relief.Fits(ts.scene)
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
	// hand and veils are fixed to the camera. glows is set if the hand gives light.
	hand, veils []models.Vertex
	glows       bool
}

// paint draws a frame. It leaves the window as the target, and the depth test off.
func (p *painter) paint(c *camera, w weather, s *sketches, now runtime.Time) {
	w.fineMetres = p.fineMetres()
	block := w.air(c.eye)
	c.aside, block.phase = p.film.jitter()
	block.pixel = c.pixel()
	p.land.use(c.eye, &block)
	mapped := p.shadows.width > 0
	if mapped {
		p.shadows.aim(c, w.toLight(), &block)
	}
	fill(p.gl, glUniformBuffer, p.air, []airBlock{block}, glStreamDraw)
	p.ground.cull(c, w, now)

	p.gl.Enable(glDepthTest)
	p.gl.DepthFunc(glLequal)
	p.gl.DepthMask(true)
	p.gl.Disable(glBlend)
	if mapped {
		p.shadows.drawGround(p.gl, &p.ground, p.programs)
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
		p.paintSky(c, w)
	}
	p.paintClear(c, s)
	p.paintHand(c, s)
	p.film.develop(c, p.programs, p.ground.glows || s.glows)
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
		p.drawGround(in, projection, shaderNearLit, shaderNear)
		p.gl.Disable(glCullFace)
		p.drawGround(in, projection, shaderCutOut)
		p.drawFigures(shaderFigure, projection, s.solid[in])
		p.drawGround(in, projection, shaderCrowns)
		p.gl.Enable(glCullFace)
		p.drawGround(in, projection, shaderFar, shaderFarFading)
	}
	if p.film.size.worked && (p.ground.has(shaderFarWater) || p.ground.has(shaderNearWater)) {
		p.film.keepBehind()
	}
	for in := range slabs {
		p.drawGround(in, p.enter(c, in, true), shaderFarWater)
	}
	p.gl.Disable(glCullFace)
}

func (p *painter) paintSky(c *camera, w weather) {
	projection := p.enter(c, farSlab, true)
	p.sky.draw(projection, w, p.programs)
	if !w.underwater {
		blend(p.gl, glOne, glOneMinusSrcAlpha)
		p.gl.Enable(glCullFace)
		p.drawGround(farSlab, projection, shaderRim)
		p.gl.Disable(glCullFace)
	}
}

// paintClear goes from far to near.
func (p *painter) paintClear(c *camera, s *sketches) {
	blend(p.gl, glSrcAlpha, glOneMinusSrcAlpha)
	for _, in := range [...]slab{farSlab, nearSlab} {
		projection := p.enter(c, in, false)
		p.drawFigures(shaderClearFigure, projection, s.clear)
		p.drawGround(in, projection, shaderNearWater, shaderGlass)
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
