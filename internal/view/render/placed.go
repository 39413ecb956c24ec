package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// placed is a tile as seen in one frame.
type placed struct {
	*tile
	// cell is its lowest corner and the size of its blocks, and fade is the range of dither that it is drawn in.
	cell, fade mgl32.Vec4
	// centre and half are the box around what it draws.
	centre, half mgl32.Vec3
	distance     float32
	// ways is set for each way in which any of its faces may look at the eye. facingCaps has a bit for each cap
	// that does.
	ways       [mesh.Sides]bool
	facingCaps uint8
	// hidden is set once it is known to be behind solid land, and sunlessHidden once its sunless parts are.
	hidden, sunlessHidden bool
}

// fading reports whether only some of its pixels are drawn.
func (p *placed) fading() bool { return p.fade[0] > 0 || p.fade[1] < 1 }

// place works out where a tile is, relative to a camera.
func place(t *tile, c *camera, now runtime.Time) placed {
	const size = terrain.CellSize
	corner, block := c.relative(models.Corner(t.pos.Origin())), float32(int(1)<<t.pos.LOD)
	from, to := t.shown(now)
	p := placed{tile: t, cell: corner.Vec4(block), fade: mgl32.Vec4{from, to}}
	low, high := t.low, t.high
	low[1], high[1] = t.sea.moved(low[1]), t.sea.moved(high[1])
	floor, top := mgl32.Vec3{0, t.sea.moved(0), 0}, mgl32.Vec3{size, t.sea.moved(size), size}
	for axis, at := range corner {
		p.ways[2*axis], p.ways[2*axis+1] = at+high[axis]*block > 0, at+low[axis]*block < 0
		if at+floor[axis]*block > 0 {
			p.facingCaps |= 1 << (2 * axis)
		} else if at+top[axis]*block < 0 {
			p.facingCaps |= 2 << (2 * axis)
		}
	}
	p.facingCaps &= t.caps | t.oldCaps
	if p.facingCaps != 0 {
		low, high = mgl32.Vec3{-1, -1, -1}, mgl32.Vec3{size + 1, max(high[1], t.sea.moved(1)), size + 1}
		if t.count(partCaps+part(mesh.Up)) > 0 {
			high[1] = max(high[1], top[1])
		}
	}
	if p.facingCaps == 0 && t.mesh.Buried() { // it draws nothing, and all of it hides what is behind
		low, high = floor, top
	}
	p.centre, p.half = corner.Add(low.Add(high).Mul(block/2)), high.Sub(low).Mul(block/2)
	p.distance = p.centre.Len()
	return p
}

// nearest returns the distance from the eye to a box.
func nearest(centre, half mgl32.Vec3) float32 {
	for axis := range centre {
		centre[axis] = max(mgl32.Abs(centre[axis])-half[axis], 0)
	}
	return centre.Len()
}

// A gap of up to gapQuads that face away is drawn, as that costs less than another call.
const gapQuads = 24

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
	p.addFacing(to, p.ways)
	for face := range mesh.Sides {
		if p.facingCaps>>face&1 != 0 {
			to.add(p, partCaps+part(face), 0)
		}
	}
}

// sunlessBox returns the lowest and the highest corner of its sunless parts, relative to the eye.
func (p *placed) sunlessBox() (low, high mgl32.Vec3) {
	low, high = p.sunless.inBlocks()
	return p.cell.Vec3().Add(low), p.cell.Vec3().Add(high)
}

// addSunless adds the sunless parts that may face the eye.
func (p *placed) addSunless(to *calls) {
	if !p.sunless.filled || p.sunlessHidden {
		return
	}
	low, high := p.sunlessBox()
	for axis := range low {
		if high[axis] > 0 {
			to.add(p, partSunless+part(2*axis), 0)
		}
		if low[axis] < 0 {
			to.add(p, partSunless+part(2*axis+1), 0)
		}
	}
}
