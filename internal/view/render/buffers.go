package render

import "unsafe"

// newTexture makes a texture with two filters, and binds it to a unit.
func newTexture(gl GL, unit int, target, minify, magnify Enum) Object {
	texture := gl.CreateTexture()
	gl.ActiveTexture(unit)
	gl.BindTexture(target, texture)
	gl.TexParameter(target, glTextureMinFilter, minify)
	gl.TexParameter(target, glTextureMagFilter, magnify)
	return texture
}

// blend turns blending on. It leaves the target's alpha alone, as that is how much a pixel glows.
func blend(gl GL, source, destination Enum) {
	gl.Enable(glBlend)
	gl.BlendFuncSeparate(source, destination, glZero, glOne)
}

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

// bytesOf returns the memory of some values, with no copy. They must hold no pointers.
func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*sizeOf[T]())
}

// fill replaces a buffer's contents.
func fill[T any](gl GL, target Enum, buffer Object, values []T, usage Enum) {
	gl.BindBuffer(target, buffer)
	gl.BufferData(target, bytesOf(values), usage)
}

// stream draws triangles that are sent anew each frame. V is made of float32 only.
type stream[V any] struct {
	gl            GL
	array, buffer Object
}

// init takes the number of floats in each attribute.
func (s *stream[V]) init(gl GL, attributes ...int) {
	*s = stream[V]{gl: gl, array: gl.CreateVertexArray(), buffer: gl.CreateBuffer()}
	gl.BindVertexArray(s.array)
	gl.BindBuffer(glArrayBuffer, s.buffer)
	offset := 0
	for i, floats := range attributes {
		gl.FloatAttribute(i, floats, sizeOf[V](), offset)
		offset += floats * sizeOf[float32]()
	}
}

func (s *stream[V]) draw(vertices []V) {
	if len(vertices) > 0 {
		s.gl.BindVertexArray(s.array)
		fill(s.gl, glArrayBuffer, s.buffer, vertices, glStreamDraw)
		s.gl.DrawArrays(len(vertices))
	}
}
