package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/trees"
)

// A finding is one of the numbers that the surface gives for each column.
type finding int

const (
	// foundGround is the y of the first block above the ground, in the level's blocks.
	foundGround finding = iota
	// foundMetres is the height of the ground before it was rounded.
	foundMetres
	// foundClimate is an index into biomeByClimate, and foundFace a face.
	foundClimate
	foundFace
	// These are the depths of those names in a column.
	foundSoilDepth
	foundWaterDepth
	foundRoof
	// foundRoll is a random number under 256.
	foundRoll
	findings
)

// surface is the measures and the findings of a tile's columns.
type surface struct {
	xs, zs   [canvas.Columns]int32
	measures [measures][canvas.Columns]float32
	findings [findings][canvas.Columns]float32
}

// find spreads a lattice over the columns, and runs the surface on them.
func (s *surface) find(machine *formula.Machine, p *programs, l *lattice, pos canvas.ColumnPos) {
	program, wet := p.drySurface, l.anyBelow(shore, bankReach)
	if wet {
		program = p.wetSurface
		l.findSlope(baseSlope, base)
	}
	for m := range measures {
		if wet || m != base && m != baseSlope && m != shore {
			machine.Spread(&s.measures[m], l.measures[m][l.first:], l.side, l.shift-pos.LOD)
		}
	}
	origin := pos.Origin()
	fillGrid(s.xs[:], s.zs[:], canvas.Size, origin.X, origin.Z, 1<<pos.LOD)
	s.run(machine, program, s.xs[:], s.zs[:], &s.measures)
}

// run finds the findings of the first columns, from their measures.
func (s *surface) run(
	machine *formula.Machine, program *formula.Program, xs, zs []int32, from *[measures][canvas.Columns]float32,
) {
	var inputs [measures][]float32
	var outputs [findings][]float32
	machine.Run(program, xs, zs, slicesOf(inputs[:], from[:]), slicesOf(outputs[:], s.findings[:]))
}

// strayLOD is the coarsest level whose blocks are smaller than the border between two biomes.
const strayLOD = 5

// cliffSlope is the slope from which the ground is bare rock.
const cliffSlope = 1.3

// compileSurface returns the program that takes every measure, and gives every finding.
func compileSurface(seed canvas.Luck, lod uint8, withChannels bool) *formula.Program {
	s := &sculptor{formula.NewBuilder(), seed, 1 << lod}
	var in [measures]value
	for m := range in {
		in[m] = s.Input()
	}
	metres := float32(s.spacing)
	none := s.Constant(0)
	c := channel{ground: in[height], water: none, falling: none, near: none, caves: in[height]}
	if withChannels {
		c = s.cutChannel(in, metres)
	}
	inBlocks := func(height value) value { return height.Line(1/metres, 0.5).Floor() }
	// However large the blocks, water stays wet.
	wet := c.ground.Minus(c.water).Shift(0.5)
	water := inBlocks(c.water)
	ground := wet.IfNegative(inBlocks(c.ground).Min(water.Shift(-1)), inBlocks(c.ground))

	// Patches break up the borders between biomes, and between one cover and the next.
	patches, roll := s.octave(s.Place(), "patches", 13), s.Place().Random(uint32(seed.For("plants")), 0)
	stray := patches
	if lod > trees.MaxLOD && lod <= strayLOD {
		// Blocks that are larger than the patches stray one by one.
		stray = s.Place().Random(uint32(seed.For("strays")), lod).Between(-1, 1)
	}
	climate := s.climate(c.ground.PlusScaled(patches, 0.45), in[warmth].PlusScaled(stray, 0.016),
		in[damp].PlusScaled(stray, -0.03), in[oddness].PlusScaled(stray, 0.035))

	// A coarse level has lost the small slopes, so the rest count for more. The cold bares gentler ones.
	steep := in[slope].Scale(1+mul(float32(max(lod, 3)-3), 0.07)).PlusScaled(patches, 0.07)
	steep = steep.PlusScaled(in[warmth].Ramp(-0.45, -0.8), 0.2)
	face := s.either(in[gully].PlusScaled(patches, 0.2).Line(-1, 0.24), patch, s.Constant(float32(plain)))
	face = s.either(steep.Line(-1, 0.92).Max(in[gully].Shift(0.1)), scree, face)
	face = s.either(steep.Line(-1, cliffSlope), cliff, face)
	face = s.either(wet.Max(c.ground.Line(-1, shelfBelow)), riverBed, face)
	if lod > 1 {
		face = s.either(wet.Max(wet.Line(-1, -5)), shoal, face)
	}
	face = s.either(c.falling, waterfall, face)

	// Soil covers all that a slope lays bare, and caves keep as far back from a cliff as from level ground.
	bared := in[slope].Scale(2).Floor().AtMost(100)
	soil := bared.Shift(max(4/metres, 2))
	roof := c.ground.Minus(c.caves).AtLeast(0).Plus(bared).Shift(leastRoof).AtMost(255)
	// Their mouths are in glades, on gentle ground that is well clear of all water, and is not loose sand.
	sandy := in[warmth].Shift(-0.2).Min(in[damp].Line(-1, -0.08))
	mouth := in[grove].Shift(-mouthsBelow).Max(in[slope].Shift(-1)).Max(c.ground.Line(-1, 10)).Max(sandy)
	roof = c.near.IfNegative(roof, mouth.IfNegative(none, roof))
	return s.Compile(ground, c.ground, climate, face, soil, water.Minus(ground).Clamp(0, 255), roof, roll.Scale(256))
}

// either returns a face where a value is below zero, and otherwise another value.
func (s *sculptor) either(test value, f face, otherwise value) value {
	return test.IfNegative(s.Constant(float32(f)), otherwise)
}
