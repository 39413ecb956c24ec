package client

import (
	"slices"
	"sync"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// maxRecent bounds the edits that are remembered until their cells catch up.
const maxRecent = 4096

// cells is the blocks that the client holds. Any goroutine may use it.
type cells struct {
	mu   sync.Mutex
	held map[terrain.CellPos]*held
	// recent is edits that have come by the control stream, and that a cell on its way may lack.
	recent []protocol.BlockChanged
}

// held is one cell. Most stay packed, as nobody looks inside them.
type held struct {
	packed terrain.Packed
	// revision is the one that the cell arrived with. Later edits leave it, as several may share theirs.
	revision protocol.Revision
	cell     *terrain.Cell
	lent     bool // the cell may be in use without the lock, so an edit makes a new one
	ground   *move.Ground
}

func (h *held) blocks() *terrain.Cell {
	if h.cell == nil {
		h.cell = new(terrain.Cell)
		_ = h.packed.Unpack(h.cell) // air is as good a guess as any
	}
	return h.cell
}

func (h *held) edit(at terrain.BlockPos, block terrain.Block) {
	x, y, z := at.Local(0)
	if h.blocks().At(x, y, z) == block {
		return
	}
	if h.lent {
		h.cell = h.cell.Clone()
		h.ground = nil
		h.lent = false
	}
	if h.ground != nil {
		h.ground.Set(at, block)
	} else {
		h.cell.Set(x, y, z, block)
	}
}

// put takes in a cell, unpacked already or not, and applies the edits that are newer than it.
func (w *cells) put(data *protocol.CellData, cell *terrain.Cell) {
	w.mu.Lock()
	defer w.mu.Unlock()
	h := &held{packed: data.Cell, revision: data.Revision, cell: cell}
	w.held[data.Pos] = h
	if data.Pos.LOD > 0 {
		return
	}
	w.recent = slices.DeleteFunc(w.recent, func(change protocol.BlockChanged) bool {
		mine := change.At.Cell(0) == data.Pos
		if mine && change.Revision > data.Revision {
			h.edit(change.At, change.Block)
		}
		return mine && change.Revision <= data.Revision
	})
}

// change applies an edit, unless its cell has overtaken it on the terrain stream.
func (w *cells) change(change *protocol.BlockChanged) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recent = append(w.recent[max(len(w.recent)-maxRecent, 0):], *change)
	if h := w.held[change.At.Cell(0)]; h != nil && change.Revision > h.revision {
		h.edit(change.At, change.Block)
	}
}

// forget drops the edits of a connection that has ended: the next may number its own differently.
func (w *cells) forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recent = nil
}

func (w *cells) remove(pos terrain.CellPos) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.held, pos)
}

// cell returns a cell's blocks, or nil.
func (w *cells) cell(pos terrain.CellPos) *terrain.Cell {
	w.mu.Lock()
	defer w.mu.Unlock()
	if h := w.held[pos]; h != nil {
		h.lent = true
		return h.blocks()
	}
	return nil
}

// footing is cells with its lock held.
type footing cells

func (f *footing) Ground(pos terrain.CellPos) *move.Ground {
	h := f.held[pos]
	if h == nil {
		return nil
	}
	if h.ground == nil {
		h.ground = move.NewGround(h.blocks())
	}
	return h.ground
}

func (w *cells) step(mover *move.Mover, body *protocol.Body, controls protocol.Controls) {
	w.mu.Lock()
	defer w.mu.Unlock()
	mover.Step((*footing)(w), body, move.PlayerSize, controls, 1)
}

// Peek returns the block at a place in the finest cell that the client holds there, if it holds any.
func (c *Client) Peek(at terrain.BlockPos) (block terrain.Block, lod terrain.LOD, ok bool) {
	c.cells.mu.Lock()
	defer c.cells.mu.Unlock()
	for lod := range terrain.MaxLOD + 1 {
		if h := c.cells.held[at.Cell(lod)]; h != nil {
			return h.blocks().At(at.Local(lod)), lod, true
		}
	}
	return terrain.Air, 0, false
}
