package hills2

import "terrace.example/terrace/internal/land/formula"

// uplift is what makes the hills and the ranges, at one place.
type uplift struct {
	// massif is from 0 on the plains to 1 in the heart of a range.
	massif value
	// Ridges and spurs are zero along those, downs is the hills, and course is zero along the rivers.
	ridges, spurs, downs, course value
}

// upliftAt samples it. Room is from 0 to 1, and says how much of a range there may be.
func (s *sculptor) upliftAt(at formula.Place, room value) uplift {
	return uplift{
		// Ranges follow the zero line of their octave, so that they are long.
		massif: s.octave(at, "ranges", 26000).Abs().Ramp(0.68, -0.12).Times(room),
		ridges: s.octave(at, "ridges", 8200),
		spurs:  s.octave(at, "spurs", 3400),
		downs:  s.octave(at, "downs", 1300),
		course: s.octave(at, "rivers", riverSpacing),
	}
}

// bulk returns the height of the hills and the ranges before they are worn. Size is |n|, or something rounder.
func (u uplift) bulk(rolling value, size func(n value) value) value {
	// crest folds an octave into a ridge of height 1, with hollow flanks.
	crest := func(n value) value {
		away := size(n)
		return away.Line(-1, 1).Times(away.Line(-0.55, 1))
	}
	ridges := crest(u.ridges)
	peaks := ridges.Line(560, 300).PlusProduct(crest(u.spurs), ridges.Line(300, 330))
	// Rivers part a range into mountains. In its heart their valleys climb to passes.
	dale := size(u.course).Scale(1 / 0.75).AtMost(1)
	dale = dale.Times(dale.Line(-1, 2))
	dale = dale.PlusProduct(dale.Line(-1, 1), u.massif.Ramp(0.45, 1.35))
	hills := rolling.Times(u.massif.Between(46, 12))
	return u.massif.Times(dale).Times(peaks).PlusProduct(hills, u.downs.Shift(1.05))
}

// highlands returns how far the hills and the ranges rise above the base, and their gullies.
func (r *relief) highlands() (rise, gullies value) {
	bulk := r.bulk(r.rolling, value.Abs)
	strength := formula.Length(r.slopeX, r.slopeZ).Scale(0.8).PlusProduct(bulk, r.massif.Scale(0.0002)).AtMost(0.62)
	cuts, gullies := r.erode(r.here, r.slopeX, r.slopeZ, strength)
	detail := r.knolls.Times(r.rolling.Between(2.5, 6)).PlusProduct(r.humps, r.massif.Between(0.9, 3)).Shift(5)
	return bulk.Plus(cuts).Plus(detail).PlusProduct(r.lumps, r.massif).AtLeast(0), gullies
}
