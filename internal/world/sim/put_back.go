package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/terrain"
)

// PutBack is [World.PutBack] for a caller that has no world.
func PutBack(catalogue *game.Catalogue, block terrain.Block, value []byte, entry *trail.Entry) ([]byte, trail.Items) {
	w := &World{catalogue: catalogue}
	byBlock := make([][]*Behaviour, block+1)
	if game.IsFurnace(block) {
		byBlock[block] = []*Behaviour{{Data: "chest", Slots: game.ProductSlot + 1, OwnSlots: 2}}
	}
	w.behaviours.byBlock = byBlock
	return w.PutBack(block, value, entry)
}
