package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/scene"
	"terrace.example/terrace/terrain"
)

// airBlock is the uniform block in air.glsl: all that the shaders know of a frame.
type airBlock struct {
	// toShadow takes a position to its place in the shadow map.
	toShadow mgl32.Mat4
	// sun is the direction to it, and toLight that to whichever of the sun and the moon casts shadows.
	sun, toLight mgl32.Vec4
	// These are as in a palette. dusk ends with its share, and murk is the colour under water.
	zenith, horizon, dusk, halo, murk     mgl32.Vec4
	direct, ambient, cloudLit, cloudShade mgl32.Vec4
	// sunColour is what the direct light adds to the brightness of level ground, as the screen shows it.
	sunColour mgl32.Vec4
	// gild is the tint that the direct light gives in place of a thing's own, and ends with how far it does.
	gild mgl32.Vec4
	// places is the camera's x and z on the relief, and then on the noise. sheet is as cloud.glsl says.
	places, sheet mgl32.Vec4

	// altitude is the camera's, in units of thinningMetres, and lowHaze is how much of the low haze is left there.
	// haze and murkiness are thicknesses for each metre.
	altitude, lowHaze, haze, murkiness float32
	// view and fine are the distances at which the view ends and level 0 may end. pixel is the angle that one spans.
	view, fine, pixel, seconds float32
	// stars is how far they are out, and plain is 1 for no haze at all.
	// leastLight is that of the darkest cave, and heldLight the level of a torch in hand.
	stars, plain, leastLight, heldLight float32
	// landReach and landEdge are one over a layer's, in its blocks. The other two are the sizes of those blocks.
	landReach, landEdge, landFinest, landCoarsest float32
	// landHeight is the camera's above the relief's base. shadowTexel is in metres, and phase shifts the dither.
	landHeight, shadowTexel, phase, submerged float32
}

// medium is what the eye is in.
type medium uint8

const (
	inAir medium = iota
	inWater
	inLava
)

// weather is what decides the air.
type weather struct {
	timeOfDay  float64
	viewMetres float32
	// fineMetres is the least distance at which level 0 ends.
	fineMetres float32
	seconds    float64 // a clock for waves and wind
	medium     medium
	nature     scene.Nature
	daylight   float32 // how much of it reaches the player
	heldLight  uint8   // the level of the light in the player's hand
	brightness float32 // the player's setting
	plain      bool    // no haze
}

const (
	// thinningMetres is the climb over which the low haze thins to 1/e. air.glsl has it too.
	thinningMetres = 330
	// murkMetres is the distance at which water hides about half, and nothing shows beyond diveMetres.
	murkMetres, diveMetres = 22, 150
	// lavaMetres is the distance at which lava hides about half.
	lavaMetres = 0.7
	// The noise repeats after noiseMetres, and every motion in the shaders after motionSeconds.
	noiseMetres, motionSeconds = 4096, 256
	// The clouds are a sheet above the highest peaks. They drift one tile in a day, so midnight shows no jump.
	cloudHeight, cloudTile, cloudReach = 1900, 16384, 40_000
)

// wrap returns a coordinate's place in a period, which is small enough for a float32.
func wrap(at, period float64) float32 { return float32(at - period*math.Floor(at/period)) }

// sunAt returns the direction to the sun. It rises along +X at six, and passes toward +Z.
func sunAt(timeOfDay float64) mgl32.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * (timeOfDay - 0.25))
	return mgl32.Vec3{float32(cos), 0.8 * float32(sin), 0.55*float32(sin) + 0.12}.Normalize()
}

// toLight returns the direction to the sun, or at night to the moon.
func (w weather) toLight() mgl32.Vec3 {
	sun := sunAt(w.timeOfDay)
	if sun[1] < twilight {
		return sun.Mul(-1)
	}
	return sun
}

// lowestSea is the lowest that the air follows. Luanti's builders sink the sea by kilometres to be rid of it, and their
// land would be far above the clouds.
const lowestSea = -256

// altitude returns the height of a place above the sea, which the haze and the clouds go by.
func (w weather) altitude(at mgl64.Vec3) float64 {
	return at[1] - float64(max(w.nature.Sea, lowestSea))
}

// air returns the light and the colours of the hour, as seen from a place.
func (w weather) air(eye mgl64.Vec3) airBlock {
	sun, altitude := sunAt(w.timeOfDay), w.altitude(eye)
	p := paletteAt(sun[1])
	// The setting changes the night and the caves, and leaves the day alone.
	lift := float32(math.Exp2(float64(5 * (w.brightness - 0.5))))
	night := 1 + (float32(math.Sqrt(float64(lift)))-1)*mgl32.Clamp(-8*sun[1], 0, 1)
	// A longer view is given clearer air, or its far half would be all haze.
	halfHidden := 62 * float32(math.Sqrt(float64(mgl32.Clamp(w.viewMetres, 2048, 36_000))))
	ambient, direct := p.ambient.Mul(night), p.direct.Mul(night)
	day := colourOf(ambient.Add(direct.Mul(0.6)))
	murk := rgb{0.07 * day[0], 0.4 * day[1], 0.52 * day[2]}.Mul(0.15 + 0.85*w.daylight)
	murkiness := float32(0.7 / murkMetres)
	if w.medium == inLava {
		murk, murkiness = rgb{0.95, 0.4, 0.06}, 0.7/lavaMetres
	}
	gild := rgb{1.14, 1, 0.62}
	if sun[1] < twilight {
		gild = rgb{1, 1, 1}
	}
	return airBlock{
		sun: sun.Vec4(0), toLight: w.toLight().Vec4(0),
		zenith: p.zenith.Vec4(0), horizon: p.horizon.Vec4(0), dusk: p.dusk.Vec4(p.duskShare), halo: p.halo.Vec4(0),
		murk: murk.Vec4(0), direct: direct.Vec4(0), ambient: ambient.Vec4(0),
		sunColour: colourOf(ambient.Add(direct.Mul(0.7))).Sub(colourOf(ambient)).Mul(1 / 0.7).Vec4(0),
		cloudLit:  p.cloudLit.Vec4(0), cloudShade: p.cloudShade.Vec4(0),
		places: mgl32.Vec4{2: wrap(eye[0], noiseMetres), 3: wrap(eye[2], noiseMetres)},
		sheet: mgl32.Vec4{
			wrap(eye[0]/cloudTile+w.timeOfDay, 1), wrap(eye[2]/cloudTile, 1),
			float32(cloudHeight - altitude), max(cloudReach, w.viewMetres),
		},
		altitude: float32(mgl64.Clamp(altitude/thinningMetres, -1e3, 1e3)), haze: 0.7 / halfHidden,
		lowHaze:   float32(math.Exp(-max(altitude, 0) / thinningMetres)),
		murkiness: murkiness, plain: oneIf(w.plain), submerged: oneIf(w.medium != inAir && !w.plain),
		view: w.viewMetres, fine: w.fineMetres, seconds: wrap(w.seconds, motionSeconds),
		stars: mgl32.Clamp(-0.3-5*sun[1], 0, 1), gild: gild.Vec4(p.gold),
		leastLight: max(0.011*lift, power(w.nature.LeastLight)),
		heldLight:  float32(w.heldLight) * (1 - 0.6*w.daylight*min(3*ambient[1], 1)), // daylight drowns it
	}
}

// power returns a level of light's share of the most that there is. light.glsl has it too.
func power(level uint8) float32 {
	share := float32(level) / terrain.MaxLight
	looks := share * (0.35 + 0.65*share)
	return looks * looks
}

// colourOf returns how white looks in a light.
func colourOf(light rgb) rgb {
	for i, part := range light {
		light[i] = float32(math.Sqrt(float64(part)))
	}
	return light
}
