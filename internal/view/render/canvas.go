package render

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/app/ui"
)

// canvas draws the interface's triangles.
type canvas struct {
	program program
	stream  stream[ui.Vertex]
}

func (c *canvas) init() error {
	c.stream.init(2, 2, 4)
	newTexture(unitInterface, gl.TEXTURE_2D, gl.NEAREST, gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, ui.AtlasSize, ui.AtlasSize, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	return c.program.build("canvas")
}

func (c *canvas) draw(from *ui.Canvas, width, height int) {
	if atlas, dirty := from.Atlas.Image, from.Atlas.Dirty; !dirty.Empty() {
		gl.ActiveTexture(gl.TEXTURE0 + unitInterface)
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, ui.AtlasSize)
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(dirty.Min.X), int32(dirty.Min.Y), int32(dirty.Dx()), int32(dirty.Dy()),
			gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(atlas.Pix[atlas.PixOffset(dirty.Min.X, dirty.Min.Y):]))
		gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
		from.Atlas.Dirty = image.Rectangle{}
	}
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA)
	c.program.use(mgl32.Ortho2D(0, float32(width), float32(height), 0))
	c.stream.vertices = from.Vertices
	c.stream.draw()
}
