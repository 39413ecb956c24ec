package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/runtime"
)

const (
	// plantMetres is how far away plants are drawn.
	plantMetres = 56
	// clearLOD is the coarsest level whose water has a bed.
	clearLOD = 1
	// A gap of up to gapQuads that face away is drawn, as that costs less than another call.
	gapQuads = 24
	// A software renderer fills no pixel until it is flushed. Flushing after every flushQuads lets
	// its other threads do that while this one shades vertices.
	flushQuads = 12_000
)

// placed is a tile as seen in one frame.
type placed struct {
	*tile
	// cell is its lowest corner and the size of its blocks, and fade is the range of dither that it is drawn in.
	cell, fade mgl32.Vec4
	// centre and half are the box around what it draws.
	centre, half mgl32.Vec3
	distance     float32
}

// call is one range of a tile's quads.
type call struct {
	*placed
	first, count int32
}

// calls is all that one program draws in one pass.
type calls []call

// add appends a part of a tile. It joins the last call if no more than a gap of quads lies between them.
func (cs *calls) add(p *placed, which part, gap int32) {
	first, count := p.starts[which], p.count(which)
	if count == 0 {
		return
	}
	if n := len(*cs); n > 0 {
		if last := &(*cs)[n-1]; last.placed == p && first >= last.first && first-last.first-last.count <= gap {
			last.count = first + count - last.first
			return
		}
	}
	*cs = append(*cs, call{p, first, count})
}

// ground draws the terrain.
type ground struct {
	gl       GL
	software bool
	tiles    tiles

	// placed is all the tiles, and visible those that the camera may see, nearest first.
	placed  []placed
	visible []*placed
	lists   [slabs][shaderCount]calls
	// drawn is the number of quads in the frame, and glows is set if any of them gives light.
	drawn     int
	glows     bool
	unflushed int32
}

func (g *ground) init(gl GL) {
	g.gl = gl
	g.tiles.meshes.init(gl)
	g.software = strings.Contains(gl.Renderer(), "llvmpipe")
}

// place works out where a tile is, relative to a camera.
func place(t *tile, c *camera, now runtime.Time) placed {
	corner, block := c.relative(models.Corner(t.pos.Origin())), float32(int(1)<<t.pos.LOD)
	low, high := t.low, t.high
	if t.caps|t.oldCaps != 0 {
		low, high = mgl32.Vec3{-1, -1, -1}, mgl32.Vec3{33, 35, 33}
	}
	from, to := t.shown(now)
	p := placed{
		tile: t, cell: corner.Vec4(block), fade: mgl32.Vec4{from, to},
		centre: corner.Add(low.Add(high).Mul(block / 2)), half: high.Sub(low).Mul(block / 2),
	}
	p.distance = p.centre.Len()
	return p
}

// cull lists what may be seen from a camera.
func (g *ground) cull(c *camera, w weather, now runtime.Time) {
	for s := range g.lists {
		for i := range g.lists[s] {
			g.lists[s][i] = g.lists[s][i][:0]
		}
	}
	g.placed, g.visible, g.drawn, g.glows = g.placed[:0], g.visible[:0], 0, false
	for i := range g.tiles.all {
		if t := &g.tiles.all[i]; t.caps|t.oldCaps != 0 || !t.mesh.Buried() {
			g.placed = append(g.placed, place(t, c, now))
		}
	}
	reach := w.viewMetres
	if w.plain {
		reach = farDepth
	} else if w.underwater {
		reach = diveMetres
	}
	for i := range g.placed {
		if p := &g.placed[i]; c.sees(p.centre, p.half) && nearest(p.centre, p.half) < reach {
			g.visible = append(g.visible, p)
		}
	}
	slices.SortFunc(g.visible, func(a, b *placed) int { return cmp.Compare(a.distance, b.distance) })
	for _, p := range g.visible {
		g.glows = g.glows || p.glows
		least, most := extent(c.forward, p.centre, p.half)
		if least < splitDepth {
			g.list(&g.lists[nearSlab], p, w)
		}
		if most > splitDepth-overlap {
			g.list(&g.lists[farSlab], p, w)
		}
	}
	for s := range g.lists {
		slices.Reverse(g.lists[s][shaderNearWater])
		slices.Reverse(g.lists[s][shaderGlass])
	}
}

// nearest returns the distance from the eye to a box.
func nearest(centre, half mgl32.Vec3) float32 {
	for axis := range centre {
		centre[axis] = max(mgl32.Abs(centre[axis])-half[axis], 0)
	}
	return centre.Len()
}

// list gives each part of a tile to the program that draws it.
func (g *ground) list(lists *[shaderCount]calls, p *placed, w weather) {
	fading, apart := p.fade[0] > 0 || p.fade[1] < 1, nearest(p.centre, p.half)
	opaque := shaderNear
	switch {
	case p.pos.LOD > 0 && fading:
		opaque = shaderFarFading
	case p.pos.LOD > 0: // by then, textures have faded to their mean colour
		opaque = shaderFar
	case fading || apart < float32(w.heldLight):
		opaque = shaderNearLit
	}
	p.addFacingEye(&lists[opaque])
	lists[shaderCutOut].add(p, partLeaves, 0)
	if p.pos.LOD > 0 {
		lists[shaderCrowns].add(p, partPlants, 0)
	} else if p.distance < plantMetres {
		lists[shaderCutOut].add(p, partPlants, 0)
	}
	if p.pos.LOD > clearLOD {
		lists[shaderFarWater].add(p, partWater, 0)
	} else {
		lists[shaderNearWater].add(p, partWater, 0)
	}
	lists[shaderGlass].add(p, partGlass, 0)
	if aboveEye := p.centre[1]+p.half[1] > 0; aboveEye && p.distance+p.half.Len() > rimShare*w.viewMetres {
		p.addFacingEye(&lists[shaderRim])
	}
}

// addFacing adds the opaque parts of a tile that look some of the six ways.
func (p *placed) addFacing(to *calls, ways [mesh.Sides]bool) {
	wanted := [partCaps]bool{partModels: true}
	for face, which := range faceParts {
		wanted[which] = ways[face]
	}
	for which := range partCaps {
		if wanted[which] {
			to.add(p, which, gapQuads)
		}
	}
}

// addFacingEye adds the opaque parts and the caps that may face the eye.
func (p *placed) addFacingEye(to *calls) {
	var ways [mesh.Sides]bool
	for axis := range p.centre {
		ways[2*axis], ways[2*axis+1] = p.centre[axis]+p.half[axis] > 0, p.centre[axis]-p.half[axis] < 0
	}
	p.addFacing(to, ways)
	edge := float32(p.pos.LOD.CellMetres())
	for face := range mesh.Sides {
		low := p.cell[face/2]
		if (p.caps|p.oldCaps)>>face&1 != 0 && (face%2 == 0 && low > 0 || face%2 == 1 && low+edge < 0) {
			to.add(p, partCaps+part(face), 0)
		}
	}
}

// has reports whether a program has anything to draw in the frame.
func (g *ground) has(s shader) bool { return len(g.lists[nearSlab][s])+len(g.lists[farSlab][s]) > 0 }

// draw makes some calls with a program.
func (g *ground) draw(p *program, projection mgl32.Mat4, list calls) {
	if len(list) == 0 {
		return
	}
	p.use(projection)
	cell, fade := p.uniform("uCell"), p.uniform("uFade")
	var last *placed
	for _, c := range list {
		if last == nil || c.fade != last.fade {
			g.gl.Uniform4f(fade, c.fade[0], c.fade[1], 0, 0)
		}
		if c.placed != last {
			g.gl.BindVertexArray(c.array)
			g.gl.Uniform4f(cell, c.cell[0], c.cell[1], c.cell[2], c.cell[3])
		}
		last = c.placed
		g.gl.DrawElements(6*int(c.first), 6*int(c.count))
		g.drawn += int(c.count)
		g.unflushed += c.count
		if g.software && g.unflushed > flushQuads {
			g.gl.Flush()
			g.unflushed = 0
		}
	}
}
