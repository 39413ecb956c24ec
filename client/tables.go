package client

import (
	"terrace.example/terrace/internal/land/current"
	"terrace.example/terrace/internal/net/tables"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// gatherTables takes a piece of the tables that a server sends when its mods have been reloaded. After the last, it has
// them taken up ahead of the messages that follow. The control stream's reader calls it.
func (c *Client) gatherTables(l *link, piece *protocol.Tables, size int) error {
	if !tables.EndsUpdate(piece) {
		return l.pieces.Add(piece, size)
	}
	content, err := l.pieces.Content()
	if err != nil {
		return err
	}
	l.pieces = tables.Pieces{}
	blocks := content.Succeed(l.newest.Load())
	l.newest.Store(content)
	c.afterLag("apply updates", func() { c.takeTables(l, content, blocks) })
	return nil
}

func (c *Client) takeTables(from *link, content *tables.Content, blocks *current.Blocks) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if from.lost() != nil {
		return
	}
	c.advance(c.rt.Now())
	from.content = content
	c.play.catalogue = content.Catalogue
	c.cells.redefine(blocks)
	c.land.submit("update cells", c.rt.Now(), dueEdits, c.land.update)
}

// redefine brings up to date what a step or an edit may need. [land.update] does the rest.
func (w *cells) redefine(blocks *current.Blocks) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.current = blocks
	for i := range w.recent {
		w.recent[i].Block = blocks.Block(w.recent[i].Block)
	}
	for i := range w.guesses {
		g := &w.guesses[i]
		g.block, g.actual = blocks.Block(g.block), blocks.Block(g.actual)
	}
	for _, h := range w.held {
		if h.ground != nil {
			h.redefined = h.update(blocks) || h.redefined
		}
	}
	w.last = nil
}

// update brings a cell's blocks up to date, and reports whether any has changed.
func (h *held) update(blocks *current.Blocks) bool {
	palette := h.packed.Palette
	if h.cell != nil {
		palette = h.cell.Palette()
	}
	if !blocks.Outdates(palette) {
		return false
	}
	h.cell = h.blocks().Clone()
	h.cell.Replace(blocks.Block)
	h.ground = nil
	h.lent = false
	return true
}

// update brings one cell up to date, and reports whether it differs from what a watcher was given.
func (w *cells) update(pos terrain.CellPos) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	h := w.held[pos]
	if h == nil {
		return false
	}
	differs := h.update(w.current) || h.redefined
	h.redefined = false
	w.last = nil
	return differs
}

// update brings every cell up to date, and gives the watcher those that have changed.
func (l *land) update(turn *runtime.Turn) {
	for _, p := range l.plots {
		differs := p.arrived && l.client.cells.update(p.pos)
		if differs {
			l.watching.arrived(l, p)
			turn.Checkpoint()
		}
	}
}
