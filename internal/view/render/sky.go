package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/texture"
)

const (
	skyColumns, skyRows = 40, 18
	stars               = 1400
)

// rimStart returns the distance at which the land begins to melt into the sky. A long view has a narrow rim, or it
// would lose whole ranges. air.glsl has it too.
func rimStart(viewMetres float32) float32 { return max(0.8*viewMetres, viewMetres-3000) }

// sky draws the dome, its lights and the clouds.
type sky struct {
	gl    GL
	array Object
}

func (s *sky) init(gl GL) {
	s.gl, s.array = gl, gl.CreateVertexArray()
	for unit, texels := range map[int][]byte{unitClouds: texture.Clouds(), unitNoise: texture.Noise()} {
		newTexture(gl, unit, glTexture2D, glLinearMipmapNearest, glLinear)
		for level, mip := range texture.Mipmaps(texels, texture.TileSize) {
			gl.TexImage2D(level, rgba8, texture.TileSize>>level, texture.TileSize>>level, mip)
		}
	}
}

// draw fills what the terrain has left, for a camera at some height above the sea. It expects the far slab.
func (s *sky) draw(projection mgl32.Mat4, altitude float64, w weather, with *programs) {
	s.gl.BindVertexArray(s.array)
	with[shaderDome].use(projection)
	s.gl.DrawArrays(6 * skyColumns * skyRows)
	if w.medium != inAir {
		return
	}
	blend(s.gl, glOne, glOne)
	with[shaderLights].use(projection)
	lights := 2 // the sun and the moon
	if night := sunAt(w.timeOfDay)[1] < 0; night {
		lights += stars
	}
	s.gl.DrawArrays(6 * lights)
	if altitude > cloudHeight {
		blend(s.gl, glSrcAlpha, glOneMinusSrcAlpha)
		with[shaderClouds].use(projection)
		s.gl.DrawArrays(6 * skyColumns * skyRows)
	}
}
