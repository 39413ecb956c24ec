package render

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/models"
)

// figures draws the triangles of a sketch.
type figures struct {
	program program
	stream  stream[models.Vertex]
}

func (f *figures) init() error {
	f.stream.init(3, 3, 3, 4, 3)
	return f.program.build("figure")
}

// drawSolid cuts out what is less than half opaque, and leaves blending off.
func (f *figures) drawSolid(projection mgl32.Mat4, vertices []models.Vertex) {
	gl.Disable(gl.BLEND)
	f.draw(projection, vertices, 0.5)
}

// drawClear leaves blending on.
func (f *figures) drawClear(projection mgl32.Mat4, vertices []models.Vertex) {
	gl.Enable(gl.BLEND)
	f.draw(projection, vertices, 0)
}

func (f *figures) draw(projection mgl32.Mat4, vertices []models.Vertex, leastAlpha float32) {
	f.program.use(projection)
	gl.Uniform1f(f.program.uniform("uLeastAlpha"), leastAlpha)
	f.stream.vertices = vertices
	f.stream.draw()
}
