package blocks

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// named returns a built-in block. A wrong name is a programmer's mistake.
func named(name string) terrain.Block {
	block, ok := terrain.BlockNamed(name)
	if !ok {
		panic("a behaviour names " + name + ", which is no block")
	}
	return block
}

// doing returns a quick test for the built-in blocks that have a behaviour.
func doing(behaviour string) func(terrain.Block) bool {
	does := make([]bool, terrain.BuiltInBlocks())
	for b := range does {
		does[b] = slices.Contains(terrain.Block(b).Info().Behaviours, behaviour)
	}
	return func(b terrain.Block) bool { return int(b) < len(does) && does[b] }
}
