package terrain_test

import (
	"math/bits"
	"slices"
	"testing"

	"terrace.example/terrace/internal/land/landmark"
	"terrace.example/terrace/terrain"
)

// These tests hold that the land of hills 2 is at rest: no liquid is about to flow, and no plant to drop.

// each calls visit with every place in a cell whose block matches.
func (w world) each(pos terrain.CellPos, match func(terrain.Block) bool, visit func(terrain.BlockPos)) {
	var mask terrain.Mask
	w.cell(pos).Select(&mask, match)
	for i, column := range &mask {
		for ; column != 0; column &= column - 1 {
			visit(pos.Origin().Offset(int32(i%32), int32(bits.TrailingZeros32(column)), int32(i/32)))
		}
	}
}

func (w world) at(p terrain.BlockPos) terrain.Block { return w.block(p.X, p.Y, p.Z, 0) }

// leaks returns the places in a cell where a liquid is beside or above something that it would flow into. The sheet of
// a waterfall may be, and so may its lip.
func (w world) leaks(pos terrain.CellPos) (found []terrain.BlockPos) {
	isLiquid := func(b terrain.Block) bool { return b.Liquid() != terrain.Air }
	var open, wet terrain.Mask
	isOpen := func(b terrain.Block) bool { return !b.Solid() && !isLiquid(b) }
	w.cell(pos).Select(&wet, isLiquid)
	if wet.Count() == 0 {
		return nil
	}
	for _, step := range [][3]int32{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}} {
		var beyond terrain.Mask
		w.cell(pos).Select(&open, isOpen)
		w.cell(pos.Offset(step[0], step[1], step[2])).Select(&beyond, isOpen)
		for i := range int32(terrain.Columns) {
			x, z := i%32+step[0], i/32+step[2]
			beside := beyond[z&31*32+x&31]
			if step[1] != 0 {
				beside = open[i]<<1 | beside>>31
			} else if uint32(x|z) < 32 {
				beside = open[z*32+x]
			}
			for heights := wet[i] & beside; heights != 0; heights &= heights - 1 {
				p := pos.Origin().Offset(i%32, int32(bits.TrailingZeros32(heights)), i/32)
				if !w.inWaterfall(p) {
					found = append(found, p)
				}
			}
		}
	}
	return found
}

// inWaterfall reports whether there is falling water at a place, or just under it or its neighbours.
func (w world) inWaterfall(p terrain.BlockPos) bool {
	for i := range int32(18) {
		if w.at(p.Offset(i%3-1, -i/9, i/3%3-1)).Info().Flowing {
			return true
		}
	}
	return false
}

// waterside returns places at the edges of rivers and lakes above the sea, and places where those step down.
func (w secondWorld) waterside() (banks, steps []landmark.Spot) {
	const side, spacing = 160, 24
	for corner := int32(0); len(steps) < 4; corner += side * spacing {
		spots := make([]landmark.Spot, side*side)
		for i := range int32(len(spots)) {
			spots[i].X, spots[i].Z = corner+i%side*spacing, i/side*spacing
		}
		w.land.Survey(spots)
		for i, s := range spots[:len(spots)-side] {
			next, wet := spots[i+side], s.Water > s.Ground && s.Water > 0
			switch {
			case wet && next.Water == next.Ground:
				banks = append(banks, s)
			case wet && next.Water != s.Water:
				steps = append(steps, s)
			}
		}
	}
	return banks, steps[:4]
}

func TestRiversAndLakesAboveTheSeaKeepToTheirBedsAndFall(t *testing.T) {
	eachSecondWorld(t, 2, func(t *testing.T, w secondWorld) {
		banks, steps := w.waterside()
		var cells []terrain.CellPos
		for i := range 24 {
			s := banks[i*len(banks)/24]
			cells = append(cells, w.surfaceAt(s.X, s.Z, 1)...)
		}
		for _, s := range steps {
			for i := range int32(6) {
				cells = append(cells, w.surfaceAt(s.X+i%2*32-16, s.Z+i/2*32-16, 1)...)
			}
		}
		for _, pos := range cells {
			if found := w.leaks(pos); len(found) > 0 {
				t.Fatalf("water would run out at %v, and %d more places", found[0], len(found)-1)
			}
		}
		if w.blocksIn(cells)["water:falling"] == 0 {
			t.Errorf("there is no waterfall near %v", steps)
		}
	})
}

func TestTheSeaAndTheLakesUndergroundDoNotDrainIntoCaves(t *testing.T) {
	eachSecondWorld(t, 1, func(t *testing.T, w secondWorld) {
		cells := w.surface(0, 60, 0)
		for i := range int32(200) {
			cells = append(cells, terrain.CellPos{X: i * 5, Y: 2 - i%8*2})
		}
		for _, pos := range cells {
			if found := w.leaks(pos); len(found) > 0 {
				t.Fatalf("%v would run out at %v, and %d more places", w.at(found[0]), found[0], len(found)-1)
			}
			clear(w.cells)
		}
	})
}

func TestEveryPlantIsHeldUp(t *testing.T) {
	eachSecondWorld(t, 1, func(t *testing.T, w secondWorld) {
		cells, plants := w.surface(0, 90, 0), 0
		for i := range int32(60) {
			cells = append(cells, terrain.CellPos{X: i * 5, Y: -2 - i%12})
		}
		for _, pos := range cells {
			attached := func(b terrain.Block) bool { return slices.Contains(b.Info().Behaviours, "attached") }
			w.each(pos, attached, func(p terrain.BlockPos) {
				plants++
				info, holder := w.at(p).Info(), w.at(p.Offset(0, -1, 0))
				if info.Mount == terrain.OnCeiling {
					holder = w.at(p.Offset(0, 1, 0))
				}
				onWall := info.Shape != terrain.ShapePlant && info.Shape != terrain.ShapeBulky
				if !holder.Solid() && holder.Info().Name != info.Name && !onWall {
					t.Fatalf("the %v at %v is held by %v", w.at(p), p, holder)
				}
			})
			clear(w.cells)
		}
		if plants < 1000 {
			t.Errorf("there were only %d plants", plants)
		}
	})
}
