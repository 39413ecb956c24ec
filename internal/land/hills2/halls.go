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
	// ornamentReach is the farthest that any block of an ornament is from its middle.
	ornamentReach = 5
	// spikeDepth is the metres of the roof that are made of the spikes' block.
	spikeDepth = 3
	// hallsAbove is the noise at which a hall begins.
	hallsAbove = 0.5
)

// hall is the part of one layer that is in a column of cells. Heights are metres up the layer.
type hall struct {
	// of and bottom say which it is. Both cells of a layer are often made in turn, and then it is found only once.
	of      *tile
	bottom  int32
	present bool

	xs, zs [canvas.Columns]int32
	sparse [3][hallSide * hallSide]float32
	// within is above zero in the hall's outline. Lumps and grain are finer noises, and grain is high at spikes.
	within, lumps, grain [canvas.Columns]float32
	// limit is the height that the tile's caves stay under.
	limit, floor, roof [canvas.Columns]float32
	// These are the places of each in one cell.
	turf, patches, spikes, lake canvas.Mask
}

// A hall's noises are sampled at every fourth column.
const (
	hallSampleShift = 2
	hallSide        = canvas.Size>>hallSampleShift + 1
)

type hallPrograms struct {
	// noises gives within, lumps and grain. Shape takes those and the limit, and gives the floor and the roof.
	noises, shape *formula.Program
}

func compileHalls(seed canvas.Luck) (p hallPrograms) {
	s := &sculptor{formula.NewBuilder(), seed, 1}
	lumps, grain := s.octave(s.Place(), "hall lumps", 42), s.octave(s.Place(), "hall grain", 11)
	within := s.octave(s.Place(), "halls", 330).Shift(-hallsAbove).PlusScaled(lumps, 0.045)
	p.noises = s.Compile(within, lumps, grain)

	within, lumps, grain = s.Input(), s.Input(), s.Input()
	limit := s.Input()
	// A hall shrinks as it nears the surface.
	size := within.Min(limit.Line(0.012, -0.36)).Scale(1/0.3).Clamp(0, 1)
	floor := size.Ramp(0, 1).Line(-10.5, rimHeight).PlusProduct(lumps, size.Scale(4.5)).PlusScaled(grain, 0.4)
	roof := size.Root().Times(lumps.Line(-5, 37)).Shift(rimHeight - 2)
	// Spikes hang from the roof, and here and there a pillar holds it up.
	roof = roof.PlusProduct(grain.Ramp(0.4, 1), size.Scale(-13)).PlusScaled(lumps.Ramp(0.62, 0.86), -60)
	floor = floor.PlusScaled(lumps.Ramp(0.55, 0.95), 22)
	// The spikes' roots are under the limit too.
	p.shape = s.Compile(floor.Floor(), roof.Min(limit.Shift(-spikeDepth)).Floor())
	return p
}

// find works out the hall of a cell's layer, and reports whether there is one.
func (h *hall) find(c *caves, machine *formula.Machine, t *tile, pos canvas.CellPos) bool {
	bottom := pos.Origin().Y &^ (hallHeight - 1)
	if h.of != t || h.bottom != bottom {
		h.of, h.bottom = t, bottom
		h.present = t.highestGround > bottom+lakeHeight && h.sample(c, machine)
	}
	return h.present
}

func (h *hall) sample(c *caves, machine *formula.Machine) bool {
	// Each layer reads the noises somewhere else.
	origin, elsewhere := h.of.pos.Origin(), c.growth.At(0, h.bottom, 0)
	xs, zs := h.xs[:hallSide*hallSide], h.zs[:hallSide*hallSide]
	x, z := origin.X+int32(elsewhere&0xfffff), origin.Z+int32(elsewhere>>20&0xfffff)
	fillGrid(xs, zs, hallSide, x, z, 1<<hallSampleShift)
	machine.Run(c.halls.noises, xs, zs, nil, [][]float32{h.sparse[0][:], h.sparse[1][:], h.sparse[2][:]})
	if !anyPositive(h.sparse[0][:]) {
		return false
	}
	for i, dst := range [...]*[canvas.Columns]float32{&h.within, &h.lumps, &h.grain} {
		machine.Spread(dst, h.sparse[i][:], hallSide, hallSampleShift)
	}
	for i := range h.limit {
		h.limit[i] = float32(h.of.roofAt(i) - h.bottom)
	}
	machine.Run(c.halls.shape, h.xs[:], h.zs[:], [][]float32{h.within[:], h.lumps[:], h.grain[:], h.limit[:]},
		[][]float32{h.floor[:], h.roof[:]})
	return true
}

func anyPositive(values []float32) bool {
	for _, v := range values {
		if v > 0 {
			return true
		}
	}
	return false
}

// hollow adds the hall to the tunnels of a cell whose lowest blocks are at some y, and stops any that would drain the
// lake. It also finds the rock that lines the hall.
func (h *hall) hollow(hollow *canvas.Mask, y int32) {
	up := y & (hallHeight - 1)
	basin := canvas.Below(lakeHeight + 1 - up)
	h.turf, h.patches, h.spikes, h.lake = canvas.Mask{}, canvas.Mask{}, canvas.Mask{}, canvas.Mask{}
	for i, within := range &h.within {
		if within <= 0 {
			continue
		}
		hollow[i] &^= basin
		if h.floor[i] >= h.roof[i] {
			continue
		}
		// These have a bit for each metre of the whole layer.
		floor, roof := uint64(1)<<(int32(h.floor[i])&63), uint64(1)<<(int32(h.roof[i])&63)
		hollow[i] |= uint32((roof - floor) >> (up & 63))
		h.lake[i] = hollow[i] & (basin >> 1)
		lining := uint32(floor>>1>>(up&63)) &^ hollow[i]
		switch grain := h.grain[i]; {
		case grain < -0.3:
			h.patches[i] = lining
		case grain > 0.62:
			h.turf[i] = lining
			h.spikes[i] = uint32((roof<<spikeDepth-roof)>>(up&63)) &^ hollow[i]
		default:
			h.turf[i] = lining
		}
	}
}

// furnish paints the hall's lake, floor, spikes and ornaments. It takes what it fills from dry, which starts as the
// cell's hollow. Both cells of the layer give the same luck.
func (h *hall) furnish(cell *canvas.Cell, dry *canvas.Mask, d *depth, y int32, luck canvas.Luck) {
	up := y & (hallHeight - 1)
	cell.Fill(&h.turf, d.turf)
	cell.Fill(&h.patches, d.patches)
	cell.Fill(&h.spikes, d.spikes)
	if up < lakeHeight {
		cell.Fill(&h.lake, d.lake)
		for i, lake := range &h.lake {
			dry[i] &^= lake
		}
	}

	// Ornaments stand wholly inside one column of cells.
	const margin, tries = ornamentReach, 3
	var ornaments [tries]trees.Tree
	standing := ornaments[:0]
	for range tries {
		x := luck.Between(margin, canvas.Size-1-margin)
		z := luck.Between(margin, canvas.Size-1-margin)
		shape := luck.Next()
		i := z*canvas.Size + x
		if floor := h.floor[i]; h.within[i] > 0 && floor >= lakeHeight && h.roof[i] > floor+13 {
			standing = append(standing, d.ornament.Plant(x, int32(floor), z, 0, shape))
		}
	}
	trees.Paint(cell, dry, standing, up)
}
