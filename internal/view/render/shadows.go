package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/internal/view/mesh"
)

// shadowDepth is how far a shadow map reaches toward the light, and away from it, in metres.
const shadowDepth = 110

// shadowMap is what the light sees of the things near the camera.
type shadowMap struct {
	target
	// radius is how far it reaches to each side, in metres.
	radius float32
	// centre is its middle, in the world. It moves by whole texels, so that shadows do not crawl as the camera moves.
	centre mgl64.Vec3
	// axes is across it, up it, and toward the light. middle is its centre, relative to the camera.
	axes   [3]mgl32.Vec3
	middle mgl32.Vec3

	solid, leaves calls
}

// resize makes the map anew, with some texels on its edge. With none there is no map.
func (s *shadowMap) resize(gl GL, edge int, radius float32) (err error) {
	s.free(gl)
	s.radius = radius
	if edge == 0 {
		return nil
	}
	s.target, err = newTarget(gl, edge, edge, false, depth16)
	bind(gl, unitShadows, s.depth)
	gl.TexParameter(glTexture2D, glTextureMinFilter, glLinear)
	gl.TexParameter(glTexture2D, glTextureMagFilter, glLinear)
	gl.TexParameter(glTexture2D, glTextureCompareMode, glCompareRefToTexture)
	return err
}

func (s *shadowMap) texel() float32 { return 2 * s.radius / float32(s.width) }

// ahead is the share of its radius that a map's centre is before the camera.
const ahead = 0.45

// reach returns how far before the camera the map ends.
func (s *shadowMap) reach() float32 { return (1 + ahead) * s.radius }

// aim puts the map over what is before a camera, and tells the shaders how to read it.
func (s *shadowMap) aim(c *camera, toLight mgl32.Vec3, block *airBlock) {
	// The light never comes from along this, which is the axis that it turns about.
	pole := mgl32.Vec3{0, -0.55, 0.8}
	// The map is a mirror image, so that culling keeps the faces that look away.
	s.axes[0] = pole.Cross(toLight).Normalize()
	s.axes[1], s.axes[2] = s.axes[0].Cross(toLight), toLight
	wanted := c.eye.Add(widen(c.forward.Mul(ahead * s.radius)))
	if wanted.Sub(s.centre).Len() > float64(s.radius) { // no shadow that was in the map still is
		s.centre = wanted
	}
	for _, axis := range s.axes {
		texels := wanted.Sub(s.centre).Dot(widen(axis)) / float64(s.texel())
		s.centre = s.centre.Add(widen(axis).Mul(math.Round(texels) * float64(s.texel())))
	}
	s.middle = c.relative(s.centre)
	// A thing counts as a little further from the light, or light would creep under the foot of a wall.
	bias := 0.7 * s.texel() / (2 * shadowDepth)
	block.toShadow = mgl32.Translate3D(0.5, 0.5, 0.5+bias).Mul4(mgl32.Scale3D(0.5, 0.5, 0.5)).Mul4(s.projection())
	block.shadowTexel = s.texel()
}

func (s *shadowMap) projection() mgl32.Mat4 {
	row := func(axis mgl32.Vec3, reach float32) mgl32.Vec4 { return axis.Vec4(-axis.Dot(s.middle)).Mul(1 / reach) }
	return mgl32.Mat4FromRows(
		row(s.axes[0], s.radius), row(s.axes[1], s.radius), row(s.axes[2], -shadowDepth), mgl32.Vec4{3: 1})
}

// covers reports whether any of a box may be in the map.
func (s *shadowMap) covers(centre, half mgl32.Vec3) bool {
	for i, reach := range [3]float32{s.radius, s.radius, shadowDepth} {
		if least, most := extent(s.axes[i], centre.Sub(s.middle), half); most < -reach || least > reach {
			return false
		}
	}
	return true
}

// drawGround clears the map, and draws the terrain's faces that look away from the light. Those are enough, as
// blocks are closed. They leave out all the open ground, and a face in the sun cannot shade itself.
func (s *shadowMap) drawGround(gl GL, c *camera, g *ground, with *programs) {
	var ways [mesh.Sides]bool
	for axis, toward := range s.axes[2] {
		ways[2*axis], ways[2*axis+1] = toward > 0, toward < 0
	}
	s.solid, s.leaves = s.solid[:0], s.leaves[:0]
	for i := range g.placed {
		// Coarse blocks cast shadows by the relief alone, as they are lit by their slope.
		p := &g.placed[i]
		if p.pos.LOD == 0 && !p.gone && s.covers(p.centre, p.half) && c.seesShadowOf(p.centre, p.half, s.axes[2]) {
			p.addFacing(&s.solid, ways)
			s.leaves.add(p, partLeaves, 0)
		}
	}
	s.enter(gl)
	gl.DepthRange(0, 1)
	gl.Clear(glDepthBufferBit)
	gl.Enable(glCullFace)
	g.draw(&with[shaderLeafCaster], s.projection(), s.leaves)
	g.draw(&with[shaderCaster], s.projection(), s.solid)
	gl.Disable(glCullFace)
}
