package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/trees"
)

// The underground is a stack of layers, each hallHeight metres thick. Where a noise is high, a layer has a hall: a
// floor and a roof that are both functions of x and z. Its floor dips toward the middle, so it can hold a lake.
const (
	hallShift  = 6
	hallHeight = 1 << hallShift
	// rimHeight is where the floor meets the roof, and lakeHeight the top of the lake, in metres up the layer.
	rimHeight, lakeHeight = 17, 9
	// hallsAbove is the noise at which a hall begins.
	hallsAbove = 0.5
)

// hall is the part of one layer that is in a column of cells. Heights are metres up the layer.
type hall struct {
	xs, zs [canvas.Columns]int32
	// cover is the height that the tile's caves stay under.
	cover [canvas.Columns]float32
	// within is above zero in the hall's outline. Grain is a fine noise, which is high at spikes.
	within, floor, roof, grain [canvas.Columns]float32
}

// compileHalls returns the program that gives a hall's within, floor, roof and grain from its cover, and one that
// gives roughly its within alone.
func compileHalls(seed canvas.Luck) (whole, outline *formula.Program) {
	s := &sculptor{formula.NewBuilder(), seed, 1}
	rough := s.octave(s.Place(), "halls", 330).Shift(-hallsAbove)
	outline = s.Compile(rough)

	cover := s.Input()
	lumps, grain := s.octave(s.Place(), "hall lumps", 42), s.octave(s.Place(), "hall grain", 9)
	within := rough.PlusScaled(lumps, 0.045)
	// A hall shrinks as it nears the surface.
	size := within.Min(cover.Line(0.012, -0.36)).Scale(1/0.3).Clamp(0, 1)
	floor := size.Ramp(0, 1).Line(-10.5, rimHeight).PlusProduct(lumps, size.Scale(4.5)).PlusScaled(grain, 0.4)
	roof := size.Root().Times(lumps.Line(-5, 37)).Shift(rimHeight - 2)
	// Spikes hang from the roof, and here and there a pillar holds it up.
	roof = roof.PlusProduct(grain.Ramp(0.55, 1.1), size.Scale(-13)).PlusScaled(lumps.Ramp(0.62, 0.86), -60)
	floor = floor.PlusScaled(lumps.Ramp(0.55, 0.95), 22)
	return s.Compile(within, floor.Floor(), roof.Floor(), grain), outline
}

// find works out the hall of a cell's layer, and reports whether there is one.
func (h *hall) find(g *Generator, machine *formula.Machine, t *tile, pos canvas.CellPos) bool {
	origin := pos.Origin()
	bottom := origin.Y &^ (hallHeight - 1)
	if t.highestGround < bottom+hallHeight/2 {
		return false
	}
	// Each layer reads the noise somewhere else.
	elsewhere := g.caves.growth.At(0, bottom, 0)
	x, z := origin.X+int32(elsewhere&0xfffff), origin.Z+int32(elsewhere>>20&0xfffff)

	// No column is over 8 m from one of 16 points. The noise cannot rise by much in that, nor the lumps add much.
	const side, slack = 4, 0.16
	fillGrid(h.xs[:side*side], h.zs[:side*side], side, x+4, z+4, canvas.Size/side)
	machine.Run(g.caves.hallOutlines, h.xs[:side*side], h.zs[:side*side], nil, [][]float32{h.within[:]})
	if !anyAbove(h.within[:side*side], -slack) {
		return false
	}
	fillGrid(h.xs[:], h.zs[:], canvas.Size, x, z, 1)
	for i := range h.cover {
		h.cover[i] = float32(min(t.roofAt(i)-bottom, 2*hallHeight))
	}
	machine.Run(g.caves.halls, h.xs[:], h.zs[:], [][]float32{h.cover[:]},
		[][]float32{h.within[:], h.floor[:], h.roof[:], h.grain[:]})
	return anyAbove(h.within[:], 0)
}

func anyAbove(values []float32, limit float32) bool {
	for _, v := range values {
		if v > limit {
			return true
		}
	}
	return false
}

// hollow adds the hall to the tunnels of a cell whose lowest blocks are at some y. It stops any that would drain the
// lake.
func (h *hall) hollow(hollow *canvas.Mask, y int32) {
	up := y & (hallHeight - 1)
	basin := canvas.Below(lakeHeight + 1 - up)
	for i, within := range &h.within {
		if within > 0 {
			hollow[i] = hollow[i]&^basin | canvas.Span(int32(h.floor[i])-up, int32(h.roof[i])-up)
		}
	}
}

// furnish paints the hall's lake, floor, spikes and ornaments. It takes what it fills from dry, which starts as the
// cell's hollow. Both cells of the layer give the same luck.
func (h *hall) furnish(cell *canvas.Cell, dry *canvas.Mask, d *depth, y int32, luck canvas.Luck) {
	up := y & (hallHeight - 1)
	underLake := canvas.Below(lakeHeight - up)
	for i, open := range dry {
		floor, roof := int32(h.floor[i])-up, int32(h.roof[i])-up
		if h.within[i] <= 0 || floor >= roof || h.cover[i] <= h.roof[i] {
			continue
		}
		lining := d.turf
		if h.grain[i] < -0.4 {
			lining = d.patches
		}
		cell.Paint(i, canvas.Span(floor-1, floor)&^open, lining)
		cell.Paint(i, open&underLake, d.lake)
		dry[i] &^= underLake
		if h.grain[i] > 0.8 {
			cell.Paint(i, canvas.Span(roof, roof+3)&^open&canvas.Below(int32(h.cover[i])-up), d.spikes)
		}
	}

	// Ornaments stand wholly inside one column of cells.
	const margin, tries = 4, 3
	var ornaments [tries]trees.Tree
	standing := ornaments[:0]
	for range tries {
		x, z, shape := luck.Between(margin, canvas.Size-1-margin), luck.Between(margin, canvas.Size-1-margin), luck.Next()
		i := z*canvas.Size + x
		if floor := h.floor[i]; h.within[i] > 0 && floor >= lakeHeight && h.roof[i] > floor+13 {
			standing = append(standing, d.ornament.Plant(x, int32(floor), z, 0, shape))
		}
	}
	trees.Paint(cell, dry, standing, up)
}
