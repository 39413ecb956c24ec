package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/runtime"
)

const (
	// plantMetres is how far away plants are drawn, unless textures fade before that.
	plantMetres = 56
	// Crowns have all but shrunk away at crownFines times the distance at which level 0 ends.
	crownFines = 29
	// clearLOD is the coarsest level whose water has a bed.
	clearLOD = 1
)

// ground draws the terrain.
type ground struct {
	gl    GL
	pacer pacer
	tiles tiles

	// placed is all the tiles, and visible those that the camera may see, nearest first.
	placed  []placed
	visible []*placed
	// buried is the solid tiles in view that draw nothing. inTurn and horizon are kept only for their memory.
	buried  []placed
	inTurn  []*placed
	horizon horizon

	lists [slabs][shaderCount]calls
	// drawn is the number of quads in the frame, and glows is set if any of them gives light.
	drawn int
	glows bool
}

func (g *ground) init(gl GL) {
	g.gl = gl
	g.tiles.meshes.init(gl)
	g.pacer = newPacer(gl)
}

// cull lists what may be seen from a camera. Beyond flatMetres, textures have faded to their mean colour.
func (g *ground) cull(c *camera, w weather, flatMetres float32, now runtime.Time) {
	for s := range g.lists {
		for i := range g.lists[s] {
			g.lists[s][i] = g.lists[s][i][:0]
		}
	}
	g.pacer.beginFrame()
	g.placed, g.visible, g.drawn, g.glows = g.placed[:0], g.visible[:0], 0, false
	g.buried = g.buried[:0]
	// Only a software renderer gains more by leaving out what is hidden than it costs to find.
	lean := g.tiles.meshes.baker.lean
	for i := range g.tiles.all {
		t := &g.tiles.all[i]
		if t.array == 0 && !lean {
			continue
		}
		switch p := place(t, c, now); {
		case t.array != 0 && (p.facingCaps != 0 || !t.mesh.Buried()):
			g.placed = append(g.placed, p)
		case lean && t.mesh.Buried() && c.sees(p.centre, p.half):
			g.buried = append(g.buried, p)
		}
	}
	reach := w.viewMetres
	if w.plain {
		reach = farDepth
	} else if w.medium != inAir {
		reach = diveMetres
	}
	for i := range g.placed {
		if p := &g.placed[i]; c.sees(p.centre, p.half) && nearest(p.centre, p.half) < reach {
			g.visible = append(g.visible, p)
		}
	}
	if lean {
		g.dropHidden(c)
	}
	slices.SortFunc(g.visible, func(a, b *placed) int { return cmp.Compare(a.distance, b.distance) })
	for _, p := range g.visible {
		g.glows = g.glows || p.glows
		flat := p.pos.LOD > 0 || nearest(p.centre, p.half) > flatMetres
		least, most := extent(c.forward, p.centre, p.half)
		if least < splitDepth {
			g.list(&g.lists[nearSlab], p, w, flat)
		}
		if most > splitDepth-overlap {
			g.list(&g.lists[farSlab], p, w, flat)
		}
	}
	for s := range g.lists {
		slices.Reverse(g.lists[s][shaderNearWater])
		slices.Reverse(g.lists[s][shaderGlass])
	}
}

// list gives each part of a tile to the program that draws it.
func (g *ground) list(lists *[shaderCount]calls, p *placed, w weather, flat bool) {
	fading := p.fading()
	onRim := p.centre[1]+p.half[1] > 0 && p.distance+p.half.Len() > rimStart(w.viewMetres)
	lean := g.tiles.meshes.baker.lean
	opaque, leaves := shaderNear, shaderCutOut
	switch {
	case flat && onRim && lean && !fading:
		opaque = shaderFarRim
	case flat && (onRim || fading):
		opaque = shaderFarFading
	case p.wooded && lean:
		opaque = shaderWoods
	case flat:
		opaque = shaderFar
	case fading || onRim || nearest(p.centre, p.half) < float32(w.heldLight):
		opaque = shaderNearLit
	case p.wet && !lean:
		opaque = shaderBed
	}
	if flat {
		leaves = opaque
	}
	p.addFacingEye(&lists[opaque])
	p.addSunless(&lists[opaque])
	lists[leaves].add(p, partLeaves, 0)
	if p.pos.LOD > 0 && nearest(p.centre, p.half) < crownFines*w.fineMetres {
		lists[shaderCrowns].add(p, partPlants, 0)
	} else if p.pos.LOD == 0 && p.distance < min(plantMetres, 0.75*w.fineMetres) {
		lists[shaderCutOut].add(p, partPlants, 0)
	}
	if p.pos.LOD > clearLOD {
		lists[shaderFarWater].add(p, partWater, 0)
		lists[shaderFarFalls].add(p, partFalls, 0)
	} else {
		lists[shaderNearWater].add(p, partWater, 0)
		lists[shaderNearFalls].add(p, partFalls, 0)
	}
	lists[shaderGlass].add(p, partGlass, 0)
}

// has reports whether a program has anything to draw in the frame.
func (g *ground) has(s shader) bool { return len(g.lists[nearSlab][s])+len(g.lists[farSlab][s]) > 0 }

// draw makes some calls with a program.
func (g *ground) draw(p *program, projection mgl32.Mat4, list calls) {
	if len(list) == 0 {
		return
	}
	p.use(projection)
	cell, fade, sea := p.uniform("uCell"), p.uniform("uFade"), p.uniform("uSea")
	var last *placed
	for _, c := range list {
		if last == nil || c.fade != last.fade {
			g.gl.Uniform4f(fade, c.fade[0], c.fade[1], 0, 0)
		}
		if last == nil || c.sea != last.sea {
			g.gl.Uniform4f(sea, c.sea.y, c.sea.rise, 0, 0)
		}
		if c.placed != last {
			g.gl.BindVertexArray(c.array)
			g.gl.Uniform4f(cell, c.cell[0], c.cell[1], c.cell[2], c.cell[3])
		}
		last = c.placed
		g.gl.DrawElements(6*int(c.first), 6*int(c.count))
		g.drawn += int(c.count)
		g.pacer.drew(c.count)
	}
}
