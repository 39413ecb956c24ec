package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/models"
)

// figures draws the triangles of a sketch.
type figures struct {
	gl      GL
	program program
	stream  stream[models.Vertex]
}

func (f *figures) init(gl GL) error {
	f.gl = gl
	f.stream.init(gl, 3, 3, 3, 4, 3)
	return f.program.build(gl, "figure")
}

// drawSolid cuts out what is less than half opaque, and leaves blending off.
func (f *figures) drawSolid(projection mgl32.Mat4, vertices []models.Vertex) {
	f.gl.Disable(glBlend)
	f.draw(projection, vertices, 0.5)
}

// drawClear leaves blending on.
func (f *figures) drawClear(projection mgl32.Mat4, vertices []models.Vertex) {
	f.gl.Enable(glBlend)
	f.draw(projection, vertices, 0)
}

func (f *figures) draw(projection mgl32.Mat4, vertices []models.Vertex, leastAlpha float32) {
	f.program.use(projection)
	f.gl.Uniform1f(f.program.uniform("uLeastAlpha"), leastAlpha)
	f.stream.draw(vertices)
}
