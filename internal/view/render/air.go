package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/mesh"
)

// air is the light and the colours of the hour, as every shader reads them.
type air struct {
	gl     GL
	buffer Object
}

// airBlock is the uniform block in air.glsl.
type airBlock struct {
	sun, zenith, horizon, glow, water, levels mgl32.Vec4
	faces                                     [8]mgl32.Vec4
}

type rgb = mgl32.Vec3

// palette is the colours at one height of the sun.
type palette struct {
	height                                 float32
	zenith, horizon, glow, ambient, direct rgb
}

var palettes = [...]palette{
	{ // night
		height: -0.28, zenith: rgb{0.012, 0.02, 0.06}, horizon: rgb{0.07, 0.1, 0.19},
		ambient: rgb{0.19, 0.22, 0.37}, direct: rgb{0.1, 0.12, 0.17},
	},
	{ // twilight
		height: -0.09, zenith: rgb{0.07, 0.1, 0.25}, horizon: rgb{0.27, 0.25, 0.38},
		glow: rgb{0.38, 0.13, -0.04}, ambient: rgb{0.3, 0.3, 0.44},
	},
	{ // sunrise and sunset
		height: 0.03, zenith: rgb{0.2, 0.3, 0.55}, horizon: rgb{0.66, 0.56, 0.6},
		glow: rgb{0.42, 0.1, -0.24}, ambient: rgb{0.48, 0.45, 0.53}, direct: rgb{0.55, 0.28, 0.1},
	},
	{ // morning and evening
		height: 0.2, zenith: rgb{0.24, 0.44, 0.78}, horizon: rgb{0.74, 0.77, 0.84},
		glow: rgb{0.24, 0.1, -0.1}, ambient: rgb{0.62, 0.63, 0.7}, direct: rgb{0.62, 0.48, 0.28},
	},
	{ // day
		height: 0.5, zenith: rgb{0.23, 0.47, 0.87}, horizon: rgb{0.72, 0.83, 0.94},
		glow: rgb{0.12, 0.08, 0.02}, ambient: rgb{0.66, 0.7, 0.77}, direct: rgb{0.5, 0.44, 0.32},
	},
}

func paletteAt(height float32) palette {
	next := 1
	for next < len(palettes)-1 && palettes[next].height < height {
		next++
	}
	a, b := palettes[next-1], palettes[next]
	t := mgl32.Clamp((height-a.height)/(b.height-a.height), 0, 1)
	mix := func(a, b mgl32.Vec3) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }
	return palette{
		height: height, zenith: mix(a.zenith, b.zenith), horizon: mix(a.horizon, b.horizon),
		glow: mix(a.glow, b.glow), ambient: mix(a.ambient, b.ambient), direct: mix(a.direct, b.direct),
	}
}

// weather is what decides the air.
type weather struct {
	timeOfDay  float64
	viewMetres float32
	// fineMetres is the least distance at which level 0 ends.
	fineMetres float32
	seconds    float64 // a clock for ripples
	height     float64
	underwater bool
	daylight   float32 // how much of it reaches the player
	plain      bool    // no haze
}

const (
	// hazeMetres is the distance at which the air hides half.
	hazeMetres = 11_000
	// murkMetres is that distance under water.
	murkMetres = 9
	// rippleSeconds is a whole number of turns of every motion in terrain.glsl.
	rippleSeconds = 16
)

// openness is how much light each face gets from the sky and, on walls, from the ground.
var openness = [8]float32{1.1, 1.1, 0.76, 1, 0.84, 0.88, 0.95, 0.95}

func (a *air) init(gl GL) {
	a.gl = gl
	a.buffer = gl.CreateBuffer()
	fill(gl, glUniformBuffer, a.buffer, []airBlock{{}}, glStreamDraw)
	gl.BindBufferBase(glUniformBuffer, airBinding, a.buffer)
}

func (a *air) set(w weather) {
	// The sun rises along +X at six, and passes toward +Z.
	sin, cos := math.Sincos(2 * math.Pi * (w.timeOfDay - 0.25))
	sun := mgl32.Vec3{float32(cos), 0.85 * float32(sin), 0.45*float32(sin) + 0.12}.Normalize()
	p, light := paletteAt(sun[1]), sun
	if sun[1] < palettes[1].height {
		light = sun.Mul(-1)
	}
	block := airBlock{
		sun: sun.Vec4(mgl32.Clamp(-0.1-5*sun[1], 0, 1)), zenith: p.zenith.Vec4(oneIf(w.plain)),
		horizon: p.horizon.Vec4(1.0 / hazeMetres), glow: p.glow.Vec4(w.viewMetres),
		levels: mgl32.Vec4{w.fineMetres, float32(math.Mod(w.seconds, rippleSeconds))},
	}
	for face := range block.faces {
		// Level ground and plants catch a low sun better than its angle says, as they are rough.
		lit := 0.25 + 0.6*max(light[1], 0)
		if face < mesh.Sides && mesh.Face(face) != mesh.Up {
			n := mesh.Normals[face]
			lit = max(light.Dot(mgl32.Vec3{float32(n[0]), float32(n[1]), float32(n[2])}), 0) * 0.75
		}
		block.faces[face] = p.ambient.Mul(openness[face]).Add(p.direct.Mul(lit)).Vec4(openness[face])
	}
	day := block.faces[mesh.Up]
	block.water = mgl32.Vec4{0.145 * day[0], 0.376 * day[1], 0.604 * day[2], float32(min(max(w.height, -1e4), 1e4))}
	if w.underwater && !w.plain {
		murk := block.water.Vec3().Mul(0.15 + 0.85*w.daylight)
		block.zenith, block.horizon = murk.Vec4(0), murk.Vec4(1.0/murkMetres)
		block.glow = mgl32.Vec4{3: min(w.viewMetres, 7*murkMetres)}
	}
	fill(a.gl, glUniformBuffer, a.buffer, []airBlock{block}, glStreamDraw)
}
