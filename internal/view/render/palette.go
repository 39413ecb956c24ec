package render

import "github.com/go-gl/mathgl/mgl32"

type rgb = mgl32.Vec3

// palette is the colours and the lights at one height of the sun.
type palette struct {
	height float32
	// The sky goes from zenith to horizon. On the sun's side a share of it turns to dusk, and halo is added near
	// the sun.
	zenith, horizon, dusk, halo rgb
	duskShare                   float32
	cloudLit, cloudShade        rgb
	// These two are lights, in proportion to their power: that of the open sky, and that of the sun or the moon.
	ambient, direct rgb
	// gold is how far the sunlit land loses its own colour to the sun's.
	gold float32
}

// twilight is the height of the sun at which the moon takes over. Neither gives any direct light then.
const twilight = -0.07

var palettes = [...]palette{
	{ // night
		height: -0.28, zenith: rgb{0.015, 0.025, 0.075}, horizon: rgb{0.08, 0.115, 0.21}, dusk: rgb{0.1, 0.12, 0.22},
		cloudLit: rgb{0.17, 0.2, 0.3}, cloudShade: rgb{0.06, 0.08, 0.14},
		ambient: rgb{0.018, 0.028, 0.075}, direct: rgb{0.035, 0.055, 0.12}, gold: 0.5,
	},
	{ // twilight
		height: twilight, zenith: rgb{0.08, 0.12, 0.29}, horizon: rgb{0.3, 0.29, 0.44},
		dusk: rgb{0.85, 0.42, 0.27}, duskShare: 0.8, halo: rgb{0.15, 0.1, 0},
		cloudLit: rgb{0.66, 0.36, 0.38}, cloudShade: rgb{0.2, 0.18, 0.31},
		ambient: rgb{0.085, 0.09, 0.19}, gold: 0.5,
	},
	{ // sunrise and sunset
		height: 0.025, zenith: rgb{0.19, 0.29, 0.54}, horizon: rgb{0.66, 0.56, 0.64},
		dusk: rgb{1.08, 0.56, 0.24}, duskShare: 1, halo: rgb{0.25, 0.22, 0.06},
		cloudLit: rgb{1.1, 0.66, 0.45}, cloudShade: rgb{0.44, 0.35, 0.47},
		ambient: rgb{0.25, 0.23, 0.37}, direct: rgb{2.3, 0.82, 0.2}, gold: 0.55,
	},
	{ // the golden hour
		height: 0.16, zenith: rgb{0.22, 0.41, 0.73}, horizon: rgb{0.77, 0.76, 0.8},
		dusk: rgb{1.08, 0.78, 0.48}, duskShare: 0.85, halo: rgb{0.22, 0.18, 0.08},
		cloudLit: rgb{1.15, 0.94, 0.76}, cloudShade: rgb{0.58, 0.56, 0.67},
		ambient: rgb{0.3, 0.33, 0.5}, direct: rgb{1.85, 1.06, 0.37}, gold: 0.45,
	},
	{ // morning and afternoon
		height: 0.36, zenith: rgb{0.21, 0.44, 0.82}, horizon: rgb{0.75, 0.83, 0.93},
		dusk: rgb{1, 0.92, 0.8}, duskShare: 0.45, halo: rgb{0.2, 0.16, 0.08},
		cloudLit: rgb{1.12, 1.08, 1.02}, cloudShade: rgb{0.66, 0.72, 0.83},
		ambient: rgb{0.33, 0.39, 0.56}, direct: rgb{1.3, 1, 0.58}, gold: 0.2,
	},
	{ // day
		height: 0.65, zenith: rgb{0.2, 0.44, 0.85}, horizon: rgb{0.74, 0.84, 0.95},
		dusk: rgb{0.92, 0.94, 0.96}, duskShare: 0.3, halo: rgb{0.2, 0.16, 0.08},
		cloudLit: rgb{1.12, 1.12, 1.12}, cloudShade: rgb{0.69, 0.76, 0.87},
		ambient: rgb{0.33, 0.4, 0.56}, direct: rgb{0.86, 0.74, 0.52}, gold: 0.1,
	},
}

func paletteAt(height float32) palette {
	next := 1
	for next < len(palettes)-1 && palettes[next].height < height {
		next++
	}
	a, b := palettes[next-1], palettes[next]
	t := mgl32.Clamp((height-a.height)/(b.height-a.height), 0, 1)
	mix := func(a, b rgb) rgb { return a.Add(b.Sub(a).Mul(t)) }
	return palette{
		height: height, zenith: mix(a.zenith, b.zenith), horizon: mix(a.horizon, b.horizon),
		dusk: mix(a.dusk, b.dusk), halo: mix(a.halo, b.halo), duskShare: a.duskShare + (b.duskShare-a.duskShare)*t,
		cloudLit: mix(a.cloudLit, b.cloudLit), cloudShade: mix(a.cloudShade, b.cloudShade),
		ambient: mix(a.ambient, b.ambient), direct: mix(a.direct, b.direct), gold: a.gold + (b.gold-a.gold)*t,
	}
}
