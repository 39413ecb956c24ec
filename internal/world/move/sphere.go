package move

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// SphereReach is how far from the eye the sphere tool works. The least detail still draws single blocks there.
const SphereReach = 64 * protocol.Metre

// ReachesWithSphere reports whether a player can put the middle of a sphere at a block.
func ReachesWithSphere(feet protocol.Vec, at terrain.BlockPos) bool {
	return BlockBox(at, 1).Distance(Eye(feet)) <= float64(SphereReach)
}

// InSphere reports whether the block at an offset from a sphere's middle is part of it.
func InSphere(x, y, z, radius int32) bool { return x*x+y*y+z*z <= radius*radius+radius/2 }
