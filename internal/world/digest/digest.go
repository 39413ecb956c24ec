// Package digest sums a world's edits into one number.
//
//	total += digest.Of(record.Changes)
//
// Each block counts as its name's hash times its place's, and a change adds the new block and takes
// away the old. So the total depends only on how the world differs from the generated one, and not
// on the edits that led there. It is stored with worlds, and must never change.
package digest

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/terrain"
)

// Mix folds a value into a hash.
func Mix(hash, value uint64) uint64 {
	h := (hash ^ hash>>29 + value + 1) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>32
}

// A place's hash is its column's times its height's. below[y] is the sum of the heights' under y, so
// that a run of one block costs the same as a single one.
var below = func() (sums [terrain.CellSize + 1]uint64) {
	for y := range terrain.CellSize {
		sums[y+1] = sums[y] + (Mix(0, uint64(y)) | 1)
	}
	return sums
}()

func column(origin terrain.BlockPos, x, z int) uint64 {
	return Mix(Mix(Mix(0, uint64(int(origin.X)+x)), uint64(origin.Y)), uint64(int(origin.Z)+z)) | 1
}

func name(b terrain.Block) uint64 {
	if b == terrain.Keep {
		return 0
	}
	return xxh3.HashString(b.ID())
}

// Of returns what some changes add to the total. A bulk change takes tens of microseconds.
func Of(changes []terrain.Change) (sum uint64) {
	for i := range changes {
		c := &changes[i]
		origin := c.At.Cell(0).Origin()
		if c.Bulk != nil {
			sum += cell(origin, c.Bulk.After) - cell(origin, c.Bulk.Before)
			continue
		}
		x, y, z := c.At.Local(0)
		sum += (name(c.After) - name(c.Before)) * column(origin, x, z) * (below[y+1] - below[y])
	}
	return sum
}

func cell(origin terrain.BlockPos, packed terrain.Packed) (sum uint64) {
	var c terrain.Cell
	_ = packed.Unpack(&c) // damage then shows as a different total
	names := make([]uint64, len(c.Palette()))
	for i, b := range c.Palette() {
		names[i] = name(b)
	}
	planes := c.Planes()
	for i := range terrain.Columns {
		starts, runs := uint32(1), uint64(0)
		for p := range planes {
			starts |= planes[p][i] ^ planes[p][i]<<1
		}
		for starts != 0 {
			y, index := bits.TrailingZeros32(starts), uint32(0)
			for p := range planes {
				index |= planes[p][i] >> y & 1 << p
			}
			starts &= starts - 1
			runs += names[index] * (below[bits.TrailingZeros32(starts)] - below[y])
		}
		sum += runs * column(origin, i%terrain.CellSize, i/terrain.CellSize)
	}
	return sum
}
