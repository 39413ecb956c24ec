package hills2

import "terrace.example/terrace/internal/land/formula"

// slopeSpan is the metres over which the slope of the highlands' bulk is measured. It rounds off their creases.
const slopeSpan = 96

// highlands returns how far hills and ranges rise above the base, and their gullies. It sets massif.
func (r *relief) highlands(downs value) (rise, gullies value) {
	// Ranges keep back from the coast, and deserts are flat but for their own dunes and mesas.
	room := r.continent.Ramp(0.05, 0.75)
	rolling := r.damp.PlusScaled(r.oddness, 0.6).Ramp(-0.9, 0.5).Times(r.arid().Between(1, 0.15))

	bulkAt := func(at formula.Place, downs value) (bulk, massif value) {
		// Ranges follow the zero line of their octave, so that they are long.
		massif = r.octave(at, "ranges", 19000).Abs().Ramp(0.5, 0).Times(room)
		ridges, spurs := crest(r.octave(at, "ridges", 5600)), crest(r.octave(at, "spurs", 2300))
		peaks := ridges.Line(640, 130).PlusProduct(spurs, ridges.Line(330, 190))
		return massif.Times(peaks).PlusProduct(rolling, downs.Line(44, 46)), massif
	}
	slopeToward := func(bulk value, x, z int32) value {
		at := r.bent.Offset(x, z)
		beside, _ := bulkAt(at, r.octave(at, "downs", 1000))
		return beside.Minus(bulk).Scale(1.0 / slopeSpan)
	}
	bulk, massif := bulkAt(r.bent, downs)
	r.massif = massif
	cuts, gullies := r.erode(r.bent, slopeToward(bulk, slopeSpan, 0), slopeToward(bulk, 0, slopeSpan))

	detail := r.knolls.Times(rolling.Between(2.5, 7)).PlusProduct(r.humps, massif.Between(1.3, 4)).Shift(5)
	return bulk.Plus(cuts).Plus(detail).PlusProduct(r.lumps, massif).AtLeast(0), gullies
}

// crest folds noise into a sharp ridge of height 1, with hollow flanks.
func crest(n value) value {
	away := n.Abs()
	return away.Line(-1, 1).Times(away.Line(-0.55, 1))
}

// gullyOctaves is the base-2 logarithm of the metres between gullies, from the widest, and how steep their sides are
// as a share of the slope that they run down.
var gullyOctaves = []struct {
	shift     uint8
	steepness float32
}{{9, 0.62}, {8, 0.58}, {7, 0.52}, {6, 0.44}, {5, 0.34}}

// erode returns the metres to add to a slope to make it look worn by water, and a value that is below zero in its
// gullies. Each octave is ridges and gullies that run straight downhill. Their sides change which way is downhill
// for the next, and so the gullies branch. The idea is Rune Skovbo Johansen's.
func (s *sculptor) erode(at formula.Place, slopeX, slopeZ value) (cuts, gullies value) {
	cuts, gullies = s.Constant(0), s.Constant(0)
	// Level ground has no downhill, and is left alone.
	strength := formula.Length(slopeX, slopeZ).AtMost(0.8)
	for _, octave := range gullyOctaves {
		metres := int32(1) << octave.shift
		if metres < 3*s.spacing {
			break
		}
		steep := formula.Length(slopeX, slopeZ).Shift(0.01)
		acrossX, acrossZ := slopeZ.Over(steep), slopeX.Over(steep).Scale(-1)
		wave, side := s.stripes(at, octave.shift, acrossX, acrossZ)

		// A wave goes from 1 to −1 in half its length.
		sides := strength.Scale(octave.steepness)
		cuts = cuts.PlusProduct(wave, sides.Scale(float32(metres)/4))
		gullies = gullies.Scale(0.6).PlusProduct(wave, strength)
		sides = sides.Times(side)
		slopeX, slopeZ = slopeX.PlusProduct(sides, acrossX), slopeZ.PlusProduct(sides, acrossZ)
	}
	return cuts, gullies
}

// stripes returns a triangular wave within ±1 that repeats every 2^shift metres along a direction, and the sign of its
// slope that way. The direction changes from place to place, so each corner of a square of that size has a wave of its
// own, and those are blended. Where they disagree, a stripe ends or forks.
func (s *sculptor) stripes(at formula.Place, shift uint8, alongX, alongZ value) (wave, side value) {
	metres, seed := int32(1)<<shift, uint32(s.seed.For("stripes").At(int32(shift), 0, 0))
	// No two octaves have their corners at the same places.
	at = at.Offset(int32(seed&511), int32(seed>>9&511))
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
	size := wave.Abs().Plus(side.Abs()).AtLeast(0.55)
	return wave.Over(size), side.Scale(4).Clamp(-1, 1)
}
