package render

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/shaders"
)

// Each texture has a unit of its own, and stays bound to it.
const (
	unitBlocks = iota
	unitKinds
	unitQuads
	unitCells
	unitClouds
	unitInterface
)

// samplers is what the shaders call each unit.
var samplers = [...]string{
	unitBlocks:    "uTextures",
	unitKinds:     "uKinds",
	unitQuads:     "uQuads",
	unitCells:     "uCells",
	unitClouds:    "uClouds",
	unitInterface: "uInterface",
}

// airBinding is the binding point of the uniform block in air.glsl.
const airBinding = 0

// program is a linked shader program.
type program struct {
	gl       GL
	id       Object
	uniforms map[string]Location
}

func (p *program) build(gl GL, name string, defines ...string) error {
	vertex, fragment, err := shaders.Source(name, defines...)
	if err != nil {
		return err
	}
	id, err := gl.BuildProgram(vertex, fragment)
	if err != nil {
		return fmt.Errorf("the %s shader %w", name, err)
	}
	*p = program{gl: gl, id: id, uniforms: map[string]Location{}}
	gl.UseProgram(id)
	for unit, sampler := range samplers {
		gl.Uniform1i(p.uniform(sampler), int32(unit))
	}
	gl.BindUniformBlock(id, "Air", airBinding)
	return nil
}

func (p *program) uniform(name string) Location {
	location, ok := p.uniforms[name]
	if !ok {
		location = p.gl.GetUniformLocation(p.id, name)
		p.uniforms[name] = location
	}
	return location
}

func (p *program) use(projection mgl32.Mat4) {
	p.gl.UseProgram(p.id)
	p.gl.UniformMatrix4(p.uniform("uProjection"), projection)
}

// oneIf returns a flag as a shader takes it.
func oneIf(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
