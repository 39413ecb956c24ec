package hills2

import "terrace.example/terrace/internal/land/formula"

// gullyOctaves is the base-2 logarithm of the metres between gullies, from the widest, and how steep their sides are
// at full strength.
var gullyOctaves = []struct {
	shift     uint8
	steepness float32
}{{9, 1.05}, {8, 0.85}, {7, 0.7}, {6, 0.55}, {5, 0.4}}

// erode returns the metres to add to a slope to make it look worn by water, and a value that is below zero in its
// gullies. Each octave is ridges and gullies that run straight downhill. Their sides change which way is downhill
// for the next, and so the gullies branch. The idea is Rune Skovbo Johansen's.
func (s *sculptor) erode(at formula.Place, slopeX, slopeZ, strength value) (cuts, gullies value) {
	cuts, gullies = s.Constant(0), s.Constant(0)
	// Downhill turns about at a crest and at the bottom of a gully, so finer stripes would be crowded there. They give
	// way to the coarser wave instead, which also keeps it sharp.
	flank, coarser := formula.Length(slopeX, slopeZ).Ramp(0, 0.3), s.Constant(0)
	for _, octave := range gullyOctaves {
		metres := int32(1) << octave.shift
		if metres < 4*s.spacing {
			break
		}
		steep := formula.Length(slopeX, slopeZ).Shift(0.01)
		acrossX, acrossZ := slopeZ.Over(steep), slopeX.Over(steep).Scale(-1)
		wave, side := s.stripes(at, octave.shift, acrossX, acrossZ)
		wave, side = coarser.Toward(wave, flank), side.Times(flank)

		// A wave goes from 1 to −1 in half its length.
		sides := strength.Scale(octave.steepness)
		cuts = cuts.PlusProduct(wave, sides.Scale(float32(metres)/4))
		gullies = gullies.Scale(0.6).PlusProduct(wave, strength)
		flank = side.Abs().Ramp(-0.12, 0.45).Max(flank.Line(-0.6, 0.6))
		coarser = wave
		sides = sides.Times(side.Scale(3).Clamp(-0.7, 0.7))
		slopeX, slopeZ = slopeX.PlusProduct(sides, acrossX), slopeZ.PlusProduct(sides, acrossZ)
	}
	return cuts, gullies
}

// stripes returns a triangular wave within ±1 that repeats every 2^shift metres along a direction, and the same wave a
// quarter turn on, which has the sign of its slope. The direction changes from place to place, so each corner of a
// square of that size has a wave of its own, and those are blended. Where they disagree, a stripe ends or forks.
func (s *sculptor) stripes(at formula.Place, shift uint8, alongX, alongZ value) (wave, side value) {
	metres, seed := int32(1)<<shift, uint32(s.seed.For("stripes").At(int32(shift), 0, 0))
	// No two octaves have their corners at the same places.
	at = at.Offset(int32(seed&1023), int32(seed>>10&1023))
	u, v := at.Within(shift)
	phase := u.Times(alongX).PlusProduct(v, alongZ)
	eastward, southward := u.Ramp(0, 1), v.Ramp(0, 1)

	row := func(west formula.Place, phase value) (wave, side value) {
		westPhase := phase.Plus(west.Random(seed, shift))
		eastPhase := phase.Minus(alongX).Plus(west.Offset(metres, 0).Random(seed, shift))
		return westPhase.Wave(0).Toward(eastPhase.Wave(0), eastward),
			westPhase.Wave(0.25).Toward(eastPhase.Wave(0.25), eastward)
	}
	northWave, northSide := row(at, phase)
	southWave, southSide := row(at.Offset(0, metres), phase.Minus(alongZ))
	wave, side = northWave.Toward(southWave, southward), northSide.Toward(southSide, southward)

	// One wave and its quarter turn have sizes that add up to 1. Blending shrinks both, and this restores them.
	size := wave.Abs().Plus(side.Abs()).AtLeast(0.4)
	return wave.Over(size), side.Over(size)
}
