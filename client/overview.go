package client

import (
	"cmp"
	"image/color"
	"iter"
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
	order := slices.DeleteFunc(w.positions(), func(pos terrain.CellPos) bool { return !o.takes(pos) })
	slices.SortFunc(order, func(a, b terrain.CellPos) int {
		return cmp.Or(cmp.Compare(b.LOD, a.LOD), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z), cmp.Compare(b.Y, a.Y))
	})
	climates := w.climates(order)
	var s descent
	for i, pos := range order {
		if i == 0 || order[i-1] != pos.Offset(0, 1, 0) {
			s = descent{sea: level, climates: climates, highest: pos, open: terrain.Columns}
		}
		if s.open > 0 {
			turn.Checkpoint()
			s.descend(o, pos, w.unpacked(pos))
		}
		if isLowest := i == len(order)-1 || order[i+1] != pos.Offset(0, -1, 0); isLowest && s.open > 0 {
			s.clearVoids(o, pos)
		}
	}
}

// climates returns those over some cells.
func (w *cells) climates(over []terrain.CellPos) tint.Region {
	runs := map[terrain.ColumnPos][]byte{}
	w.mu.Lock()
	for _, pos := range over {
		if h := w.held[pos]; h != nil && h.tints != nil {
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

// positions returns those of all the cells.
func (w *cells) positions() []terrain.CellPos {
	w.mu.Lock()
	defer w.mu.Unlock()
	all := make([]terrain.CellPos, 0, len(w.held))
	for pos := range w.held {
		all = append(all, pos)
	}
	return all
}

// unpacked returns a cell's blocks without keeping them, or holding up movement meanwhile. One that
// has gone is air.
func (w *cells) unpacked(pos terrain.CellPos) *terrain.Cell {
	var h held
	w.mu.Lock()
	if have := w.held[pos]; have != nil {
		have.lent = true
		h = *have
	}
	w.mu.Unlock()
	return h.blocks()
}

// span returns where a column of a cell starts in the overview, and how wide it is there.
func (o *Overview) span(pos terrain.CellPos, x, z int) (east, south, width int) {
	origin, shift := pos.Origin(), pos.LOD-o.Level
	return (int(origin.X)-int(o.X))>>o.Level + x<<shift, (int(origin.Z)-int(o.Z))>>o.Level + z<<shift, 1 << shift
}

func (o *Overview) takes(pos terrain.CellPos) bool {
	if pos.LOD < o.Level {
		return false
	}
	east, south, width := o.span(pos, 0, 0)
	return max(east, south) < OverviewEdge && min(east, south)+terrain.CellSize*width > 0
}

// descent is the search for the tops of some cells that lie one on another.
type descent struct {
	sea      sea.Level
	climates tint.Region
	// highest is the first cell, above which there may be more that the client lacks.
	highest terrain.CellPos
	found   [terrain.Columns]bool
	open    int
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
		if pos != s.highest || y < terrain.CellSize-1 {
			block := cell.At(x, y, z)
			if block.Info().Submerged {
				block = block.Liquid()
			}
			surface := s.sea.Drawn(pos.Origin().Y+int32(y+1)<<pos.LOD, pos.LOD)
			o.refine(pos, x, z, Top{block, surface - 1, s.climates.Colour(block, pos.Column(), x, z)})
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
				*old = Top{}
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
