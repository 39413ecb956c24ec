package render

import (
	"fmt"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/shaders"
)

// samplers gives each texture a unit of its own, for good.
var samplers = [...]string{unitBlocks: "uTextures", unitKinds: "uKinds", unitQuads: "uQuads", unitCells: "uCells", unitClouds: "uClouds", unitInterface: "uInterface"}

const (
	unitBlocks = iota
	unitKinds
	unitQuads
	unitCells
	unitClouds
	unitInterface
)

// program is a linked shader program.
type program struct {
	id       uint32
	uniforms map[string]int32
}

func (p *program) build(name string, defines ...string) error {
	vertex, fragment, err := shaders.Source(name, defines...)
	if err != nil {
		return err
	}
	p.id, p.uniforms = gl.CreateProgram(), map[string]int32{}
	log := make([]byte, 4096)
	for stage, source := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		var compiled int32
		gl.GetShaderiv(shader, gl.COMPILE_STATUS, &compiled)
		if compiled == gl.FALSE {
			gl.GetShaderInfoLog(shader, int32(len(log)), nil, &log[0])
			return fmt.Errorf("the %s shader does not compile: %s", name, strings.TrimRight(string(log), "\x00\n"))
		}
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(p.id)
	var linked int32
	gl.GetProgramiv(p.id, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		gl.GetProgramInfoLog(p.id, int32(len(log)), nil, &log[0])
		return fmt.Errorf("the %s shader does not link: %s", name, strings.TrimRight(string(log), "\x00\n"))
	}
	gl.UseProgram(p.id)
	for unit, sampler := range samplers {
		gl.Uniform1i(p.uniform(sampler), int32(unit))
	}
	if block := gl.GetUniformBlockIndex(p.id, gl.Str("Air\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(p.id, block, 0)
	}
	return nil
}

func (p *program) uniform(name string) int32 {
	location, ok := p.uniforms[name]
	if !ok {
		location = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.uniforms[name] = location
	}
	return location
}

func (p *program) use(projection mgl32.Mat4) {
	gl.UseProgram(p.id)
	gl.UniformMatrix4fv(p.uniform("uProjection"), 1, false, &projection[0])
}

func generate(gen func(int32, *uint32)) (id uint32) {
	gen(1, &id)
	return id
}

func newTexture(unit, target uint32, minify, magnify int32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(target, generate(gl.GenTextures))
	if target != gl.TEXTURE_BUFFER {
		gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, minify)
		gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, magnify)
	}
}

func byteSize[T any](values []T) int { return len(values) * int(unsafe.Sizeof(*new(T))) }

// fill replaces a buffer's contents.
func fill[T any](target, buffer uint32, values []T, usage uint32) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, byteSize(values), unsafe.Pointer(unsafe.SliceData(values)), usage)
}

// stream is triangles that are sent anew each frame. V is made of float32 only.
type stream[V any] struct {
	array, buffer uint32
	vertices      []V
}

// init takes the number of floats in each attribute.
func (s *stream[V]) init(attributes ...int32) {
	s.array, s.buffer = generate(gl.GenVertexArrays), generate(gl.GenBuffers)
	gl.BindVertexArray(s.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, s.buffer)
	offset := uintptr(0)
	for i, floats := range attributes {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribPointerWithOffset(uint32(i), floats, gl.FLOAT, false, int32(unsafe.Sizeof(*new(V))), offset)
		offset += 4 * uintptr(floats)
	}
}

func (s *stream[V]) draw() {
	if len(s.vertices) > 0 {
		gl.BindVertexArray(s.array)
		fill(gl.ARRAY_BUFFER, s.buffer, s.vertices, gl.STREAM_DRAW)
		gl.DrawArrays(gl.TRIANGLES, 0, int32(len(s.vertices)))
	}
}
