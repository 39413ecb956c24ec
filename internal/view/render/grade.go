package render

import "terrace.example/terrace/internal/view/display"

// grade is what a quality sets outside the shaders.
type grade struct {
	// shadowEdge is the shadow map's, in texels, or zero for none. shadowMetres is its radius.
	shadowEdge   int
	shadowMetres float32
	// fineShare is how much of level 0 has textures.
	fineShare float32
	pace      pace
	// lean and worked are as in a baker and a film.
	lean, worked            bool
	blockFilter, landFilter Enum
}

var grades = [...]grade{
	display.Low: {
		fineShare: 0.7, pace: pace{14_000, 8}, lean: true,
		blockFilter: glNearestMipmapNearest, landFilter: glNearest,
	},
	display.Medium: {
		shadowEdge: 1024, shadowMetres: 48, fineShare: 1, pace: pace{6_000, 3},
		worked: true, blockFilter: glNearestMipmapLinear, landFilter: glLinear,
	},
	display.High: {
		shadowEdge: 1664, shadowMetres: 72, fineShare: 1, pace: pace{6_000, 3},
		worked: true, blockFilter: glNearestMipmapLinear, landFilter: glLinear,
	},
}
