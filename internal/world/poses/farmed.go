package poses

import (
	"slices"

	"terrace.example/terrace/terrain"
)

// Farmed returns what changes when an item that tills or sows is used on a block. For any other item, or a block that
// is not fit for it, it returns nil.
func Farmed(item, behaviour string, aimed terrain.BlockPos, blocks Blocks) []Part {
	if crop, ok := Sown(item, aimed, blocks); ok {
		return []Part{crop}
	}
	if soil, ok := Tilled(aimed, blocks); ok && behaviour == "tilling" {
		return []Part{soil, {soil.At.Offset(0, 1, 0), terrain.Air}}
	}
	return nil
}

// IsRipe reports whether a block is a crop that a use reaps, which leaves its [Seedling].
func IsRipe(b terrain.Block) bool { return slices.Contains(b.Info().Behaviours, "reaped") }
