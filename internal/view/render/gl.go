package render

import "image"

// GL is the calls that drawing needs of a graphics driver. Each is OpenGL 4.1's call of the same name unless it says
// otherwise. All pixels are 8-bit RGBA, and all drawing is of triangles.
type GL interface {
	Enable(capability Enum)
	Disable(capability Enum)
	BlendFunc(source, destination Enum)
	DepthFunc(test Enum)
	DepthMask(write bool)
	DepthRange(near, far float64)
	Viewport(width, height int)
	ClearColor(red, green, blue, alpha float32)
	Clear(buffers Enum)

	// BuildProgram compiles and links two stages. Its error has the driver's log.
	BuildProgram(vertex, fragment string) (Object, error)
	UseProgram(program Object)
	// BindUniformBlock gives a uniform block a binding point, if the program has such a block.
	BindUniformBlock(program Object, name string, binding uint32)
	GetUniformLocation(program Object, name string) Location
	Uniform1i(at Location, x int32)
	Uniform1f(at Location, x float32)
	Uniform3f(at Location, x, y, z float32)
	UniformMatrix4(at Location, matrix [16]float32)

	CreateBuffer() Object
	DeleteBuffer(buffer Object)
	BindBuffer(target Enum, buffer Object)
	BindBufferBase(target Enum, binding uint32, buffer Object)
	// BufferData takes size bytes of data, or nil to leave the contents undefined.
	BufferData(target Enum, size int, data []byte, usage Enum)
	BufferSubData(target Enum, offset int, data []byte)
	// CopyBuffer copies the first bytes of the buffer that is bound to one target to the buffer of another.
	CopyBuffer(from, to Enum, size int)

	CreateVertexArray() Object
	BindVertexArray(array Object)
	// FloatAttribute enables a vertex attribute of some floats. The stride and the offset are in bytes.
	FloatAttribute(index, floats, stride, offset int)

	CreateTexture() Object
	// ActiveTexture takes a unit's number, counted from 0.
	ActiveTexture(unit int)
	BindTexture(target Enum, texture Object)
	TexParameter(target, name, value Enum)
	// TexImage2D sets a level of a square texture. With nil pixels its contents are undefined.
	TexImage2D(level, edge int, pixels []byte)
	// TexSubImage2D copies part of a picture to the same place in the texture.
	TexSubImage2D(picture *image.NRGBA, part image.Rectangle)
	// TexImage3D sets a level of an array of square textures.
	TexImage3D(level, edge, layers int, pixels []byte)
	TexBuffer(format Enum, buffer Object)

	DrawArrays(vertices int)
	// MultiDrawElementsBaseVertex draws several ranges, each from the first of the bound 16-bit indices.
	MultiDrawElementsBaseVertex(counts, bases []int32)
	Flush()
	// ReadPixels reads the whole frame, with its bottom row first.
	ReadPixels(width, height int, into []byte)

	// Renderer returns the driver's name for itself.
	Renderer() string
	MaxTextureBufferSize() int32
}

type (
	// Enum is one of OpenGL's constants.
	Enum uint32
	// Object names a program, a buffer, a vertex array or a texture. Zero names none.
	Object uint32
	// Location names a uniform of a program.
	Location int32
)

// The constants that are in use, with the values that OpenGL and WebGL give them.
const (
	glCullFace  Enum = 0x0B44
	glDepthTest Enum = 0x0B71
	glBlend     Enum = 0x0BE2

	glOne              Enum = 1
	glSrcAlpha         Enum = 0x0302
	glOneMinusSrcAlpha Enum = 0x0303
	glLequal           Enum = 0x0203

	glDepthBufferBit Enum = 0x0100
	glColorBufferBit Enum = 0x4000

	glArrayBuffer        Enum = 0x8892
	glElementArrayBuffer Enum = 0x8893
	glUniformBuffer      Enum = 0x8A11
	glCopyReadBuffer     Enum = 0x8F36
	glCopyWriteBuffer    Enum = 0x8F37

	glStreamDraw  Enum = 0x88E0
	glStaticDraw  Enum = 0x88E4
	glDynamicDraw Enum = 0x88E8

	glTexture2D      Enum = 0x0DE1
	glTexture2DArray Enum = 0x8C1A
	glTextureBuffer  Enum = 0x8C2A

	glTextureMagFilter    Enum = 0x2800
	glTextureMinFilter    Enum = 0x2801
	glNearest             Enum = 0x2600
	glLinear              Enum = 0x2601
	glLinearMipmapNearest Enum = 0x2701
	glNearestMipmapLinear Enum = 0x2702

	glRGBA32F  Enum = 0x8814
	glRGBA32UI Enum = 0x8D70
)
