package render

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/mesh"
)

// pass is a way of drawing quads.
type pass int

const (
	passTextured pass = iota
	passFar
	passPlants
	passClear
	passes
)

const (
	// plantMetres is how far away plants are drawn.
	plantMetres = 56
	// batchQuads is the most that 16-bit indices reach.
	batchQuads = 1 << 14
	// A software renderer fills no pixel until it is flushed. Flushing after every flushQuads lets
	// its other threads do that while this one shades vertices.
	flushQuads = 20_000
)

// passVariants is the name that each pass defines in terrain.glsl.
var passVariants = [passes]string{passTextured: "TEXTURED", passFar: "FAR", passPlants: "CUTOUT", passClear: "CLEAR"}

// ground draws the terrain.
type ground struct {
	gl          GL
	quads       quadStore
	programs    [passes]program
	array       Object
	cellsBuffer Object
	cells       []mgl32.Vec4 // by slot
	visible     []visible
	batches     [slabs][passes]batch
	// drawn is the number of quads in the last frame.
	drawn    int
	software bool
}

type visible struct {
	index    int
	distance float32
}

// batch is the arguments of one multi-draw.
type batch struct{ counts, bases []int32 }

func (b *batch) add(start, count int32) {
	for count > 0 {
		last := len(b.counts) - 1
		if last < 0 || b.bases[last]/4+b.counts[last]/6 != start || b.counts[last]/6 == batchQuads {
			b.counts, b.bases = append(b.counts, 0), append(b.bases, 4*start)
			last++
		}
		n := min(count, batchQuads-b.counts[last]/6)
		b.counts[last] += 6 * n
		start, count = start+n, count-n
	}
}

func (g *ground) init(gl GL, tint bool) (err error) {
	g.gl = gl
	g.quads.init(gl)
	g.software = strings.Contains(gl.Renderer(), "llvmpipe")
	g.array, g.cellsBuffer = gl.CreateVertexArray(), gl.CreateBuffer()
	gl.BindVertexArray(g.array)
	indices := make([]uint16, 0, 6*batchQuads)
	for quad := range uint16(batchQuads) {
		indices = append(indices, 4*quad, 4*quad+1, 4*quad+2, 4*quad+2, 4*quad+1, 4*quad+3)
	}
	fill(gl, glElementArrayBuffer, gl.CreateBuffer(), indices, glStaticDraw)
	newBufferTexture(gl, unitCells)
	fill(gl, glTextureBuffer, g.cellsBuffer, []mgl32.Vec4{{}}, glStreamDraw)
	gl.TexBuffer(glRGBA32F, g.cellsBuffer)

	colours := "TRUE_COLOURS"
	if tint {
		colours = "TINT_LEVELS"
	}
	for pass, variant := range passVariants {
		err = errors.Join(err, g.programs[pass].build(gl, "terrain", variant, colours))
	}
	return err
}

// cull lists what may be seen from a camera, nearest first.
func (g *ground) cull(c *camera) {
	for s := range g.batches {
		for p := range g.batches[s] {
			b := &g.batches[s][p]
			b.counts, b.bases = b.counts[:0], b.bases[:0]
		}
	}
	shown := &g.quads.shown
	g.cells = slices.Grow(g.cells[:0], g.quads.slots)[:g.quads.slots]
	g.visible, g.drawn = g.visible[:0], 0
	for i, r := range shown.residents {
		pos := shown.scene.Cells[i].Pos
		origin, half := pos.Origin(), float32(pos.LOD.CellMetres())/2
		corner := c.relative(mgl64.Vec3{float64(origin.X), float64(origin.Y), float64(origin.Z)})
		if centre := corner.Add(mgl32.Vec3{half, half, half}); c.sees(centre, mgl32.Vec3{half, half, half}) {
			g.cells[r.slot] = corner.Vec4(float32(int(1) << pos.LOD))
			g.visible = append(g.visible, visible{i, centre.Len()})
		}
	}
	slices.SortFunc(g.visible, func(a, b visible) int { return cmp.Compare(a.distance, b.distance) })
	for _, v := range g.visible {
		g.list(c, v)
	}
	for s := range g.batches {
		slices.Reverse(g.batches[s][passClear].counts)
		slices.Reverse(g.batches[s][passClear].bases)
	}
	if len(g.cells) > 0 {
		fill(g.gl, glTextureBuffer, g.cellsBuffer, g.cells, glStreamDraw)
	}
}

// list adds the groups of a cell that face the camera to the batches of the slabs that it is in.
func (g *ground) list(c *camera, v visible) {
	cell, r := &g.quads.shown.scene.Cells[v.index], g.quads.shown.residents[v.index]
	corner, edge := g.cells[r.slot].Vec3(), float32(cell.Pos.LOD.CellMetres())
	half := mgl32.Vec3{edge / 2, edge / 2, edge / 2}
	nearest, farthest := extent(c.forward, corner.Add(half), half)
	add := func(p pass, group int) {
		count := cell.Mesh.Count(group)
		for s, in := range [slabs]bool{nearest < splitDepth, farthest > splitDepth-1} {
			if in {
				g.batches[s][p].add(r.span.start+cell.Mesh.Starts[group], count)
				g.drawn += int(count)
			}
		}
	}
	opaque := passTextured
	if cell.Pos.LOD > 0 { // by then, textures have faded to their mean colour
		opaque = passFar
	}
	for face := range mesh.Sides {
		if low := corner[face/2]; face%2 == 0 && low+edge > 0 || face%2 == 1 && low < 0 {
			add(opaque, mesh.GroupFaces+face)
		}
	}
	for face := range mesh.Sides {
		low := corner[face/2]
		if cell.Caps>>face&1 != 0 && (face%2 == 0 && low > 0 || face%2 == 1 && low+edge < 0) {
			add(opaque, mesh.GroupCaps+face)
		}
	}
	add(opaque, mesh.GroupModels)
	if v.distance < plantMetres {
		add(passPlants, mesh.GroupPlants)
	}
	add(passClear, mesh.GroupClear)
}

func (g *ground) draw(c *camera, s slab, p pass) {
	b := &g.batches[s][p]
	if len(b.counts) == 0 {
		return
	}
	overlap := float32(0.5)
	if p == passClear { // it would blend twice
		overlap = 0
	}
	program := &g.programs[p]
	program.use(c.projection(s, overlap))
	g.gl.Uniform1f(program.uniform("uPixel"), c.pixel())
	g.gl.BindVertexArray(g.array)
	for start := 0; start < len(b.counts); {
		end, indices := start, int32(0)
		for ; end < len(b.counts) && indices < 6*flushQuads; end++ {
			indices += b.counts[end]
		}
		g.gl.MultiDrawElementsBaseVertex(b.counts[start:end], b.bases[start:end])
		start = end
		if g.software && p <= passFar {
			g.gl.Flush()
		}
	}
}
