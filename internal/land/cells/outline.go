package cells

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	size = terrain.CellSize
	// cellLOD is the level whose blocks are as large as a level-0 cell.
	cellLOD terrain.LOD = 5
)

// judge decides a coarse block by outline, not by volume, as builds are hollow. It is solid where
// placed blocks cover a quarter of it along some axis, air where most of the blocks that it stands for
// were dug, and otherwise as generated.
func judge(edge int, covered [3]int, dug, of int, placed func() terrain.Block) terrain.Block {
	switch {
	case 4*max(covered[0], covered[1], covered[2]) >= edge*edge:
		return placed()
	case 2*dug > of:
		return terrain.Air
	}
	return terrain.Keep
}

// work is what players have done to one cell. It is large, so one serves many cells in turn.
type work struct {
	placed, dug terrain.Mask
	// stood is the blocks that a coarse one stands for, in a cell of a base layer or at a landmark: those that it had
	// at first. Both keep towers and roofs by their outlines, so they must go when they are pulled down. In any other
	// cell it is nil, and a coarse block stands for its whole volume.
	stood *terrain.Mask
	// clearing is for a cell that the generator makes.
	clearing clearing
	// covers is those of the placed blocks that give the block under them their colour.
	covers terrain.Mask
	kinds  []terrain.Block // the patch's palette
	// only is the block that was placed, if all were of one kind. Otherwise it is air, and indices says
	// which of kinds is at each place.
	only    terrain.Block
	indices [terrain.Columns][size]uint16
	votes   [terrain.MaxBlocks]uint16
}

// isCover reports whether a block lies over all of the one under it, as a carpet or a layer of snow does.
func isCover(b terrain.Block) bool {
	const edge = 16
	return b.Shape() == terrain.ShapeBulky && slices.ContainsFunc(b.Info().Boxes, func(box terrain.Extent) bool {
		return box.Min == [3]uint8{} && box.Max[0] == edge && box.Max[2] == edge
	})
}

// study fills in the work from a level-0 patch. It first takes out of the patch whatever is as generated.
func (w *work) study(patch, generated *terrain.Cell, outlined bool) {
	strip(patch, generated)
	w.measure(patch)
	var ground terrain.Mask
	generated.Select(&ground, terrain.Block.ShowsFromAfar)
	w.dug.And(&ground)
	if outlined {
		w.stood = new(ground)
	}
}

// measure fills in the work from a patch of any level, and takes all of its air as dug.
func (w *work) measure(patch *terrain.Cell) {
	shows := terrain.Block.ShowsFromAfar
	w.stood, w.clearing.generated = nil, nil
	patch.Select(&w.placed, shows)
	patch.Select(&w.dug, func(b terrain.Block) bool { return b != terrain.Keep && !shows(b) && !b.Info().Submerged })
	w.kinds, w.only = patch.Palette(), terrain.Air
	if first := slices.IndexFunc(w.kinds, shows); first >= 0 && !slices.ContainsFunc(w.kinds[first+1:], shows) {
		w.only = w.kinds[first]
		return
	}
	patch.Select(&w.covers, isCover)
	clear(w.indices[:])
	for p := range patch.Planes() {
		for i, column := range &patch.Planes()[p] {
			for column &= w.placed[i]; column != 0; column &= column - 1 {
				w.indices[i][bits.TrailingZeros32(column)%size] |= 1 << p
			}
		}
	}
}

// cube is some of a cell's blocks: a square of columns, and the same bits of each.
type cube struct {
	x, z, edge int
	heights    uint32
}

var wholeCell = cube{edge: size, heights: ^uint32(0)}

func (c cube) count(m *terrain.Mask) (n int) {
	for z := c.z; z < c.z+c.edge; z++ {
		for _, column := range m[z*size+c.x:][:c.edge] {
			n += bits.OnesCount32(column & c.heights)
		}
	}
	return n
}

// views returns a cube's blocks as seen along x, y and z.
func (c cube) views(m *terrain.Mask) (views [3][size]uint32) {
	for z := range c.edge {
		for x, column := range m[(c.z+z)*size+c.x:][:c.edge] {
			column &= c.heights
			if column != 0 {
				views[0][z] |= column
				views[1][z] |= 1 << x
				views[2][x] |= column
			}
		}
	}
	return views
}

func area(view []uint32) (n int) {
	for _, row := range view {
		n += bits.OnesCount32(row)
	}
	return n
}

// commonest returns the block placed most in a cube, of those that nothing in it covers.
func (w *work) commonest(c cube) terrain.Block {
	if w.only != terrain.Air {
		return w.only
	}
	best, most := terrain.Air, uint16(0)
	clear(w.votes[:len(w.kinds)])
	for z := c.z; z < c.z+c.edge; z++ {
		for i := z*size + c.x; i < z*size+c.x+c.edge; i++ {
			covered := (w.covers[i] & c.heights) >> 1
			for column := w.placed[i] & c.heights &^ covered; column != 0; column &= column - 1 {
				kind := w.indices[i][bits.TrailingZeros32(column)%size]
				w.votes[kind]++
				if w.votes[kind] > most {
					best, most = w.kinds[kind], w.votes[kind]
				}
			}
		}
	}
	return best
}

func (w *work) outline() *store.Outline {
	return &store.Outline{
		Views:  wholeCell.views(&w.placed),
		Placed: uint32(w.placed.Count()),
		Dug:    uint32(w.dug.Count()),
		Block:  w.commonest(wholeCell),
	}
}

// coarsePatch is a patch above level 0, while a fold changes it.
type coarsePatch struct {
	cell terrain.Cell
	// edited is the blocks that were not Keep when it was unpacked.
	edited  terrain.Mask
	touched bool
	// outline is set once a block of a far level has been judged from it.
	outline *store.Outline
}

// unpackCoarse returns nil for a patch that is damaged.
func unpackCoarse(packed terrain.Packed) *coarsePatch {
	p := new(coarsePatch)
	if err := packed.Unpack(&p.cell); err != nil {
		return nil
	}
	p.cell.Select(&p.edited, func(b terrain.Block) bool { return b != terrain.Keep })
	return p
}

func (p *coarsePatch) set(x, y, z int, block terrain.Block) {
	if p.cell.At(x, y, z) != block {
		p.cell.Set(x, y, z, block)
		p.touched = true
	}
}

// climb judges the blocks of a level up to cellLOD that lie in the cell. It passes over those that hold no edit,
// held none before, and are not in a clearing.
func (w *work) climb(turn *runtime.Turn, pos terrain.CellPos, lod terrain.LOD, into *coarsePatch) {
	edge := 1 << lod
	left, bottom, back := pos.Origin().Local(lod)
	for z := 0; z < size; z += edge {
		for x := 0; x < size; x += edge {
			if x%(size/2) == 0 { // a cell that is all built takes about a millisecond
				turn.Checkpoint()
			}
			coarseX, coarseZ := left+x>>lod, back+z>>lod
			now, before := w.editedHeights(x, z, edge), into.edited[coarseZ*size+coarseX]>>bottom
			cleared := w.clearing.holds(x, z, edge)
			for y := 0; y < size && (cleared || now|before != 0); y += edge {
				c := cube{x, z, edge, uint32((1<<edge - 1) << y)}
				if !cleared && now&c.heights == 0 && before>>(y>>lod)&1 == 0 {
					continue
				}
				block := w.judgeCube(c)
				if cleared && block == terrain.Keep {
					block = w.clearing.judge(c, lod)
				}
				into.set(coarseX, bottom+y>>lod, coarseZ, block)
			}
		}
	}
}

// editedHeights returns the heights at which anything is placed or dug in a square of columns.
func (w *work) editedHeights(x, z, edge int) (heights uint32) {
	for row := z; row < z+edge; row++ {
		for i := row*size + x; i < row*size+x+edge; i++ {
			heights |= w.placed[i] | w.dug[i]
		}
	}
	return heights
}

func (w *work) judgeCube(c cube) terrain.Block {
	var covered [3]int
	if c.count(&w.placed) > 0 {
		views := c.views(&w.placed)
		covered = [3]int{area(views[0][:c.edge]), area(views[1][:c.edge]), area(views[2][:c.edge])}
	}
	volume := c.edge * c.edge * c.edge
	if w.stood != nil {
		volume = c.count(w.stood)
	}
	return judge(c.edge, covered, c.count(&w.dug), volume, func() terrain.Block { return w.commonest(c) })
}

// blockAround returns the box of the coarse block that holds a level-0 cell, at a level past cellLOD.
func blockAround(cell terrain.CellPos, lod terrain.LOD) terrain.Box {
	o, last := cell.Origin(), int32(1)<<lod-1
	return terrain.Box{
		Min: terrain.BlockPos{X: o.X &^ last, Y: o.Y &^ last, Z: o.Z &^ last},
		Max: terrain.BlockPos{X: o.X | last, Y: o.Y | last, Z: o.Z | last},
	}
}

// judgeOutlines judges a block that spans several cells.
func judgeOutlines(box terrain.Box, outlines map[terrain.CellPos]*store.Outline) terrain.Block {
	// The cells in one line along an axis share a view along it.
	views, placed, dug := map[[3]int32]*[size]uint32{}, map[terrain.Block]uint32{}, 0
	best := terrain.Air
	for pos := range box.Cells() {
		o := outlines[pos]
		if o == nil {
			continue
		}
		dug += int(o.Dug)
		placed[o.Block] += o.Placed
		if placed[o.Block] > placed[best] {
			best = o.Block
		}
		for axis, line := range [3][3]int32{{0, pos.Y, pos.Z}, {1, pos.X, pos.Z}, {2, pos.X, pos.Y}} {
			if views[line] == nil {
				views[line] = new([size]uint32)
			}
			for i, row := range o.Views[axis] {
				views[line][i] |= row
			}
		}
	}
	var covered [3]int
	for line, view := range views {
		covered[line[0]] += area(view[:])
	}
	return judge(int(box.Max.X-box.Min.X+1), covered, dug, int(box.Volume()), func() terrain.Block { return best })
}
