package sim

import (
	"fmt"

	"terrace.example/terrace/internal/world/digest"
)

// Hash stands for a world's state.
type Hash uint64

func (h Hash) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// Hash is a digest of the edits, the entities and the players' inventories. Neither the tick nor which
// cells are loaded is part of it, so a world with nobody in it hashes the same after a restart, a
// backup or a copy.
func (w *World) Hash() Hash {
	h := digest.Mix(0, w.digest)
	// Drops and dormant creatures are summed, as their IDs and their order do not last through a restart.
	still := w.dormantDigest
	for _, e := range w.entities {
		if e.drop != nil {
			still += e.drop.digest()
			continue
		}
		h = digest.Mix(h, uint64(e.ID)<<32|uint64(e.Body.Check()))
		h = digest.Mix(h, uint64(e.Kind))
		if e.Player != nil {
			h = digest.Mix(h, e.Player.digest)
		}
	}
	return Hash(h + still)
}
