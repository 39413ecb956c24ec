package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// One 24-bit depth buffer cannot span 0.1 m to the horizon, and OpenGL 4.1 cannot reverse it. So
// the view is cut in two at splitDepth, and each part gets half of the buffer: that resolves 8 mm
// at the cut, and 0.4 m at 16 km.
const (
	nearDepth  = 0.1
	splitDepth = 80
	farDepth   = 60_000
)

// slab is one of the two parts.
type slab int

const (
	nearSlab slab = iota
	farSlab
	slabs
)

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
}

func facing(yaw, pitch float64) mgl64.Vec3 {
	yaw, pitch = mgl64.DegToRad(yaw), mgl64.DegToRad(pitch)
	return mgl64.Vec3{math.Sin(yaw) * math.Cos(pitch), math.Sin(pitch), -math.Cos(yaw) * math.Cos(pitch)}
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func newCamera(eye mgl64.Vec3, yaw, pitch, fieldOfView float64, width, height int) *camera {
	c := &camera{
		eye: eye, forward: narrow(facing(yaw, pitch)),
		width: width, height: height, fieldOfView: mgl32.DegToRad(float32(fieldOfView)),
	}
	tilt := mgl32.HomogRotate3DX(mgl32.DegToRad(float32(-pitch)))
	c.rotation = tilt.Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(float32(yaw))))
	m := c.projection(nearSlab, 0)
	for i := range c.sides {
		c.sides[i] = m.Row(3).Add(m.Row(i / 2).Mul(float32(i%2*2 - 1))).Vec3()
	}
	return c
}

// projection returns a slab's matrix. The far one may start a little early, to leave no seam.
func (c *camera) projection(s slab, overlap float32) mgl32.Mat4 {
	near, far := float32(nearDepth), float32(splitDepth)
	if s == farSlab {
		near, far = splitDepth-overlap, farDepth
	}
	return mgl32.Perspective(c.fieldOfView, c.aspect(), near, far).Mul4(c.rotation)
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

// toScreen returns the pixel at which a point is drawn, if it is in front.
func (c *camera) toScreen(p mgl64.Vec3) (x, y float32, ok bool) {
	clip := c.projection(nearSlab, 0).Mul4x1(c.relative(p).Vec4(1))
	x = (1 + clip[0]/clip[3]) * float32(c.width) / 2
	y = (1 - clip[1]/clip[3]) * float32(c.height) / 2
	return x, y, clip[3] > nearDepth
}
