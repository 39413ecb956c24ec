package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// One 24-bit depth buffer cannot span 0.1 m to the horizon, and OpenGL 4.1 cannot reverse it. So the view is cut in two
// at splitDepth, and the far slab gets most of the buffer: that resolves 8 mm at 1 km, and 34 m at 64 km. The cut is
// near, as a cell that it passes through is drawn twice.
const (
	nearDepth  = 0.1
	splitDepth = 8
	farDepth   = 250_000
	// overlap is how early the far slab may start, to leave no seam.
	overlap = 0.04
	// handDepth is the share of the buffer that is kept for the hand. depth.glsl has it too.
	handDepth = 1.0 / 256
)

// slab is one of the two parts.
type slab int

const (
	nearSlab slab = iota
	farSlab
	slabs
)

// shares is each slab's range of the depth buffer. depth.glsl tells them apart in the gap between them.
var shares = [slabs][2]float64{{handDepth, 0.05}, {1.0 / 16, 1}}

// bounds returns the distances at which a slab starts and ends. What is opaque may start early, but what is blended
// must not be drawn twice.
func (s slab) bounds(early bool) (near, far float32) {
	switch {
	case s == nearSlab:
		return nearDepth, splitDepth
	case early:
		return splitDepth - overlap, farDepth
	}
	return splitDepth, farDepth
}

// nearness returns one over the distance ahead in a slab, as its value at depth 0 and its change with depth.
func (s slab) nearness() (atZero, change float64) {
	near, far := s.bounds(false)
	change = (1/float64(far) - 1/float64(near)) / (shares[s][1] - shares[s][0])
	return 1/float64(near) - change*shares[s][0], change
}

// depth returns what the depth buffer holds for a distance ahead.
func (s slab) depth(distance float32) float64 {
	atZero, change := s.nearness()
	return min((1/float64(distance)-atZero)/change, 1)
}

// slabNearness is uSlabs, in depth.glsl.
var slabNearness = func() (both mgl32.Vec4) {
	for s := range slabs {
		atZero, change := s.nearness()
		both[2*s], both[2*s+1] = float32(atZero), float32(change)
	}
	return both
}()

// camera is the view for one frame. Everything is drawn relative to its eye, so that nothing
// jitters far from the origin.
type camera struct {
	eye           mgl64.Vec3
	forward       mgl32.Vec3
	width, height int
	fieldOfView   float32 // the vertical one, in radians
	rotation      mgl32.Mat4
	// sides is the inward normals of the four planes that bound the view.
	sides [4]mgl32.Vec3
	// aside is how far the picture is shifted, in pixels.
	aside mgl32.Vec2
}

func facing(yaw, pitch float64) mgl64.Vec3 {
	yaw, pitch = mgl64.DegToRad(yaw), mgl64.DegToRad(pitch)
	return mgl64.Vec3{math.Sin(yaw) * math.Cos(pitch), math.Sin(pitch), -math.Cos(yaw) * math.Cos(pitch)}
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func newCamera(eye mgl64.Vec3, yaw, pitch, fieldOfView float64, width, height int) *camera {
	c := &camera{
		eye: eye, forward: narrow(facing(yaw, pitch)),
		width: width, height: height, fieldOfView: mgl32.DegToRad(float32(fieldOfView)),
	}
	tilt := mgl32.HomogRotate3DX(mgl32.DegToRad(float32(-pitch)))
	c.rotation = tilt.Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(float32(yaw))))
	c.findSides()
	return c
}

// roll leans the camera to its left, by some radians.
func (c *camera) roll(by float32) {
	c.rotation = mgl32.HomogRotate3DZ(-by).Mul4(c.rotation)
	c.findSides()
}

func (c *camera) findSides() {
	m := c.projection(nearDepth, farDepth)
	for i := range c.sides {
		c.sides[i] = m.Row(3).Add(m.Row(i / 2).Mul(float32(i%2*2 - 1))).Vec3()
	}
}

// steady returns the matrix for a range of distances ahead, and projection the same with the picture's shift.
func (c *camera) steady(near, far float32) mgl32.Mat4 {
	return mgl32.Perspective(c.fieldOfView, c.aspect(), near, far).Mul4(c.rotation)
}

func (c *camera) projection(near, far float32) mgl32.Mat4 {
	shift := mgl32.Translate3D(2*c.aside[0]/float32(c.width), 2*c.aside[1]/float32(c.height), 0)
	return shift.Mul4(c.steady(near, far))
}

// toEarlier returns the matrix that takes a place in the picture, 1, and one over its distance ahead, to where an
// earlier camera saw that point.
func (c *camera) toEarlier(earlier *camera) mgl32.Mat4 {
	up := c.pixel() * float32(c.height) / 2
	ray := c.rotation.Transpose().Mul4(mgl32.Scale3D(up*c.aspect(), up, -1))
	ray.SetCol(3, earlier.relative(c.eye).Vec4(1))
	return earlier.steady(nearDepth, farDepth).Mul4(ray)
}

func (c *camera) aspect() float32 { return float32(c.width) / float32(c.height) }

// pixel returns the angle that a pixel spans at the middle of the view.
func (c *camera) pixel() float32 {
	return 2 * float32(math.Tan(float64(c.fieldOfView/2))) / float32(c.height)
}

func (c *camera) relative(p mgl64.Vec3) mgl32.Vec3 { return narrow(p.Sub(c.eye)) }

// extent returns the range of a box along a direction.
func extent(direction, centre, half mgl32.Vec3) (least, most float32) {
	middle := direction.Dot(centre)
	reach := half[0]*mgl32.Abs(direction[0]) + half[1]*mgl32.Abs(direction[1]) + half[2]*mgl32.Abs(direction[2])
	return middle - reach, middle + reach
}

// sees reports whether any of a box may be in view.
func (c *camera) sees(centre, half mgl32.Vec3) bool {
	for _, normal := range c.sides {
		if _, most := extent(normal, centre, half); most < 0 {
			return false
		}
	}
	return true
}

// seesShadowOf reports whether any of a box, or of its shadow in a shadow map, may be in view.
func (c *camera) seesShadowOf(centre, half, toLight mgl32.Vec3) bool {
	for _, normal := range c.sides {
		if _, most := extent(normal, centre, half); most+max(-normal.Dot(toLight), 0)*2*shadowDepth < 0 {
			return false
		}
	}
	return true
}

// toScreen returns the pixel of a window at which a point is drawn, if it is in front.
func (c *camera) toScreen(p mgl64.Vec3, width, height int) (x, y float32, ok bool) {
	clip := c.steady(nearDepth, farDepth).Mul4x1(c.relative(p).Vec4(1))
	x = (1 + clip[0]/clip[3]) * float32(width) / 2
	y = (1 - clip[1]/clip[3]) * float32(height) / 2
	return x, y, clip[3] > nearDepth
}
