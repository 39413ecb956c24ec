package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
)

// broad is the values whose features are all over a kilometre across. They are most of the noise, and the coarse
// levels need them at only every fourth point.
type broad struct {
	warmth, damp, oddness value
	// These grow away from the sea. Continent is the interior with gulfs, and is about zero at the coast.
	interior, continent value
	uplift
	// streams is zero along those, and lakes is high in their basins.
	streams, lakes value
	// rolling is from 0 on level plains to 1 among hills.
	rolling value
	// slopeX and slopeZ are how fast the hills and the ranges rise along each axis.
	slopeX, slopeZ value
}

// broadValues is the number of them.
const broadValues = 15

func (b *broad) values() [broadValues]*value {
	return [...]*value{
		&b.warmth, &b.damp, &b.oddness, &b.interior, &b.continent, &b.massif, &b.ridges, &b.spurs, &b.downs, &b.course,
		&b.streams, &b.lakes, &b.rolling, &b.slopeX, &b.slopeZ,
	}
}

// slopeSpan is the metres over which the slope of the hills and the ranges is measured.
const slopeSpan = 128

// compileBroad returns the program that gives the broad values.
func compileBroad(seed canvas.Luck) *formula.Program {
	s := &sculptor{formula.NewBuilder(), seed, 1}
	// The place is moved by a slow noise, so that nothing runs straight.
	here := s.place()
	at := here.Moved(s.octave(here, "bend x", 1300).Scale(115), s.octave(here, "bend z", 1300).Scale(115))
	b := broad{
		warmth:   s.octave(at, "warmth", 15000).Line(0.76, 0.04),
		damp:     s.octave(at, "damp", 6800).Scale(0.85),
		oddness:  s.octave(at, "oddness", 4600),
		interior: s.octave(at, "continent", 21000).Shift(0.5),
		streams:  s.octave(at, "streams", streamSpacing),
		lakes:    s.octave(at, "lakes", 2300),
	}
	b.continent = b.interior.PlusScaled(s.octave(at, "coast", 4300), 0.26)
	// Deserts are flat but for their own dunes and mesas, and ranges keep back from the coast.
	b.rolling = b.damp.PlusScaled(b.oddness, 0.6).Ramp(-1.3, 0.5).Times(b.arid().Between(1, 0.15))
	room := b.continent.Ramp(-0.05, 0.45).Times(b.interior.Ramp(-0.15, 0.8))
	b.uplift = s.upliftAt(at, room)

	// Downhill must not turn about too quickly at a crest, so it is taken from a rounder bulk.
	rounded := func(u uplift) value {
		return u.bulk(b.rolling, func(n value) value { return n.Times(n).Shift(0.035).Root() }).Scale(1.0 / slopeSpan)
	}
	centre := rounded(b.uplift)
	b.slopeX = rounded(s.upliftAt(at.Offset(slopeSpan, 0), room)).Minus(centre)
	b.slopeZ = rounded(s.upliftAt(at.Offset(0, slopeSpan), room)).Minus(centre)

	var outputs []value
	for _, v := range b.values() {
		outputs = append(outputs, *v)
	}
	return s.Compile(outputs...)
}
