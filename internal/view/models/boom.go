package models

import (
	"github.com/go-gl/mathgl/mgl64"

	"terrace.example/terrace/terrain"
)

const (
	// boomMetres is how far from the head a third-person camera is, where there is room. It is longestBoom
	// behind a glider, to take in the wing.
	boomMetres, longestBoom = 4, 6.5
	// clearance keeps the corners of the near plane out of walls.
	clearance = 0.28
)

// Boom holds a camera away from a player's head. It shortens at once, and grows back gently.
type Boom struct{ metres float64 }

// Update returns how far along a unit vector from the eye the camera is, up to some metres.
func (b *Boom) Update(eye, way mgl64.Vec3, most float64, seconds float32, w World) float64 {
	room := most
	span := terrain.BoxOf(BlockAt(eye), BlockAt(eye.Add(way.Mul(most))))
	var at terrain.BlockPos
	for at.X = span.Min.X - 1; at.X <= span.Max.X+1; at.X++ {
		for at.Y = span.Min.Y - 1; at.Y <= span.Max.Y+1; at.Y++ {
			for at.Z = span.Min.Z - 1; at.Z <= span.Max.Z+1; at.Z++ {
				for _, e := range w.Block(at).Info().Collision {
					room = min(room, meet(at, e, eye, way))
				}
			}
		}
	}
	b.metres = min(b.metres+(room-b.metres)*float64(approach(9, seconds)), room)
	return b.metres
}

// BoomWanted returns how far from the actor a camera would like to be, and how far above the line of its look. A
// glider is seen from above, so that it does not hide where it is going.
func (a *Actor) BoomWanted() (metres, degreesAbove float64) {
	return float64(mix(boomMetres, longestBoom, a.open)), float64(19 * a.open)
}

// bounds returns the range of a block's box along an axis, in metres from a point.
func bounds(at terrain.BlockPos, e terrain.Extent, from mgl64.Vec3, axis int) (low, high float64) {
	offset := Corner(at)[axis] - from[axis]
	return offset + float64(e.Min[axis])/16, offset + float64(e.Max[axis])/16
}

// gap returns how far a point is from a block's box, along the axis on which that is most.
func gap(at terrain.BlockPos, e terrain.Extent, p mgl64.Vec3) float64 {
	most := -1.0
	for axis := range p {
		low, high := bounds(at, e, p, axis)
		most = max(most, low, -high)
	}
	return most
}

// meet returns how far a ray goes before it is too near a box. It may stay as near as it starts, or
// a low ceiling would stop it at once.
func meet(at terrain.BlockPos, e terrain.Extent, eye, way mgl64.Vec3) float64 {
	margin := mgl64.Clamp(gap(at, e, eye)-0.01, 0, clearance)
	enter, leave := 0.0, longestBoom
	for axis, d := range way {
		low, high := bounds(at, e, eye, axis)
		low, high = low-margin, high+margin
		if d != 0 {
			enter, leave = max(enter, min(low/d, high/d)), min(leave, max(low/d, high/d))
		} else if low > 0 || high < 0 {
			return longestBoom
		}
	}
	if enter >= leave {
		return longestBoom
	}
	return enter
}
