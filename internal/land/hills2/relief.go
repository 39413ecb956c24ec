package hills2

import (
	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
)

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

// relief is the values that the parts of the relief share.
type relief struct {
	sculptor
	broad
	here formula.Place
	// The small octaves, of 620, 290, 95 and 31 m.
	groves, knolls, humps, lumps value
	// inland is the continent with bays, and is zero right at the coast.
	inland value
}

// compileRelief returns the program that takes the broad values, and gives every measure before slope.
func compileRelief(seed canvas.Luck, spacing int32) *formula.Program {
	r := &relief{sculptor: sculptor{formula.NewBuilder(), seed, spacing}}
	for _, v := range r.values() {
		*v = r.Input()
	}
	r.here = r.place()
	r.knolls = r.octave(r.here, "knolls", 290)
	r.humps = r.octave(r.here, "humps", 95)
	r.lumps = r.octave(r.here, "lumps", 31)
	// The farthest levels keep the groves too, or they would be wooded all over.
	r.groves = r.here.Noise(r.field("groves", 620)).PlusScaled(r.humps, 0.09)
	r.warmth, r.oddness = r.warmth.PlusScaled(r.knolls, 0.016), r.oddness.PlusScaled(r.knolls, -0.04)
	r.inland = r.continent.PlusScaled(r.downs, 0.06).PlusScaled(r.knolls, 0.016).PlusScaled(r.humps, 0.003)

	rise, gullies := r.highlands()
	rise = r.drylands(rise)
	rise = r.crags(rise)
	waters := r.waters()
	ground := r.coast(waters.base.Plus(rise.Times(r.inland.Ramp(0.01, 0.2))))
	ground = waters.cut(ground)
	ground = r.mesaCliffs(ground, waters.bank)
	ground = r.swamps(ground)

	// The tree line and the snow line wander a little, and even the ranges of hot lands have snow.
	altitude := ground.PlusScaled(r.humps, 16).PlusScaled(gullies, -40)
	felt := r.warmth.PlusScaled(altitude.Shift(-190).AtLeast(0), -0.00125)
	felt = felt.PlusProduct(r.warmth.AtLeast(0), altitude.Ramp(250, 1000).Scale(-0.85))
	hollows := gullies.Scale(1.2).PlusScaled(r.humps, 0.42).PlusScaled(r.lumps, 0.26).PlusScaled(r.knolls, 0.2)
	// Where two biomes meet, each has tongues and islands in the other.
	felt = felt.PlusScaled(r.humps, 0.012).PlusScaled(r.lumps, 0.008)
	moisture := r.damp.PlusScaled(r.humps, 0.034).PlusScaled(r.lumps, -0.02).PlusScaled(r.knolls, 0.02)
	oddity := r.oddness.PlusScaled(r.humps, -0.05).PlusScaled(r.lumps, 0.035)
	return r.Compile(ground, felt, moisture, oddity, r.groves, hollows, waters.base, waters.shore)
}

// coast adds beaches and cliffs to the land, and the sea's floor and its islands beyond them.
func (r *relief) coast(land value) value {
	beach := r.inland.Ramp(0, 0.035).Scale(3)
	// Some coasts are cliffs.
	cliff := r.oddness.Ramp(0.1, 0.5).Times(r.inland.Ramp(0.004, 0.009)).Times(r.downs.Line(9, 21))
	land = land.Plus(beach).Plus(cliff).PlusScaled(r.lumps, 0.45)

	shelf := r.inland.Ramp(0.012, -0.09).Times(r.knolls.Line(3, -13).PlusScaled(r.humps, 1.8))
	deep := r.inland.Ramp(-0.14, -0.5).Times(r.downs.Line(12, -42))
	// Islands come in groups, each on a shoal of its own.
	peak := r.groves.PlusScaled(r.downs, 0.6).PlusScaled(r.knolls, 0.16).Times(r.oddness.Ramp(0.15, -0.25))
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
func (r *relief) crags(rise value) value {
	rise = rise.PlusProduct(r.massif.Ramp(0, 0.12), r.groves.Ramp(0.42, 0.445).Scale(14))
	crevasse := r.humps.PlusScaled(r.lumps, 0.12).Abs().Ramp(0.11, 0.03).Times(r.knolls.Ramp(0.1, 0.4))
	return rise.PlusProduct(r.warmth.Ramp(-0.628, -0.631).Times(r.massif.Ramp(0.2, 0)), crevasse.Between(22, 9))
}
