package mods

import (
	"iter"
	"math/bits"

	"terrace.example/terrace/terrain"
)

// blockSet is a set of rows of the block table. Its zero value is empty.
type blockSet struct {
	words [terrain.MaxBlocks / 64]uint64
}

// Add puts a block in the set.
func (s *blockSet) Add(b terrain.Block) { s.words[b/64] |= 1 << (b % 64) }

// Has reports whether a block is in the set.
func (s *blockSet) Has(b terrain.Block) bool { return s.words[b/64]>>(b%64)&1 != 0 }

// All returns the blocks by their numbers, so the order of mods' blocks may differ from one process to another.
func (s *blockSet) All() iter.Seq[terrain.Block] {
	return func(yield func(terrain.Block) bool) {
		for i := range s.words {
			for word := s.words[i]; word != 0; word &= word - 1 {
				if !yield(terrain.Block(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
