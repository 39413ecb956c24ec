// Package blocks is what the built-in blocks do: a file for each behaviour.
//
// A file defines its behaviour under a name, and a block takes it by naming it in its row, in
// terrain/block_table.go:
//
//	cube("sand", MaterialSand, 0xdfcb94).does("falling")
package blocks

import (
	"maps"

	"terrace.example/terrace/internal/world/sim"
)

var byName = map[string]*sim.Behaviour{}

func define(name string, behaviour sim.Behaviour) {
	if byName[name] != nil {
		panic("two files define the behaviour " + name)
	}
	byName[name] = &behaviour
}

// Behaviours returns every behaviour, by name.
func Behaviours() map[string]*sim.Behaviour { return maps.Clone(byName) }
