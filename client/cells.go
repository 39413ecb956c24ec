package client

import (
	"slices"
	"sync"

	"terrace.example/terrace/internal/land/current"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// maxRecent bounds the edits that are remembered until their cells catch up.
	maxRecent = 4096
	// maxForgotten is twice the level-0 cells of the largest view.
	maxForgotten = 2 * terrain.MaxDetail * terrain.MaxDetail * terrain.MaxDetail
)

// cells is the blocks that the client holds. Any goroutine may use it.
type cells struct {
	mu   sync.Mutex
	held map[terrain.CellPos]*held
	// recent is edits that have come by the control stream, and that a cell on its way may lack.
	recent []protocol.BlockChanged
	// forgotten has, for up to maxForgotten cells, the revision of the latest edit that recent had no room for.
	forgotten map[terrain.CellPos]protocol.Revision
	guesses   []guess // oldest first
	// current brings up to date the blocks that come in. It is nil until the server has sent new tables.
	current *current.Blocks
	// For the step under way, missing is as good as not held.
	missing missing
	// last is the cell that a step last needed. Any change to any cell sets it to nil.
	last *held
}

// held is one cell. Most stay packed, as nobody looks inside them.
type held struct {
	pos    terrain.CellPos
	packed terrain.Packed
	tints  []byte
	// revision is the one that the cell arrived with. Later edits leave it, as several may share theirs.
	revision protocol.Revision
	cell     *terrain.Cell
	lent     bool // the cell may be in use without the lock, so an edit makes a new one
	ground   *move.Ground
	// redefined is set from when new tables have changed it until the watcher has been told.
	redefined bool
}

func (h *held) blocks() *terrain.Cell {
	if h.cell == nil {
		h.cell = new(terrain.Cell)
		_ = h.packed.Unpack(h.cell) // air is as good a guess as any
	}
	return h.cell
}

// edit sets a block, and reports whether that changed it.
func (h *held) edit(at terrain.BlockPos, block terrain.Block) bool {
	x, y, z := at.Local(0)
	if h.blocks().At(x, y, z) == block {
		return false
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
	return true
}

// put takes in a cell, unpacked already or not, and applies the edits that are newer than it. It reports
// false if some of those have been forgotten.
func (w *cells) put(data *protocol.CellData, cell *terrain.Cell) (complete bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	h := &held{pos: data.Pos, packed: data.Cell, tints: data.Tints, revision: data.Revision, cell: cell}
	h.update(w.current)
	w.held[data.Pos] = h
	w.last = nil
	if data.Pos.LOD > 0 {
		return true
	}
	w.recent = slices.DeleteFunc(w.recent, func(change protocol.BlockChanged) bool {
		mine := change.At.Cell(0) == data.Pos
		if mine && change.Revision > data.Revision {
			h.edit(change.At, change.Block)
		}
		return mine && change.Revision <= data.Revision
	})
	w.guessAgain(h)
	complete = data.Revision >= w.forgotten[data.Pos]
	if !complete { // the server sees to a new follower's missing edits, so once is enough to ask again
		delete(w.forgotten, data.Pos)
	}
	return complete
}

// change applies an edit, unless its cell has overtaken it on the terrain stream. It reports whether the
// place looks different.
func (w *cells) change(change *protocol.BlockChanged) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	change.Block = w.current.Block(change.Block)
	w.remember(change)
	h := w.held[change.At.Cell(0)]
	if h == nil || change.Revision <= h.revision {
		return false
	}
	w.fulfil(change)
	return w.show(h, change.At, change.Block)
}

func (w *cells) remember(change *protocol.BlockChanged) {
	if len(w.recent) == maxRecent {
		if w.forgotten == nil || len(w.forgotten) == maxForgotten {
			w.forgotten = map[terrain.CellPos]protocol.Revision{}
		}
		w.forgotten[w.recent[0].At.Cell(0)] = w.recent[0].Revision
		w.recent = w.recent[1:]
	}
	w.recent = append(w.recent, *change)
}

// forget drops the edits of a connection that has ended: the next may number its own differently.
func (w *cells) forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.recent, w.forgotten, w.guesses, w.last = nil, nil, nil, nil
	w.current = nil
}

func (w *cells) remove(pos terrain.CellPos) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.held, pos)
	delete(w.forgotten, pos)
	w.last = nil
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

// missing is the cells that the server has said that it lacks.
type missing struct {
	centre terrain.CellPos
	cells  protocol.Neighbours
}

func missingIn(state *protocol.State) missing {
	return missing{state.Body.Pos.Block().Cell(0), state.Missing}
}

// footing is cells with its lock held.
type footing cells

func (f *footing) Ground(pos terrain.CellPos) *move.Ground {
	if f.missing.cells != 0 && f.missing.cells&protocol.Neighbour(f.missing.centre, pos) != 0 {
		return nil
	}
	h := f.last
	if h == nil || h.pos != pos {
		h = f.held[pos]
		f.last = h
	}
	if h == nil {
		return nil
	}
	if h.ground == nil {
		h.ground = move.NewGround(h.blocks())
	}
	return h.ground
}

func (w *cells) step(mover *move.Mover, body *protocol.Body, controls protocol.Controls, absent missing) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.last == nil || w.missing != absent {
		w.missing = absent
		mover.Step((*footing)(w), body, move.PlayerSize, controls, 1)
	} else {
		mover.StepOn((*footing)(w), body, move.PlayerSize, controls, 1)
	}
}

// overDrop reports whether there is room under a body to open a glider.
func (w *cells) overDrop(feet protocol.Vec) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return move.OverDrop((*footing)(w), feet)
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
