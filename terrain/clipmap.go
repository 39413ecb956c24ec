package terrain

import (
	"fmt"
	"iter"
)

// The limits of a [View].
const (
	MinView   = 8
	MaxView   = 65536
	MinDetail = 8
	MaxDetail = 24
)

// View says how much of the world a viewer holds.
type View struct {
	// Metres is how far it sees.
	Metres int
	// Detail is the number of cells on the edge of each level's box: a multiple of 4.
	Detail int
}

// Check returns an error that says how the view is out of range, if it is.
func (v View) Check() error {
	if v.Metres < MinView || v.Metres > MaxView {
		return fmt.Errorf("a view of %d m is out of range; choose from %d to %d", v.Metres, MinView, MaxView)
	}
	if v.Detail < MinDetail || v.Detail > MaxDetail || v.Detail%4 != 0 {
		return fmt.Errorf("a detail of %d is not possible; choose a multiple of 4 from %d to %d",
			v.Detail, MinDetail, MaxDetail)
	}
	return nil
}

// Coarsest returns the first level whose box always reaches the end of the view. The viewer may
// be 1.25 cells from the box's centre.
func (v View) Coarsest() LOD {
	lod := LOD(0)
	for lod < MaxLOD && int64(2*v.Detail-5)*lod.CellMetres() < 4*int64(v.Metres) {
		lod++
	}
	return lod
}

// slack is how far the viewer may move along an axis before the sphere in view follows.
func (v View) slack() int64 { return max(4, int64(v.Metres)/32) }

// Clipmap is the cells that a viewer wants: a box at each level, less what is out of view. Boxes
// are centred on even coordinates, so that eight children replace a parent exactly. The zero
// Clipmap wants nothing.
type Clipmap struct {
	view    View
	levels  LOD
	anchor  [3]int64
	centres [MaxLOD + 1][3]int32
}

// follow moves the clipmap with the viewer. Each part recentres only when it must,
// so that pacing over a border changes nothing.
func (m *Clipmap) follow(view View, viewer BlockPos) {
	fresh := m.levels == 0 || m.view != view
	m.view, m.levels = view, view.Coarsest()+1
	p := [3]int64{int64(viewer.X), int64(viewer.Y), int64(viewer.Z)}
	for axis, at := range p {
		if fresh || max(at-m.anchor[axis], m.anchor[axis]-at) > view.slack() {
			m.anchor = p
		}
		for lod := range m.levels {
			size := lod.CellMetres()
			// Measured in half metres to the middle of the viewer's block, so both ways are alike.
			if off := 2*(at-int64(m.centres[lod][axis])*size) + 1; fresh || 2*max(off, -off) > 5*size {
				m.centres[lod][axis] = int32((at + size) >> (cellShift + lod + 1) << 1)
			}
		}
	}
}

func (m *Clipmap) inBox(c CellPos) bool {
	if c.LOD >= m.levels {
		return false
	}
	centre, half := &m.centres[c.LOD], int32(m.view.Detail/2)
	edge := uint32(2 * half)
	return uint32(c.X-centre[0]+half) < edge && uint32(c.Y-centre[1]+half) < edge && uint32(c.Z-centre[2]+half) < edge
}

// radius reaches the end of the view from wherever the viewer may be around the anchor.
func (m *Clipmap) radius() int64 { return int64(m.view.Metres) + 2*m.view.slack() }

// Wants reports whether the cell is in its level's box, in view and in the world.
func (m *Clipmap) Wants(c CellPos) bool {
	if !m.inBox(c) {
		return false
	}
	size, distance2 := c.LOD.CellMetres(), int64(0)
	for axis, at := range [3]int32{c.X, c.Y, c.Z} {
		low := int64(at) * size
		gap := max(low-m.anchor[axis], m.anchor[axis]-low-size+1, 0)
		distance2 += gap * gap
	}
	return distance2 <= m.radius()*m.radius() && c.InWorld()
}

// Around yields the wanted cells from near to far, measured in each level's own cells: every
// level's first layer comes before any level's second, so that a whole view arrives roughly
// before any of it arrives finely.
func (m *Clipmap) Around(viewer BlockPos) iter.Seq[CellPos] {
	return func(yield func(CellPos) bool) { m.eachAround(viewer, yield) }
}

func (m *Clipmap) eachAround(viewer BlockPos, yield func(CellPos) bool) {
	wanted := func(c CellPos) bool { return !m.Wants(c) || yield(c) }
	for r := range int32(m.view.Detail/2 + 2) {
		for lod := range m.levels {
			// On each axis the viewer is within the slack of the anchor.
			if int64(r-1)*lod.CellMetres() < m.radius()+m.view.slack() && !yieldLayer(viewer.Cell(lod), r, wanted) {
				return
			}
		}
	}
}

// eachIn yields the wanted cells of one level, and reports whether it got to the end.
func (m *Clipmap) eachIn(lod LOD, yield func(CellPos) bool) bool {
	var low, high [3]int32
	for axis, centre := range m.centres[lod] {
		half, shift := int32(m.view.Detail/2), cellShift+lod
		low[axis] = max(centre-half, int32((m.anchor[axis]-m.radius())>>shift))
		high[axis] = min(centre+half-1, int32((m.anchor[axis]+m.radius())>>shift))
	}
	for z := low[2]; z <= high[2]; z++ {
		for x := low[0]; x <= high[0]; x++ {
			for y := low[1]; y <= high[1]; y++ {
				if c := (CellPos{x, y, z, lod}); m.Wants(c) && !yield(c) {
					return false
				}
			}
		}
	}
	return true
}

// Drawn appends the cells to draw, given which are ready. No two overlap, and once all are ready
// they cover every point in view. A parent stays until all of its children are covered.
func (m *Clipmap) Drawn(dst []CellPos, ready func(CellPos) bool) []CellPos {
	if m.levels > 0 {
		m.eachIn(m.levels-1, func(c CellPos) bool {
			dst, _ = m.cover(dst, c, ready)
			return true
		})
	}
	return dst
}

// cover appends what draws a wanted cell's space, and reports whether that is all of it.
func (m *Clipmap) cover(dst []CellPos, c CellPos, ready func(CellPos) bool) ([]CellPos, bool) {
	before := len(dst)
	if c.LOD > 0 && m.inBox(c.Child(0)) {
		whole := true
		for i := range 8 {
			if child := c.Child(i); m.Wants(child) {
				var covered bool
				dst, covered = m.cover(dst, child, ready)
				whole = whole && covered
			}
		}
		if whole {
			return dst, true
		}
	}
	if ready(c) {
		return append(dst[:before], c), true
	}
	return dst, false
}
