package client

import (
	"cmp"
	"image/color"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"terrace.example/terrace/internal/land/sea"
	"terrace.example/terrace/internal/land/tint"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// OverviewEdge is how many columns an [Overview] has on each side: about as many as a level reaches.
const OverviewEdge = 320

// Overview is the world around the player as seen from above.
type Overview struct {
	// X and Z are its lowest corner, in metres. Each column is as wide as a block of the Level.
	X, Z  int32
	Level terrain.LOD
	// Tops runs along X, and then along Z.
	Tops [OverviewEdge * OverviewEdge]Top
}

// Top is the highest block of a column that shows from afar. It is air where the client holds none.
type Top struct {
	Block terrain.Block
	// Exact is set if it comes from a cell of the overview's own level, and not from a coarser one. Air that is exact
	// is known to have nothing under it.
	Exact bool
	Y     int32
	// Colour is how it looks from afar, with the tint of its climate.
	Colour color.RGBA
}

// Overview makes one from the cells that the client holds, and asks the server for nothing. Done is
// called in a background task.
func (c *Client) Overview(level terrain.LOD, done func(*Overview)) {
	level = min(level, terrain.MaxLOD)
	at := c.Self().Predicted.Pos.Block()
	o := &Overview{X: (at.X>>level - OverviewEdge/2) << level, Z: (at.Z>>level - OverviewEdge/2) << level, Level: level}
	draw := func(turn *runtime.Turn) {
		o.draw(&c.cells, c.land.sea(), turn)
		done(o)
	}
	c.rt.Submit(runtime.Task{Name: "draw the map", Tier: tierTerrain, Deadline: c.rt.After(dueNear), Run: draw})
}

func (o *Overview) draw(w *cells, level sea.Level, turn *runtime.Turn) {
	// Coarse levels go first, for finer ones to refine, and each column of cells from its top.
	taken := w.taken(o.takes)
	order := slices.SortedFunc(maps.Keys(taken), func(a, b terrain.CellPos) int {
		return cmp.Or(cmp.Compare(b.LOD, a.LOD), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z), cmp.Compare(b.Y, a.Y))
	})
	climates := w.climates(taken)
	var s descent
	var scratch terrain.Cell
	for i, pos := range order {
		if i == 0 || order[i-1] != pos.Offset(0, 1, 0) {
			s = descent{sea: level, climates: climates, highest: pos, open: terrain.Columns}
		}
		if s.open > 0 {
			turn.Checkpoint()
			s.descend(o, pos, w.unpacked(taken[pos], &scratch))
		}
		if isLowest := i == len(order)-1 || order[i+1] != pos.Offset(0, -1, 0); isLowest && s.open > 0 {
			s.clearVoids(o, pos)
		}
	}
}

// climates returns those over some cells.
func (w *cells) climates(over map[terrain.CellPos]*held) tint.Region {
	runs := map[terrain.ColumnPos][]byte{}
	w.mu.Lock()
	for pos, h := range over {
		if h.tints != nil {
			runs[pos.Column()] = h.tints
		}
	}
	w.mu.Unlock()
	region := tint.Region{}
	for column := range runs {
		region[column] = new(tint.Decode(runs[column]))
	}
	return region
}

// taken returns the cells that pass a test. They stay whole, though the client may drop them.
func (w *cells) taken(passes func(terrain.CellPos) bool) map[terrain.CellPos]*held {
	w.mu.Lock()
	all := slices.Collect(maps.Values(w.held))
	w.mu.Unlock()
	taken := map[terrain.CellPos]*held{}
	for _, h := range all {
		if passes(h.pos) {
			taken[h.pos] = h
		}
	}
	return taken
}

// unpacked returns a cell's blocks without keeping them, or holding up movement meanwhile. It may put them in scratch.
func (w *cells) unpacked(have *held, scratch *terrain.Cell) *terrain.Cell {
	w.mu.Lock()
	have.lent = true
	h := *have
	w.mu.Unlock()
	if h.cell != nil {
		return h.cell
	}
	_ = h.packed.Unpack(scratch) // air is as good a guess as any
	return scratch
}

// span returns where a column of a cell starts in the overview, and how wide it is there.
func (o *Overview) span(pos terrain.CellPos, x, z int) (east, south, width int) {
	origin, shift := pos.Origin(), pos.LOD-o.Level
	return (int(origin.X)-int(o.X))>>o.Level + x<<shift, (int(origin.Z)-int(o.Z))>>o.Level + z<<shift, 1 << shift
}

func (o *Overview) takes(pos terrain.CellPos) bool {
	return pos.LOD >= o.Level && o.has(pos, 0, 0, terrain.CellSize)
}

// has reports whether any of a square of a cell's columns lies in the overview.
func (o *Overview) has(pos terrain.CellPos, x, z, edge int) bool {
	east, south, width := o.span(pos, x, z)
	return max(east, south) < OverviewEdge && min(east, south)+edge*width > 0
}

// descent is the search for the tops of some cells that lie one on another.
type descent struct {
	sea      sea.Level
	climates tint.Region
	// highest is the first cell, above which there may be more that the client lacks.
	highest terrain.CellPos
	found   [terrain.Columns]bool
	open    int
	// tinted has the latest block and colour in each square of four columns.
	tinted [terrain.Columns / 4]Top
}

// colour returns how a block looks in a column. Blending climates is most of the work of an overview, so four columns
// share a blend.
func (s *descent) colour(block terrain.Block, x, z int) color.RGBA {
	t := &s.tinted[z/2*terrain.CellSize/2+x/2]
	if t.Block != block {
		t.Block, t.Colour = block, s.climates.Colour(block, s.highest.Column(), x&^1, z&^1)
	}
	return t.Colour
}

func (s *descent) descend(o *Overview, pos terrain.CellPos, cell *terrain.Cell) {
	var seen terrain.Mask
	cell.Select(&seen, func(b terrain.Block) bool { return b.ShowsFromAfar() || b.Info().Submerged })
	for i, column := range seen {
		if column == 0 || s.found[i] {
			continue
		}
		s.found[i] = true
		s.open--
		x, y, z := i%terrain.CellSize, bits.Len32(column)-1, i/terrain.CellSize
		if (pos != s.highest || y < terrain.CellSize-1) && o.has(pos, x, z, 1) {
			block := cell.At(x, y, z)
			if block.Info().Submerged {
				block = block.Liquid()
			}
			surface := s.sea.Drawn(pos.Origin().Y+int32(y+1)<<pos.LOD, pos.LOD)
			colour := s.colour(block, x, z)
			o.refine(pos, x, z, Top{Block: block, Exact: pos.LOD == o.Level, Y: surface - 1, Colour: colour})
		}
	}
}

// clearVoids takes away a coarser level's top wherever these cells have nothing, though they reach well above and
// below it. A coarse block is wider than the floating island that it stands for.
func (s *descent) clearVoids(o *Overview, lowest terrain.CellPos) {
	const coarserBlock = 2
	low := int64(lowest.Origin().Y) + lowest.LOD.CellMetres()
	high := int64(s.highest.Origin().Y) + (terrain.CellSize-coarserBlock)<<lowest.LOD
	for i, found := range s.found {
		if found {
			continue
		}
		for old := range o.over(lowest, i%terrain.CellSize, i/terrain.CellSize) {
			if y := int64(old.Y); y >= low && y < high {
				*old = Top{Exact: lowest.LOD == o.Level}
			}
		}
	}
}

// refine sets a column's top, unless it lies so far under a coarser level's that it is a cave's floor.
func (o *Overview) refine(pos terrain.CellPos, x, z int, top Top) {
	for old := range o.over(pos, x, z) {
		if old.Block == terrain.Air || int64(old.Y-top.Y) < pos.LOD.CellMetres() {
			*old = top
		}
	}
}

// over yields the overview's tops that lie over a column of a cell.
func (o *Overview) over(pos terrain.CellPos, x, z int) iter.Seq[*Top] {
	return func(yield func(*Top) bool) {
		east, south, width := o.span(pos, x, z)
		for row := max(south, 0); row < min(south+width, OverviewEdge); row++ {
			for column := max(east, 0); column < min(east+width, OverviewEdge); column++ {
				if !yield(&o.Tops[row*OverviewEdge+column]) {
					return
				}
			}
		}
	}
}
