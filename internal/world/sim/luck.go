package sim

import (
	"terrace.example/terrace/internal/world/digest"
	"terrace.example/terrace/terrain"
)

// luck is a random number that depends only on the entity and the tick.
func (w *World) luck(e *Entity) uint64 { return digest.Mix(0, uint64(e.ID)<<40^uint64(w.tick)) }

// luckAt is a random number that depends only on a place and the world's age.
func (w *World) luckAt(at terrain.BlockPos) uint64 {
	return digest.Mix(digest.Mix(digest.Mix(uint64(w.age), uint64(at.X)), uint64(at.Y)), uint64(at.Z))
}
