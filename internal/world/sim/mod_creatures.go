package sim

import "terrace.example/terrace/internal/world/mods"

// adoptSpecies makes the table of creatures.
func (w *World) adoptSpecies() {
	w.species = w.content.Species
	w.populations = populationsOf(w.species)
	w.kindCounts = make([]int, len(w.species))
}

func (tx *Tx) orderCreatures(orders []mods.CreatureOrder) {}
