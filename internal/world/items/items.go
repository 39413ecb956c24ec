// Package items is what the built-in items do: a file for each behaviour.
//
// A file defines its behaviour under a name, and an item takes it by naming it in its row, in game/item_table.go:
//
//	does("sowing", AimsAtBlock, food("carrot", 3, 0xf08a24))
package items

import (
	"maps"

	"terrace.example/terrace/internal/world/sim"
)

var byName = map[string]*sim.ItemBehaviour{}

func define(name string, behaviour sim.ItemBehaviour) {
	if byName[name] != nil {
		panic("two files define the behaviour " + name)
	}
	byName[name] = &behaviour
}

// Behaviours returns every behaviour, by name.
func Behaviours() map[string]*sim.ItemBehaviour { return maps.Clone(byName) }
