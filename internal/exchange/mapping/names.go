package mapping

import (
	"slices"
	"strings"
	"sync"

	"terrace.example/terrace/terrain"
)

// MinecraftNames returns the names of Minecraft's blocks that are read as a block in any of its states. They have no
// namespace, and must not be changed.
func MinecraftNames(b terrain.Block) []string { return minecraftNames()[usual(b)] }

var minecraftNames = sync.OnceValue(func() map[terrain.Block][]string {
	names := map[terrain.Block][]string{}
	for name, block := range minecraft().blocks {
		if block > terrain.Keep && !strings.Contains(name, "[") {
			names[usual(block)] = append(names[usual(block)], strings.TrimPrefix(name, minecraftSpace))
		}
	}
	for _, list := range names {
		slices.Sort(list)
	}
	return names
})
