// Package survey looks over a world without playing it: what a box holds, and a map from above.
package survey

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/bitplane"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/terrain"
)

// maxCells is about an hour's work for one core.
const maxCells = 1 << 26

// Stats is what a box holds.
type Stats struct {
	// Hash depends on every block and its place, and on nothing else.
	Hash   string           `json:"hash"`
	Cells  int64            `json:"cells"`
	Blocks map[string]int64 `json:"blocks"`
}

// Describe prints the stats for people.
func (s *Stats) Describe(w io.Writer) {
	_, _ = fmt.Fprintf(w, "%-14s %s\n%-14s %d\n", "hash", s.Hash, "cells", s.Cells)
	for _, name := range slices.Sorted(maps.Keys(s.Blocks)) {
		_, _ = fmt.Fprintf(w, "%-14s %d\n", name, s.Blocks[name])
	}
}

// Count generates or loads every cell of a box. The catalogue is the world's.
func Count(ctx context.Context, cache *cells.Cache, catalogue *game.Catalogue, box terrain.Box) (*Stats, error) {
	if box.CellCount() > maxCells {
		return nil, fmt.Errorf("the box touches more than the limit of %d cells of 32³; count it in parts", maxCells)
	}
	// A tally is added to by one visit at a time, and they are merged at the end.
	var mu sync.Mutex
	var idle []*tally
	var visited int64
	bar := measure.Progress("counting", box.CellCount())
	take := func() *tally {
		mu.Lock()
		defer mu.Unlock()
		if len(idle) == 0 {
			return new(tally)
		}
		sum := idle[len(idle)-1]
		idle = idle[:len(idle)-1]
		return sum
	}
	err := cache.Visit(ctx, "count blocks", box.Cells(), func(pos terrain.CellPos, cell *terrain.Cell) {
		sum := take()
		sum.add(pos, cell, box)
		mu.Lock()
		defer mu.Unlock()
		idle = append(idle, sum)
		visited++
		if visited%256 == 0 {
			_ = bar.Set64(visited)
		}
	})
	_ = bar.Finish()
	var total tally
	for _, sum := range idle {
		total.merge(sum)
	}
	return total.stats(catalogue), err
}

// tally adds up cells, in any order.
type tally struct {
	cells  int64
	hash   [2]uint64
	counts []int64 // by block
	// It is allocated by itself, which aligns it for vectors.
	splitter *bitplane.Splitter
}

func hashOf(m *terrain.Mask) uint64 {
	return xxh3.Hash(unsafe.Slice((*byte)(unsafe.Pointer(m)), unsafe.Sizeof(*m)))
}

var fullHash = func() uint64 {
	var m terrain.Mask
	terrain.Box{Max: terrain.BlockPos{X: 31, Y: 31, Z: 31}}.Mask(&m, terrain.CellPos{})
	return hashOf(&m)
}()

// add counts the part of a cell that is in a box. A coarse cell must be wholly inside it.
func (t *tally) add(pos terrain.CellPos, cell *terrain.Cell, box terrain.Box) {
	t.grow()
	t.cells++
	far := pos.Offset(1, 1, 1).Origin()
	whole := box.Contains(pos.Origin()) && box.Contains(terrain.BlockPos{X: far.X - 1, Y: far.Y - 1, Z: far.Z - 1})
	palette := cell.Palette()
	if whole && len(palette) == 1 {
		t.note(pos, palette[0], terrain.Columns*terrain.CellSize, fullHash)
		return
	}
	var inside *bitplane.Mask
	if !whole {
		inside = &bitplane.Mask{}
		box.Mask((*terrain.Mask)(inside), pos)
	}
	if t.splitter == nil {
		t.splitter = new(bitplane.Splitter)
	}
	t.splitter.Split(inside, bitplane.Planes(cell.Planes()), len(palette), func(index int, found *bitplane.Mask) {
		t.note(pos, palette[index], bitplane.Count(found), hashOf((*terrain.Mask)(found)))
	})
}

// grow makes room for every block. There may be more than before, as reading a cell can add unknown ones.
func (t *tally) grow() {
	if more := terrain.BlockCount() - len(t.counts); more > 0 {
		t.counts = append(t.counts, make([]int64, more)...)
	}
}

func (t *tally) note(pos terrain.CellPos, block terrain.Block, count int, places uint64) {
	seed := places + uint64(pos.X)*0x9e3779b97f4a7c15 + uint64(pos.Y)*0xc2b2ae3d27d4eb4f +
		uint64(pos.Z)*0x165667b19e3779f9 + uint64(pos.LOD)
	hash := xxh3.HashString128Seed(block.ID(), seed)
	t.hash[0] += hash.Hi
	t.hash[1] += hash.Lo
	t.counts[block] += int64(count)
}

func (t *tally) merge(o *tally) {
	t.grow()
	t.cells += o.cells
	t.hash[0] += o.hash[0]
	t.hash[1] += o.hash[1]
	for block, count := range o.counts {
		t.counts[block] += count
	}
}

// stats returns the sum.
func (t *tally) stats(catalogue *game.Catalogue) *Stats {
	stats := &Stats{Hash: fmt.Sprintf("%016x%016x", t.hash[0], t.hash[1]), Cells: t.cells, Blocks: map[string]int64{}}
	for block, count := range t.counts {
		if count > 0 {
			stats.Blocks[nameOf(terrain.Block(block), catalogue)] += count
		}
	}
	return stats
}

// nameOf keeps a built-in block apart from a mod's that has taken its name.
func nameOf(block terrain.Block, catalogue *game.Catalogue) string {
	if strings.HasPrefix(catalogue.ShortName(block.Item()), terrain.OwnPrefix) {
		return terrain.OwnPrefix + block.Info().Name
	}
	return block.Info().Name
}
