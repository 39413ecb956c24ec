package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/noise"
)

type value = formula.Value

// A measure is one of the numbers that the land has at each point.
type measure int

const (
	// height is that of the ground in metres, before the channels of rivers are cut.
	height measure = iota
	// warmth, damp and oddness choose the biome. Each is within about ±1, but mountains are colder.
	warmth
	damp
	oddness
	// grove is high where trees stand, and lowest where caves open to the sky.
	grove
	// gully is below zero in gullies and hollows.
	gully
	// base is the smooth height that rivers are cut down to, and shore the metres to their water: negative within it.
	base
	shore
	// The slopes of height and base come from the points around, and not from the relief.
	slope
	baseSlope
	measures
)

// sculptor writes formulas for one seed and one spacing of samples.
type sculptor struct {
	*formula.Builder
	seed    canvas.Luck
	spacing int32
}

// octave returns a noise whose features are some metres apart. It is zero if the samples are too far apart for it.
func (s *sculptor) octave(at formula.Place, name string, metres int32) value {
	if metres < 2*s.spacing {
		return s.Constant(0)
	}
	return at.Noise(noise.NewField(uint32(s.seed.For(name)), int(metres), int(metres)))
}

// relief is the values that the parts of the relief share.
type relief struct {
	sculptor
	// here is the place itself, and bent is that place moved by a slow noise, so that nothing runs straight.
	here, bent formula.Place
	// The small octaves, of 290, 95 and 31 m. They are not bent, as bending moves by whole metres.
	knolls, humps, lumps value
	// These grow away from the sea. Interior is the smoothest, continent has gulfs, and inland is zero at the coast.
	interior, continent, inland value
	// course is zero near the rivers.
	course value
	// massif is from 0 on the plains to 1 in the heart of a range.
	massif                value
	warmth, damp, oddness value
}

// compileRelief returns the program that gives every measure before slope.
func compileRelief(seed canvas.Luck, spacing int32) *formula.Program {
	r := &relief{sculptor: sculptor{formula.NewBuilder(), seed, spacing}}
	// Every octave is zero at its origin, so that is put far from where players start.
	away := seed.For("origin")
	r.here = r.Place().Offset(1<<20+int32(away&0xfffff), 1<<20+int32(away>>20&0xfffff))
	r.bent = r.here.Moved(r.octave(r.here, "bend x", 1300).Scale(115), r.octave(r.here, "bend z", 1300).Scale(115))
	r.knolls = r.octave(r.here, "knolls", 290)
	r.humps = r.octave(r.here, "humps", 95)
	r.lumps = r.octave(r.here, "lumps", 31)
	r.warmth = r.octave(r.bent, "warmth", 15000).Line(0.76, 0.04).PlusScaled(r.knolls, 0.016)
	r.damp = r.octave(r.bent, "damp", 6800).Scale(0.85)
	r.oddness = r.octave(r.bent, "oddness", 4600).PlusScaled(r.knolls, -0.04)
	uplift := r.upliftAt(r.bent)
	downs, groves := uplift.downs, r.octave(r.here, "groves", 620).PlusScaled(r.humps, 0.09)

	r.interior = r.octave(r.bent, "continent", 21000).Shift(0.5)
	r.continent = r.interior.PlusScaled(r.octave(r.bent, "coast", 4300), 0.26)
	r.course = uplift.course
	r.inland = r.continent.PlusScaled(downs, 0.06).PlusScaled(r.knolls, 0.016).PlusScaled(r.humps, 0.003)
	rise, gullies := r.highlands(uplift)
	rise = r.drylands(rise, groves)
	rise = r.crags(rise, groves)

	waters := r.waters()
	ground := waters.cut(r.coast(waters.base, rise, downs, groves))
	ground = r.mesaCliffs(ground, waters.bank)
	ground = r.swamps(ground)

	// The tree line and the snow line wander a little.
	altitude := ground.PlusScaled(r.humps, 16).PlusScaled(gullies, -40)
	felt := r.warmth.PlusScaled(altitude.Shift(-190).AtLeast(0), -0.00125)
	// Even the ranges of hot lands have snow.
	felt = felt.PlusProduct(r.warmth.AtLeast(0), altitude.Ramp(250, 1000).Scale(-0.85))
	hollows := gullies.Scale(1.2).PlusScaled(r.humps, 0.42).PlusScaled(r.lumps, 0.26).PlusScaled(r.knolls, 0.2)
	return r.Compile(ground, felt, r.damp.PlusScaled(r.humps, 0.022), r.oddness, groves, hollows, waters.base, waters.shore)
}

// coast returns the height of the sea's floor and of the land, which rises by some amount above the base.
func (r *relief) coast(base, rise, downs, groves value) value {
	beach := r.inland.Ramp(0, 0.035).Scale(3)
	// Some coasts are cliffs.
	cliff := r.oddness.Ramp(0.1, 0.5).Times(r.inland.Ramp(0.004, 0.009)).Times(downs.Line(9, 21))
	land := base.Plus(beach).Plus(cliff).PlusProduct(rise, r.inland.Ramp(0.01, 0.2)).PlusScaled(r.lumps, 0.45)

	shelf := r.inland.Ramp(0.012, -0.09).Times(r.knolls.Line(3, -13).PlusScaled(r.humps, 1.8))
	deep := r.inland.Ramp(-0.14, -0.5).Times(downs.Line(12, -42))
	// Islands come in groups, each on a shoal of its own.
	peak := groves.PlusScaled(downs, 0.6).PlusScaled(r.knolls, 0.16).Times(r.oddness.Ramp(0.15, -0.25))
	island := peak.Times(r.inland.Ramp(-0.03, -0.14))
	floor := shelf.Plus(deep).Times(island.Ramp(0.72, 0.15)).PlusScaled(island.Ramp(0.52, 1.5), 75)
	return land.Plus(floor)
}

// swamps flattens warm and damp land near the sea to about its level, so that it is full of pools.
func (r *relief) swamps(ground value) value {
	boggy := r.damp.Ramp(0.27, 0.4).Times(r.warmth.Ramp(-0.35, -0.22))
	low := r.continent.Ramp(coastalPlain, coastalPlain-0.08).Times(r.inland.Ramp(-0.06, -0.01))
	bog := r.lumps.Line(1.7, 0.1).PlusScaled(r.humps, 1.1)
	return ground.Toward(bog, boggy.Times(low))
}

// crags adds steps of bare rock to the foothills, and the edge of the ice to the coldest land.
func (r *relief) crags(rise, groves value) value {
	rise = rise.PlusProduct(r.massif.Ramp(0, 0.12), groves.Ramp(0.42, 0.445).Scale(14))
	crevasse := r.humps.PlusScaled(r.lumps, 0.12).Abs().Ramp(0.11, 0.03).Times(r.knolls.Ramp(0.1, 0.4))
	return rise.PlusProduct(r.warmth.Ramp(-0.628, -0.631).Times(r.massif.Ramp(0.2, 0)), crevasse.Between(22, 9))
}
