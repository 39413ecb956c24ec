package poses

import (
	"math/bits"

	"terrace.example/terrace/terrain"
)

// Amount returns how many of its item a block is made of, as three candles are of three.
func Amount(b terrain.Block) int {
	if !b.Has(terrain.Stackable) {
		return 1
	}
	pose := b.Info().Pose
	return max(int(pose.Count), bits.OnesCount8(uint8(pose.Links)), 1)
}

// Stacked returns what a block becomes when more of its kind is placed in it, if there is room. One that is then full
// becomes its stuff, as two slabs do. An empty pot takes a plant in the same way.
func Stacked(old, added terrain.Block) (terrain.Block, bool) {
	if filled, ok := plantings()[[2]terrain.Block{old, added}]; ok {
		return filled, true
	}
	if !old.Has(terrain.Stackable) || !Alike(old, added) {
		return old, false
	}
	pose, more := old.Info().Pose, added.Info().Pose
	if pose.Links != 0 || more.Links != 0 {
		fits := pose.Links != 0 && more.Links != 0 && pose.Links&more.Links == 0
		pose.Links |= more.Links
		return reposed(old, pose), fits
	}
	if pose.Count > 0 {
		pose.Count += more.Count
		if stacked, ok := old.Posed(pose); ok {
			return stacked, true
		}
		pose.Count--
	}
	if _, allButFull := old.Posed(pose); !allButFull {
		return old, false
	}
	return terrain.BlockNamed(old.Info().Stuff)
}
