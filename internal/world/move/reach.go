package move

import (
	"terrace.example/terrace/octree"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Eye returns where a player looks from.
func Eye(feet protocol.Vec) octree.Point {
	return octree.Point{int64(feet[0]), int64(feet[1] + EyeHeight), int64(feet[2])}
}

// Reaches reports whether a player can dig or place a block.
func Reaches(feet protocol.Vec, at terrain.BlockPos) bool {
	return BlockBox(at, 1).Distance(Eye(feet)) <= float64(Reach)
}
