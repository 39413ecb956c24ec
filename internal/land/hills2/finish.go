package hills2

import (
	"math"

	"terrace.example/terrace/internal/land/canvas"
	"terrace.example/terrace/internal/land/formula"
	"terrace.example/terrace/internal/land/trees"
)

// strayLOD is the coarsest level whose blocks are smaller than the border between two biomes.
const strayLOD = 5

// cliffSlope is the slope from which the ground is bare rock.
const cliffSlope = 1.3

// finisher is the values that the parts of the surface's formula share.
type finisher struct {
	sculptor
	channel
	lod uint8
	in  [measures]value
	// patches is a fine noise that breaks up the borders between biomes, and between one cover and the next.
	patches value
	// emergence is how far the ground is from having water on it, which it has below zero.
	emergence value
}

// compileSurface returns the program that takes every measure, and gives every finding.
func compileSurface(seed canvas.Luck, lod uint8, withChannels bool) *formula.Program {
	f := &finisher{sculptor: sculptor{formula.NewBuilder(), seed, 1 << lod}, lod: lod}
	for m := range f.in {
		f.in[m] = f.Input()
	}
	metres := float32(f.spacing)
	f.channel = f.noChannel(f.in)
	if withChannels {
		f.channel = f.cutChannel(f.in, metres)
	}
	f.patches = f.octave(f.Place(), "patches", 13)
	f.emergence = f.ground.Minus(f.water).Shift(0.5)

	// However large the blocks, water stays wet.
	ground, water := f.ground.Line(1/metres, 0.5).Floor(), f.water.Line(1/metres, 0.5).Floor()
	ground = f.emergence.Negative().Choose(ground.Min(water.Shift(-1)), ground)
	waterDepth := water.Minus(ground).Clamp(0, math.MaxUint8)
	// Soil covers all that a slope lays bare.
	bared := f.in[slope].Scale(2).Floor().AtMost(100)
	soilDepth := bared.Shift(max(4/metres, 2))
	roll := f.Place().Random(uint32(seed.For("plants")), 0).Scale(256)
	return f.Compile(ground, f.ground, f.strayingClimate(), f.face(), soilDepth, waterDepth, f.roof(bared), roll)
}

// strayingClimate returns a column's climate, which is a little off its measures.
func (f *finisher) strayingClimate() value {
	stray := f.patches
	if f.lod > trees.MaxLOD && f.lod <= strayLOD {
		// Blocks that are larger than the patches stray one by one.
		stray = f.Place().Random(uint32(f.seed.For("strays")), f.lod).Between(-1, 1)
	}
	return f.climate(f.ground.PlusScaled(f.patches, 0.45), f.in[warmth].PlusScaled(stray, 0.016),
		f.in[damp].PlusScaled(stray, -0.03), f.in[oddness].PlusScaled(stray, 0.035))
}

// face returns a column's. Of those whose conditions are true, it is the last.
func (f *finisher) face() value {
	// A coarse level has lost the small slopes, so the rest count for more. The cold bares gentler ones.
	steep := f.in[slope].Scale(1+mul(float32(max(f.lod, 3)-3), 0.07)).PlusScaled(f.patches, 0.07)
	steep = steep.PlusScaled(f.in[warmth].Ramp(-0.45, -0.8), 0.2)
	wet := f.emergence.Negative()

	chosen := f.Constant(float32(plain))
	choose := func(which face, where formula.Condition) { chosen = where.Choose(f.Constant(float32(which)), chosen) }
	choose(patch, f.in[gully].PlusScaled(f.patches, 0.2).Above(0.24))
	choose(scree, steep.Above(0.92).And(f.in[gully].Below(-0.1)))
	choose(cliff, steep.Above(cliffSlope))
	choose(riverBed, wet.And(f.ground.Above(shelfBelow)))
	if f.lod > 1 {
		choose(shoal, wet.And(f.emergence.Above(-5)))
	}
	choose(waterfall, f.falling)
	return chosen
}

// roof returns a column's, given the blocks that its slope lays bare. Caves keep as far back from a cliff as from level
// ground.
func (f *finisher) roof(bared value) value {
	roof := f.ground.Minus(f.caves).AtLeast(0).Plus(bared).Shift(leastRoof).AtMost(math.MaxUint8)
	// Their mouths are in glades, on gentle ground that is well clear of all water, and is not loose sand.
	firm := f.in[warmth].Below(0.2).Or(f.in[damp].Above(-0.08))
	mouth := f.in[grove].Below(mouthsBelow).And(f.in[slope].Below(1)).And(f.ground.Above(10)).And(firm)
	return f.near.Choose(roof, mouth.Choose(f.Constant(0), roof))
}
