package render

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/lettering"
	"terrace.example/terrace/shaders"
)

// Each texture has a unit of its own, and stays bound to it. No program reads unitStaging.
const (
	unitBlocks = iota
	unitKinds
	unitLand
	unitDyes
	unitShadows
	unitNoise
	unitClouds
	unitInterface
	unitScene
	unitSceneDepth
	unitBehind
	unitBehindDepth
	unitEarlier
	unitGlow
	unitSheets
	unitStaging
)

// samplers is what the shaders call each unit.
var samplers = [...]string{
	unitBlocks:      "uTextures",
	unitKinds:       "uKinds",
	unitLand:        "uLand",
	unitDyes:        "uDyes",
	unitShadows:     "uShadows",
	unitNoise:       "uNoise",
	unitClouds:      "uClouds",
	unitInterface:   "uInterface",
	unitScene:       "uScene",
	unitSceneDepth:  "uSceneDepth",
	unitBehind:      "uBehind",
	unitBehindDepth: "uBehindDepth",
	unitEarlier:     "uEarlier",
	unitGlow:        "uGlow",
	unitSheets:      "uSheets",
}

// airBinding is the binding point of the uniform block in air.glsl.
const airBinding = 0

// shader names a program.
type shader int

// Those of the terrain come first, up to shaderGlass.
const (
	shaderNear shader = iota
	shaderNearLit
	shaderBed
	shaderCutOut
	shaderFar
	shaderWoods
	shaderFarRim
	shaderFarFading
	shaderCrowns
	shaderFarWater
	shaderNearWater
	shaderGlass
	shaderFarFalls
	shaderNearFalls
	shaderCaster
	shaderLeafCaster
	shaderFigure
	shaderClearFigure
	shaderLettering
	shaderFigureCaster
	shaderDome
	shaderLights
	shaderClouds
	shaderBlend
	shaderGlow
	shaderPresent
	shaderPresentStretched
	shaderPresentGlowing
	shaderCount
)

// recipe is how a program is made.
type recipe struct {
	file    string
	defines []string
	// only is the qualities that use it, unless all do.
	only []display.Quality
}

var lean, fine = []display.Quality{display.Low}, []display.Quality{display.Medium, display.High}

var skyGrid = []string{fmt.Sprint("SKY_COLUMNS ", skyColumns), fmt.Sprint("SKY_ROWS ", skyRows)}

var sheetLevels = fmt.Sprint("SHEET_LEVELS ", lettering.Levels)

var recipes = [shaderCount]recipe{
	shaderNear:             {file: "terrain", defines: []string{"TEXTURED"}},
	shaderNearLit:          {file: "terrain", defines: []string{"TEXTURED", "HELD_LIGHT", "FADING", "RIM"}},
	shaderBed:              {file: "terrain", defines: []string{"TEXTURED", "RIPPLES"}, only: fine},
	shaderCutOut:           {file: "terrain", defines: []string{"CUTOUT", "HELD_LIGHT"}},
	shaderFar:              {file: "terrain", defines: []string{"FAR"}},
	shaderWoods:            {file: "terrain", defines: []string{"FAR", "WOODS"}, only: lean},
	shaderFarRim:           {file: "terrain", defines: []string{"FAR", "RIM"}, only: lean},
	shaderFarFading:        {file: "terrain", defines: []string{"FAR", "FADING", "RIM"}},
	shaderCrowns:           {file: "terrain", defines: []string{"CROWNS"}, only: fine},
	shaderFarWater:         {file: "water"},
	shaderNearWater:        {file: "water", defines: []string{"BLENDED", "HELD_LIGHT"}},
	shaderGlass:            {file: "terrain", defines: []string{"CLEAR", "HELD_LIGHT"}},
	shaderFarFalls:         {file: "falls"},
	shaderNearFalls:        {file: "falls", defines: []string{"BLENDED", "HELD_LIGHT"}},
	shaderCaster:           {file: "caster", only: fine},
	shaderLeafCaster:       {file: "caster", defines: []string{"CUTOUT"}, only: fine},
	shaderFigure:           {file: "figure"},
	shaderClearFigure:      {file: "figure", defines: []string{"BLENDED"}},
	shaderLettering:        {file: "figure", defines: []string{"BLENDED", sheetLevels}},
	shaderFigureCaster:     {file: "figure", defines: []string{"CASTER"}, only: fine},
	shaderDome:             {file: "sky", defines: skyGrid},
	shaderLights:           {file: "lights"},
	shaderClouds:           {file: "clouds", defines: skyGrid},
	shaderBlend:            {file: "blend", only: fine},
	shaderGlow:             {file: "glow", only: fine},
	shaderPresent:          {file: "present", only: fine},
	shaderPresentStretched: {file: "present", defines: []string{"STRETCHED"}},
	shaderPresentGlowing:   {file: "present", defines: []string{"STRETCHED", "GLOWING"}, only: fine},
}

// programs is those of one quality.
type programs [shaderCount]program

// buildPrograms builds all that a quality uses, so that no later frame need wait for one. Common is what
// is defined in each.
func buildPrograms(gl GL, quality display.Quality, common []string) (*programs, error) {
	all := new(programs)
	return all, all.build(gl, shaderCount, quality, common)
}

// tinted returns the same programs, but with those of the terrain built to show tints. A world that has none pays
// nothing for them.
func (all programs) tinted(gl GL, quality display.Quality, common []string) (*programs, error) {
	return &all, all.build(gl, shaderGlass, quality, append(slices.Clip(common), "TINTED"))
}

// build makes the programs before some end, with more names defined in each.
func (all *programs) build(gl GL, end shader, quality display.Quality, more []string) error {
	var begun []*program
	for i, r := range recipes[:end] {
		if r.only != nil && !slices.Contains(r.only, quality) {
			continue
		}
		defines := slices.Concat([]string{fmt.Sprint("QUALITY ", int(quality))}, r.defines, more)
		if err := all[i].begin(gl, r.file, defines...); err != nil {
			return err
		}
		begun = append(begun, &all[i])
	}
	for _, p := range begun {
		if err := p.finish(); err != nil {
			return err
		}
	}
	return nil
}

// program is a linked shader program.
type program struct {
	gl GL
	id Object
	// title is what an error calls it.
	title    string
	uniforms map[string]Location
}

func (p *program) build(gl GL, name string, defines ...string) error {
	if err := p.begin(gl, name, defines...); err != nil {
		return err
	}
	return p.finish()
}

// begin gives the driver the program's source.
func (p *program) begin(gl GL, name string, defines ...string) error {
	vertex, fragment, err := shaders.Source(name, defines...)
	if err != nil {
		return err
	}
	*p = program{
		gl: gl, id: gl.BuildProgram(vertex, fragment),
		title: fmt.Sprintf("the %s shader %v", name, defines), uniforms: map[string]Location{},
	}
	return nil
}

// finish waits for the driver, and sets the uniforms that never change.
func (p *program) finish() error {
	if err := p.gl.AwaitProgram(p.id); err != nil {
		return fmt.Errorf("%s %w", p.title, err)
	}
	p.gl.UseProgram(p.id)
	for unit, sampler := range samplers {
		p.gl.Uniform1i(p.uniform(sampler), int32(unit))
	}
	p.gl.BindUniformBlock(p.id, "Air", airBinding)
	p.set("uSlabs", slabNearness)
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

// set gives a value to a uniform of the program, which must be in use.
func (p *program) set(name string, v mgl32.Vec4) {
	p.gl.Uniform4f(p.uniform(name), v[0], v[1], v[2], v[3])
}

// oneIf returns a flag as a shader takes it.
func oneIf(set bool) float32 {
	if set {
		return 1
	}
	return 0
}
