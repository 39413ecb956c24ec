package sim

import "terrace.example/terrace/internal/world/mods"

// adoptBehaviours makes the tables of what blocks and items do.
func (w *World) adoptBehaviours() {
	w.items = checkedItems(w.content.Items)
	w.behaviours = newBehaviourTable(w.content.Behaviours)
}

func (tx *Tx) keepBlocks(orders []mods.BlockOrder) {}

// upkeep is what the world keeps for mods' blocks and items.
type upkeep struct{}
