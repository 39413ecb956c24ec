package mesh

import (
	"math/bits"
	"slices"

	"terrace.example/terrace/terrain"
)

// clearLOD is the coarsest level at which water and glass are seen through.
const clearLOD = 1

// The masks of a Shape.
const (
	maskOpaque = iota // hides the faces that it touches
	maskFoliage
	maskWater // that fills its block
	maskFlow  // water that does not
	maskFall  // water that is falling, which is in another mask too
	maskLava
	maskLavaFlow
	maskPane
	maskPlant
	maskModel // drawn as boxes
	maskSky   // open to the sky straight above
	maskUnlit // lets light through, but is not open to the sky
	maskCut   // stops light, and does not fill its block
	maskCool  // gives cool light
	maskLamp  // gives light; mask maskLamp+n has the blocks that give level n
	maskCount = maskLamp + terrain.MaxLight + 1
)

var (
	none = new(terrain.Mask)
	all  = func() (m *terrain.Mask) {
		m = new(terrain.Mask)
		for i := range m {
			m[i] = ^uint32(0)
		}
		return m
	}()
)

// Shape is a cell with the masks that meshing it, and its neighbours, needs. It never changes.
type Shape struct {
	cell  *terrain.Cell
	lod   terrain.LOD
	masks [maskCount]*terrain.Mask // none and all are shared, and so known by their address
	// leaks has, for each axis, a bit at each coordinate where daylight enters unlit space sideways.
	leaks [3]uint32
	// floor and ceiling stand for its opaque mask where only the lowest or the highest layer is read. Each is none or
	// all if that layer is even, which saves its neighbours reading a mask that is seldom in the processor's cache.
	floor, ceiling *terrain.Mask
}

// Prepare works out a cell's masks. Only level 0 has light; sky says where daylight enters it.
func Prepare(cell *terrain.Cell, lod terrain.LOD, sky *terrain.Skylight) *Shape {
	s := &Shape{cell: cell, lod: lod}
	var present maskSet
	for _, b := range cell.Palette() {
		present |= masksOf(b, lod)
	}
	for i := range s.masks {
		s.masks[i] = none
		if present>>i&1 != 0 {
			s.masks[i] = s.choose(func(b terrain.Block) bool { return masksOf(b, lod)>>i&1 != 0 })
		}
	}
	s.masks[maskSky] = all
	s.findEnds()
	if lod == 0 {
		s.soak()
		s.findLamps()
		s.findDaylight(sky)
	}
	return s
}

func (s *Shape) findEnds() {
	opaque := s.masks[maskOpaque]
	s.floor, s.ceiling = opaque, opaque
	if opaque == none || opaque == all {
		return
	}
	var varies uint32
	for i := 0; i < len(opaque); i += 4 {
		four := (*[4]uint32)(opaque[i:])
		varies |= (four[0] ^ opaque[0]) | (four[1] ^ opaque[0]) | (four[2] ^ opaque[0]) | (four[3] ^ opaque[0])
	}
	even := [2]*terrain.Mask{none, all}
	if varies&1 == 0 {
		s.floor = even[opaque[0]&1]
	}
	if varies>>(size-1) == 0 {
		s.ceiling = even[opaque[0]>>(size-1)]
	}
}

// maskSet has a bit for each mask.
type maskSet uint32

// masksOf returns the masks that a block is in for its shape, at some level.
func masksOf(b terrain.Block, lod terrain.LOD) maskSet {
	if lod > 0 {
		return coarseMasksOf(b, lod)
	}
	switch b.Shape() {
	case terrain.ShapeNone:
		return 0
	case terrain.ShapeCube:
		return 1 << maskOpaque
	case terrain.ShapeFoliage:
		return 1<<maskOpaque | 1<<maskFoliage
	case terrain.ShapePane:
		return 1 << maskPane
	case terrain.ShapePlant:
		if b.Info().Submerged {
			return 1<<maskPlant | 1<<maskWater
		}
		return 1 << maskPlant
	case terrain.ShapeLiquid:
		full, shallow := maskWater, maskFlow
		if IsLava(b) {
			full, shallow = maskLava, maskLavaFlow
		}
		if b.Info().Level < terrain.FullLevel {
			return 1 << shallow
		}
		return 1<<full | fallMaskOf(b)
	default:
		if isCut(b) {
			return 1<<maskModel | 1<<maskCut
		}
		return 1 << maskModel
	}
}

// coarseMasksOf is masksOf above level 0, where whatever shows is a cube.
func coarseMasksOf(b terrain.Block, lod terrain.LOD) maskSet {
	switch shape := b.Shape(); {
	case b.Info().Submerged:
		return coarseMasksOf(b.Liquid(), lod)
	case !b.ShowsFromAfar():
		return 0
	case lod <= clearLOD && (shape == terrain.ShapePane || shape == terrain.ShapeGlazing):
		return 1 << maskPane
	case lod <= clearLOD && IsWater(b):
		return 1<<maskWater | fallMaskOf(b)
	}
	return 1<<maskOpaque | fallMaskOf(b)
}

func isOpaque(b terrain.Block, lod terrain.LOD) bool { return masksOf(b, lod)>>maskOpaque&1 != 0 }

func isModel(b terrain.Block) bool { return b.Shape() >= terrain.ShapeSlab }

func (s *Shape) findLamps() {
	if slices.ContainsFunc(s.cell.Palette(), isCoolLamp) {
		s.masks[maskCool] = s.choose(isCoolLamp)
	}
	for _, b := range s.cell.Palette() {
		if level := b.Info().Light; level > 0 && s.masks[maskLamp+int(level)] == none {
			s.masks[maskLamp+int(level)] = s.choose(func(b terrain.Block) bool { return b.Info().Light == level })
			if s.masks[maskLamp] == none {
				s.masks[maskLamp] = s.masks[maskLamp+int(level)]
			} else {
				s.masks[maskLamp] = s.choose(func(b terrain.Block) bool { return b.Info().Light > 0 })
			}
		}
	}
}

// choose returns the blocks that match. Something in the cell's palette must.
func (s *Shape) choose(match func(terrain.Block) bool) *terrain.Mask {
	if !slices.ContainsFunc(s.cell.Palette(), func(b terrain.Block) bool { return !match(b) }) {
		return all
	}
	mask := new(terrain.Mask)
	s.cell.Select(mask, match)
	return mask
}

func (s *Shape) findDaylight(open *terrain.Skylight) {
	opaque, foliage, cut := s.masks[maskOpaque], s.masks[maskFoliage], s.masks[maskCut]
	switch {
	case opaque == all && foliage == none:
		s.masks[maskSky] = none
		return
	case opaque == none && cut == none && *open == terrain.OpenSky:
		return
	}
	var sky, unlit terrain.Mask
	var anySky, anyUnlit uint32
	for z, entering := range open {
		for i := z * size; i < (z+1)*size; i++ {
			column := i & (terrain.Columns - 1)
			stops := opaque[column]&^foliage[column] | cut[column]
			lit := uint32(^uint64(0)<<(bits.Len32(stops)&63)) & -(entering & 1)
			entering >>= 1
			sky[column], unlit[column] = lit, ^(stops | lit)
			anySky, anyUnlit = anySky|lit, anyUnlit|^(stops|lit)
		}
	}
	s.masks[maskSky] = none
	if anySky != 0 {
		s.masks[maskSky] = new(sky)
	}
	if anyUnlit != 0 {
		s.masks[maskUnlit] = new(unlit)
	}
	if anySky&anyUnlit == 0 {
		return
	}
	s.findLeaks(&sky, &unlit, anySky)
}

// findLeaks notes where daylight enters unlit space, given the heights at which there is any daylight.
func (s *Shape) findLeaks(sky, unlit *terrain.Mask, heights uint32) {
	row := func(m *terrain.Mask, z int) *[size]uint32 { return (*[size]uint32)(m[z*size:]) }
	for z := range size {
		north, middle, south := row(sky, max(z-1, 0)), row(sky, z), row(sky, min(z+1, size-1))
		for x, dark := range row(unlit, z) {
			if dark&heights == 0 {
				continue
			}
			if leak := dark & (middle[max(x-1, 0)] | middle[min(x+1, size-1)] | north[x] | south[x]); leak != 0 {
				s.leaks = [3]uint32{s.leaks[0] | 1<<x, s.leaks[1] | leak, s.leaks[2] | 1<<z}
			}
		}
	}
}

// Empty reports whether the cell has nothing to draw, whatever is around it.
func (s *Shape) Empty() bool {
	drawn := slices.ContainsFunc(s.masks[:maskSky], func(m *terrain.Mask) bool { return m != none })
	return !drawn && s.masks[maskUnlit] == none
}

// Daylit reports whether a block is open to the sky straight above.
func (s *Shape) Daylit(x, y, z int) bool { return s.masks[maskSky][z*size+x]>>y&1 != 0 }
