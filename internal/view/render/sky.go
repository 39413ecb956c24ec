package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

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
	dome, lights, clouds program
	array                uint32
}

func (s *sky) init() error {
	s.array = generate(gl.GenVertexArrays)
	newTexture(unitClouds, gl.TEXTURE_2D, gl.LINEAR_MIPMAP_NEAREST, gl.LINEAR)
	for level, mip := range texture.Mipmaps(texture.Clouds(), texture.CloudSize) {
		edge := int32(texture.CloudSize >> level)
		gl.TexImage2D(gl.TEXTURE_2D, int32(level), gl.RGBA8, edge, edge, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(mip))
	}
	defines := []string{
		fmt.Sprint("SKY_COLUMNS ", skyColumns), fmt.Sprint("SKY_ROWS ", skyRows),
		fmt.Sprintf("CLOUD_TILE %d.0", cloudTile), fmt.Sprintf("CLOUD_REACH %d.0", cloudReach),
	}
	return errors.Join(s.dome.build("sky", defines...), s.lights.build("lights"), s.clouds.build("clouds", defines...))
}

// draw fills what the terrain has left. It expects the far slab, and leaves blending on.
func (s *sky) draw(c *camera, w weather) {
	projection := c.projection(farSlab, 0)
	gl.BindVertexArray(s.array)
	s.dome.use(projection)
	gl.DrawArrays(gl.TRIANGLES, 0, 6*skyColumns*skyRows)
	if w.underwater {
		return
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE)
	s.lights.use(projection)
	gl.Uniform1f(s.lights.uniform("uPixel"), c.pixel())
	gl.DrawArrays(gl.TRIANGLES, 0, 6*(2+stars*int32(oneIf(math.Abs(w.timeOfDay-0.5) > 0.24))))
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	s.clouds.use(projection)
	gl.Uniform3f(s.clouds.uniform("uSheet"), float32(math.Mod(c.eye[0]/cloudTile+w.timeOfDay, 1)), float32(math.Mod(c.eye[2]/cloudTile, 1)), float32(cloudHeight-c.eye[1]))
	gl.DrawArrays(gl.TRIANGLES, 0, 6*skyColumns*skyRows)
}
