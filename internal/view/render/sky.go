package render

import (
	"errors"
	"fmt"
	"math"

	"terrace.example/terrace/internal/view/texture"
)

const (
	skyColumns, skyRows = 32, 16
	stars               = 1400
	// The clouds are a sheet above the highest peaks. They drift one tile in a day, so midnight
	// shows no jump.
	cloudHeight, cloudTile, cloudReach = 1300, 14_000, 30_000
)

// sky draws the dome, its lights and the clouds.
type sky struct {
	gl                   GL
	dome, lights, clouds program
	array                Object
}

func (s *sky) init(gl GL) error {
	s.gl = gl
	s.array = gl.CreateVertexArray()
	newTexture(gl, unitClouds, glTexture2D, glLinearMipmapNearest, glLinear)
	for level, mip := range texture.Mipmaps(texture.Clouds(), texture.CloudSize) {
		gl.TexImage2D(level, texture.CloudSize>>level, mip)
	}
	defines := []string{
		fmt.Sprint("SKY_COLUMNS ", skyColumns), fmt.Sprint("SKY_ROWS ", skyRows),
		fmt.Sprintf("CLOUD_TILE %d.0", cloudTile), fmt.Sprintf("CLOUD_REACH %d.0", cloudReach),
	}
	return errors.Join(
		s.dome.build(gl, "sky", defines...),
		s.lights.build(gl, "lights"),
		s.clouds.build(gl, "clouds", defines...))
}

// draw fills what the terrain has left. It expects the far slab, and leaves blending on.
func (s *sky) draw(c *camera, w weather) {
	projection := c.projection(farSlab, 0)
	s.gl.BindVertexArray(s.array)
	s.dome.use(projection)
	s.gl.DrawArrays(6 * skyColumns * skyRows)
	if w.underwater {
		return
	}
	s.gl.Enable(glBlend)
	s.gl.BlendFunc(glOne, glOne)
	s.lights.use(projection)
	s.gl.Uniform1f(s.lights.uniform("uPixel"), c.pixel())
	lights := 2 // the sun and the moon
	if night := math.Abs(w.timeOfDay-0.5) > 0.24; night {
		lights += stars
	}
	s.gl.DrawArrays(6 * lights)
	s.gl.BlendFunc(glSrcAlpha, glOneMinusSrcAlpha)
	s.clouds.use(projection)
	east, south := math.Mod(c.eye[0]/cloudTile+w.timeOfDay, 1), math.Mod(c.eye[2]/cloudTile, 1)
	s.gl.Uniform3f(s.clouds.uniform("uSheet"), float32(east), float32(south), float32(cloudHeight-c.eye[1]))
	s.gl.DrawArrays(6 * skyColumns * skyRows)
}
