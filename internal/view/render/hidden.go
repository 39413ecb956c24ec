package render

import (
	"math/bits"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/mesh"
	"terrace.example/terrace/internal/view/models"
	"terrace.example/terrace/terrain"
)

// dropHidden takes out of the visible tiles those that are behind solid land: the far sides of hills, and lit caves.
func (g *ground) dropHidden(c *camera) {
	eye := models.BlockAt(c.eye)
	g.inTurn = append(g.inTurn[:0], g.visible...)
	for i := range g.buried {
		g.inTurn = append(g.inTurn, &g.buried[i])
	}
	slices.SortFunc(g.inTurn, func(a, b *placed) int { return nearerFirst(eye, a.pos.Origin(), b.pos.Origin()) })
	g.horizon.open(c)
	for _, p := range g.inTurn {
		p.hidden = g.horizon.hides(p.centre.Sub(p.half), p.centre.Add(p.half))
		p.sunlessHidden = p.hidden || !p.sunless.filled || g.horizon.hides(p.sunlessBox())
		if !p.hidden && !p.fading() {
			p.blockHorizon(&g.horizon)
		}
	}
	g.visible = slices.DeleteFunc(g.visible, func(p *placed) bool { return p.hidden })
}

// nearerFirst compares two cells, of any levels, by their origins. A ray from the eye that meets both meets the lesser
// first: that is the one on the eye's side of the coarsest border between them.
func nearerFirst(eye, a, b terrain.BlockPos) int {
	unsigned := func(p terrain.BlockPos) [3]uint32 {
		return [3]uint32{uint32(p.X) ^ 1<<31, uint32(p.Y) ^ 1<<31, uint32(p.Z) ^ 1<<31}
	}
	from, one, other := unsigned(eye), unsigned(a), unsigned(b)
	axis, level := 0, 0
	for i := range one {
		if differing := bits.Len32(one[i] ^ other[i]); differing > level {
			axis, level = i, differing
		}
	}
	if level == 0 {
		return 0
	}
	border := max(one[axis], other[axis]) >> (level - 1) << (level - 1)
	if one[axis] < border == (from[axis] < border) {
		return -1
	}
	return 1
}

// blockHorizon hides what is behind the solid parts of a tile.
func (p *placed) blockHorizon(h *horizon) {
	corner, block := p.cell.Vec3(), p.cell[3]
	at := func(x int, y uint8, z int) mgl32.Vec3 {
		inCell := mgl32.Vec3{float32(x * mesh.CoreEdge), p.sea.moved(float32(y)), float32(z * mesh.CoreEdge)}
		return corner.Add(inCell.Mul(block))
	}
	if p.mesh.Buried() {
		h.block(at(0, 0, 0), at(mesh.CoreSquares, terrain.CellSize, mesh.CoreSquares))
		return
	}
	for z, row := range &p.mesh.Core {
		// Squares side by side that are alike make one box.
		for x, end := 0, 0; x < len(row); x = end {
			for end < len(row) && row[end] == row[x] {
				end++
			}
			if row[x].From < row[x].To {
				h.block(at(x, row[x].From, z), at(end, row[x].To, z+1))
			}
		}
	}
}
