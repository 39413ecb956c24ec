package hills2

import "terrace.example/terrace/internal/land/formula"

// slopeSpan is the metres over which the slope of the highlands' bulk is measured.
const slopeSpan = 128

// uplift is the octaves that make hills and ranges, at one place.
type uplift struct{ ranges, ridges, spurs, downs, course value }

func (r *relief) upliftAt(at formula.Place) uplift {
	return uplift{
		ranges: r.octave(at, "ranges", 26000), ridges: r.octave(at, "ridges", 8200),
		spurs: r.octave(at, "spurs", 3400), downs: r.octave(at, "downs", 1300),
		course: r.octave(at, "rivers", riverSpacing),
	}
}

// bulk returns the height of the hills and the ranges before they are worn, and their massif. Both room and rolling are
// from 0 to 1, and say how much of each there is. Size is |n|, or something rounder.
func (u uplift) bulk(room, rolling value, size func(n value) value) (bulk, massif value) {
	// crest folds an octave into a ridge of height 1, with hollow flanks.
	crest := func(n value) value {
		away := size(n)
		return away.Line(-1, 1).Times(away.Line(-0.55, 1))
	}
	// Ranges follow the zero line of their octave, so that they are long.
	massif = u.ranges.Abs().Ramp(0.68, -0.12).Times(room)
	ridges := crest(u.ridges)
	peaks := ridges.Line(560, 300).PlusProduct(crest(u.spurs), ridges.Line(300, 330))
	// Rivers part a range into mountains. In its heart their valleys climb to passes.
	dale := size(u.course).Scale(1 / 0.75).AtMost(1)
	dale = dale.Times(dale.Line(-1, 2))
	dale = dale.PlusProduct(dale.Line(-1, 1), massif.Ramp(0.45, 1.35))
	mountains := massif.Times(dale)
	hills := rolling.Times(massif.Between(46, 12))
	return mountains.Times(peaks).PlusProduct(hills, u.downs.Shift(1.05)), massif
}

// highlands returns how far hills and ranges rise above the base, and their gullies. It sets massif.
func (r *relief) highlands(here uplift) (rise, gullies value) {
	// Ranges keep back from the coast, and deserts are flat but for their own dunes and mesas.
	room := r.continent.Ramp(-0.05, 0.45).Times(r.interior.Ramp(-0.15, 0.8))
	rolling := r.damp.PlusScaled(r.oddness, 0.6).Ramp(-1.3, 0.5).Times(r.arid().Between(1, 0.15))
	bulk, massif := here.bulk(room, rolling, value.Abs)
	r.massif = massif

	// Downhill must not turn about too quickly at a crest, so it is taken from a rounder bulk.
	rounded := func(u uplift) value {
		bulk, _ := u.bulk(room, rolling, func(n value) value { return n.Times(n).Shift(0.035).Root() })
		return bulk.Scale(1.0 / slopeSpan)
	}
	centre := rounded(here)
	slopeX := rounded(r.upliftAt(r.bent.Offset(slopeSpan, 0))).Minus(centre)
	slopeZ := rounded(r.upliftAt(r.bent.Offset(0, slopeSpan))).Minus(centre)
	strength := formula.Length(slopeX, slopeZ).Scale(0.8).PlusProduct(bulk, massif.Scale(0.0002)).AtMost(0.62)
	cuts, gullies := r.erode(r.bent, slopeX, slopeZ, strength)

	detail := r.knolls.Times(rolling.Between(2.5, 6)).PlusProduct(r.humps, massif.Between(0.9, 3)).Shift(5)
	return bulk.Plus(cuts).Plus(detail).PlusProduct(r.lumps, massif).AtLeast(0), gullies
}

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
		flank, coarser = side.Abs().Ramp(-0.12, 0.45).Max(flank.Line(-0.6, 0.6)), wave
		sides = sides.Times(side.Scale(3).Clamp(-0.7, 0.7))
		slopeX, slopeZ = slopeX.PlusProduct(sides, acrossX), slopeZ.PlusProduct(sides, acrossZ)
	}
	return cuts, gullies
}

// stripes returns a triangular wave within ±1 that repeats every 2^shift metres along a direction, and the same a quarter
// turn on, which has the sign of its slope. The direction changes from place to place, so each corner of a square of that size has a wave of its
// own, and those are blended. Where they disagree, a stripe ends or forks.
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
