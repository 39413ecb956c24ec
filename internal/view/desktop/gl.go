package desktop

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"terrace.example/terrace/internal/view/render"
)

// openGL is a [render.GL] on the thread's present OpenGL context.
type openGL struct {
	// offsets is all nil, because every range of a multi-draw starts at the first index.
	offsets []unsafe.Pointer
	// matrix keeps a uniform's value where C can read it, so that setting one allocates nothing.
	matrix *[16]float32
}

func newOpenGL() (*openGL, error) {
	if err := gl.Init(); err != nil {
		return nil, err
	}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	return &openGL{matrix: new([16]float32)}, nil
}

func pointer(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

func create(generate func(count int32, ids *uint32)) render.Object {
	var id uint32
	generate(1, &id)
	return render.Object(id)
}

func (*openGL) Enable(capability render.Enum)  { gl.Enable(uint32(capability)) }
func (*openGL) Disable(capability render.Enum) { gl.Disable(uint32(capability)) }
func (*openGL) BlendFunc(from, to render.Enum) { gl.BlendFunc(uint32(from), uint32(to)) }
func (*openGL) DepthFunc(test render.Enum)     { gl.DepthFunc(uint32(test)) }
func (*openGL) DepthMask(write bool)           { gl.DepthMask(write) }
func (*openGL) DepthRange(near, far float64)   { gl.DepthRange(near, far) }
func (*openGL) Viewport(width, height int)     { gl.Viewport(0, 0, int32(width), int32(height)) }
func (*openGL) ClearColor(r, g, b, a float32)  { gl.ClearColor(r, g, b, a) }
func (*openGL) Clear(buffers render.Enum)      { gl.Clear(uint32(buffers)) }

func (*openGL) BuildProgram(vertex, fragment string) (render.Object, error) {
	program := gl.CreateProgram()
	if err := attach(program, gl.VERTEX_SHADER, vertex); err != nil {
		return 0, err
	}
	if err := attach(program, gl.FRAGMENT_SHADER, fragment); err != nil {
		return 0, err
	}
	gl.LinkProgram(program)
	var linked int32
	gl.GetProgramiv(program, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		return 0, fmt.Errorf("does not link: %s", readLog(gl.GetProgramInfoLog, program))
	}
	return render.Object(program), nil
}

// attach compiles one stage, and adds it to a program.
func attach(program, stage uint32, source string) error {
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	gl.ShaderSource(shader, 1, text, nil)
	free()
	gl.CompileShader(shader)
	var compiled int32
	gl.GetShaderiv(shader, gl.COMPILE_STATUS, &compiled)
	if compiled == gl.FALSE {
		return fmt.Errorf("does not compile: %s", readLog(gl.GetShaderInfoLog, shader))
	}
	gl.AttachShader(program, shader)
	return nil
}

// readLog returns the start of what the driver says of a shader or a program.
func readLog(get func(id uint32, size int32, length *int32, log *uint8), id uint32) string {
	log := make([]byte, 4096)
	get(id, int32(len(log)), nil, &log[0])
	return strings.TrimRight(string(log), "\x00\n")
}

func (*openGL) UseProgram(program render.Object) { gl.UseProgram(uint32(program)) }

func (*openGL) BindUniformBlock(program render.Object, name string, binding uint32) {
	if block := gl.GetUniformBlockIndex(uint32(program), gl.Str(name+"\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(uint32(program), block, binding)
	}
}

func (*openGL) GetUniformLocation(program render.Object, name string) render.Location {
	return render.Location(gl.GetUniformLocation(uint32(program), gl.Str(name+"\x00")))
}

func (*openGL) Uniform1i(at render.Location, x int32)         { gl.Uniform1i(int32(at), x) }
func (*openGL) Uniform1f(at render.Location, x float32)       { gl.Uniform1f(int32(at), x) }
func (*openGL) Uniform3f(at render.Location, x, y, z float32) { gl.Uniform3f(int32(at), x, y, z) }

func (o *openGL) UniformMatrix4(at render.Location, matrix [16]float32) {
	*o.matrix = matrix
	gl.UniformMatrix4fv(int32(at), 1, false, &o.matrix[0])
}

func (*openGL) CreateBuffer() render.Object       { return create(gl.GenBuffers) }
func (*openGL) DeleteBuffer(buffer render.Object) { gl.DeleteBuffers(1, new(uint32(buffer))) }

func (*openGL) BindBuffer(target render.Enum, buffer render.Object) {
	gl.BindBuffer(uint32(target), uint32(buffer))
}

func (*openGL) BindBufferBase(target render.Enum, binding uint32, buffer render.Object) {
	gl.BindBufferBase(uint32(target), binding, uint32(buffer))
}

func (*openGL) BufferData(target render.Enum, size int, data []byte, usage render.Enum) {
	gl.BufferData(uint32(target), size, pointer(data), uint32(usage))
}

func (*openGL) BufferSubData(target render.Enum, offset int, data []byte) {
	gl.BufferSubData(uint32(target), offset, len(data), pointer(data))
}

func (*openGL) CopyBuffer(from, to render.Enum, size int) {
	gl.CopyBufferSubData(uint32(from), uint32(to), 0, 0, size)
}

func (*openGL) CreateVertexArray() render.Object    { return create(gl.GenVertexArrays) }
func (*openGL) BindVertexArray(array render.Object) { gl.BindVertexArray(uint32(array)) }

func (*openGL) FloatAttribute(index, floats, stride, offset int) {
	gl.EnableVertexAttribArray(uint32(index))
	gl.VertexAttribPointerWithOffset(uint32(index), int32(floats), gl.FLOAT, false, int32(stride), uintptr(offset))
}

func (*openGL) CreateTexture() render.Object { return create(gl.GenTextures) }
func (*openGL) ActiveTexture(unit int)       { gl.ActiveTexture(gl.TEXTURE0 + uint32(unit)) }

func (*openGL) BindTexture(target render.Enum, texture render.Object) {
	gl.BindTexture(uint32(target), uint32(texture))
}

func (*openGL) TexParameter(target, name, value render.Enum) {
	gl.TexParameteri(uint32(target), uint32(name), int32(value))
}

func (*openGL) TexImage2D(level, edge int, pixels []byte) {
	gl.TexImage2D(gl.TEXTURE_2D, int32(level), gl.RGBA8, int32(edge), int32(edge), 0,
		gl.RGBA, gl.UNSIGNED_BYTE, pointer(pixels))
}

func (*openGL) TexSubImage2D(picture *image.NRGBA, part image.Rectangle) {
	pixels := picture.Pix[picture.PixOffset(part.Min.X, part.Min.Y):]
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(picture.Stride/4))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()),
		gl.RGBA, gl.UNSIGNED_BYTE, pointer(pixels))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
}

func (*openGL) TexImage3D(level, edge, layers int, pixels []byte) {
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, int32(level), gl.RGBA8, int32(edge), int32(edge), int32(layers), 0,
		gl.RGBA, gl.UNSIGNED_BYTE, pointer(pixels))
}

func (*openGL) TexBuffer(format render.Enum, buffer render.Object) {
	gl.TexBuffer(gl.TEXTURE_BUFFER, uint32(format), uint32(buffer))
}

func (*openGL) DrawArrays(vertices int) { gl.DrawArrays(gl.TRIANGLES, 0, int32(vertices)) }

func (o *openGL) MultiDrawElementsBaseVertex(counts, bases []int32) {
	ranges := len(counts)
	o.offsets = slices.Grow(o.offsets[:0], ranges)[:ranges]
	gl.MultiDrawElementsBaseVertex(gl.TRIANGLES, &counts[0], gl.UNSIGNED_SHORT, &o.offsets[0], int32(ranges), &bases[0])
}

func (*openGL) Flush() { gl.Flush() }

func (*openGL) ReadPixels(width, height int, into []byte) {
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.RGBA, gl.UNSIGNED_BYTE, pointer(into))
}

func (*openGL) Renderer() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

func (*openGL) MaxTextureBufferSize() (texels int32) {
	gl.GetIntegerv(gl.MAX_TEXTURE_BUFFER_SIZE, &texels)
	return texels
}
