package sim

import (
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/mods"
)

// adoptSpecies makes the table of creatures.
func (w *World) adoptSpecies() {
	w.species = w.content.Species
	w.populations = populationsOf(w.species)
	w.kindCounts = make([]int, len(w.species))
}

func (tx *Tx) orderCreatures(orders []mods.CreatureOrder) {}

// Creatures returns what clients are told of each kind of entity, in order, with the kinds of the world's mods.
func (w *World) Creatures() []game.Creature { return Content{Species: w.species}.Creatures() }
