package sim

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/octree"
	"terrace.example/terrace/terrain"
)

// cell is a level-0 cell that something holds.
type cell struct {
	pos    terrain.CellPos
	ground *move.Ground // nil for a placeholder
	wild   wildBlocks
	owners int
	// players is how many of its owners are players.
	players int
	// data is the blocks' own data that has been read, by key.
	data map[string]*blockData
	// unread is the places whose slots are still to be asked for in advance, and awaited counts those asked for.
	unread  []terrain.BlockPos
	awaited int
	// listed is set while it is in the world's randomCells.
	listed bool
	// borrowed is set while scheduled ticks hold it, and ticked if one has run in it since that was last renewed.
	borrowed, ticked bool
	item             octree.ID
}

// watched reports whether the cell has arrived, and is near a player.
func (c *cell) watched() bool { return c.ground != nil && c.players > 0 }

// cellBox is a cell's place in the octree, whose unit is the cell.
func cellBox(low, high terrain.CellPos) octree.Box {
	return octree.Box{
		Min: octree.Point{int64(low.X), int64(low.Y), int64(low.Z)},
		Max: octree.Point{int64(high.X) + 1, int64(high.Y) + 1, int64(high.Z) + 1},
	}
}

func (w *World) cell(pos terrain.CellPos) *cell {
	if c := w.last; c != nil && c.pos == pos && c.owners > 0 {
		return c
	}
	w.found = w.cells.AppendInBox(w.found[:0], cellBox(pos, pos))
	if len(w.found) == 0 {
		return nil
	}
	w.last = w.found[0]
	return w.last
}

func (w *World) hold(pos terrain.CellPos) { w.holdFor("", pos) }

// holdFor is hold, on behalf of the player with a name, if it is not empty.
func (w *World) holdFor(name string, pos terrain.CellPos) {
	c := w.cell(pos)
	if c == nil {
		c = &cell{pos: pos}
		c.item = w.cells.Insert(cellBox(pos, pos), c)
		w.placeholders++
		w.emit(Event{Kind: Wanted, Cell: pos, Text: name})
	}
	c.owners++
}

func (w *World) release(pos terrain.CellPos) {
	c := w.cell(pos)
	c.owners--
	if c.owners > 0 {
		return
	}
	w.cells.Remove(c.item)
	if c.ground == nil {
		w.placeholders--
		w.emit(Event{Kind: Unwanted, Cell: pos})
	}
	c.ground, c.wild = nil, wildBlocks{}
}

func (w *World) load(by *Entity, event terrain.Event) {
	if event.Kind == terrain.Load {
		w.holdFor(by.Name, event.Cell)
	}
	if by.Player != nil {
		if c := w.cell(event.Cell); event.Kind == terrain.Load {
			c.players++
			w.wakeRandomly(c)
		} else {
			c.players--
		}
	}
	if event.Kind == terrain.Unload {
		w.release(event.Cell)
	}
}

// watched reports whether a block's cell has arrived, and is near a player.
func (w *World) watched(at terrain.BlockPos) bool {
	c := w.cell(at.Cell(0))
	return c != nil && c.watched()
}

// Hold keeps a cell loaded until a matching [Release].
type Hold struct{ Cell terrain.CellPos }

func (c Hold) apply(w *World) { w.hold(c.Cell) }

// Release undoes a [Hold].
type Release struct{ Cell terrain.CellPos }

func (c Release) apply(w *World) { w.release(c.Cell) }

// Arrive replaces a placeholder.
type Arrive struct {
	Cell   terrain.CellPos
	Blocks terrain.Packed
	// Wild is the cell as its generator makes it, less whatever that builds. If it is empty, no block there is wild.
	Wild   terrain.Packed
	ground *move.Ground // the blocks unpacked, if that was done beforehand
}

// Unpacked returns the command with its slow part done, which may be on any goroutine.
func (c Arrive) Unpacked() (Arrive, error) {
	cell := new(terrain.Cell)
	err := c.Blocks.Unpack(cell)
	c.ground = move.NewGround(cell)
	return c, err
}

func (c Arrive) apply(w *World) {
	if cell := w.cell(c.Cell); cell != nil && cell.ground == nil {
		if c.ground == nil {
			c, _ = c.Unpacked() // a replay's damaged cell is air, and its hash then differs
		}
		cell.ground = c.ground
		cell.wild = wildBlocks{packed: c.Wild}
		w.placeholders--
		w.wakeCell(cell)
		w.schedule.Release(cell.pos)
	}
}

// wakeCell looks at what a cell's blocks need, when they have arrived or have changed all at once.
func (w *World) wakeCell(c *cell) {
	w.wakeRandomly(c)
	w.listSlots(c)
}

// footing is the world as one entity moves through it. It remembers what the octree said of the
// eight cells that a body can touch at once.
type footing struct {
	world  *World
	recent *[8]*cell
}

func parity(pos terrain.CellPos) int32 { return pos.X&1 | pos.Y&1<<1 | pos.Z&1<<2 }

func (f *footing) Ground(pos terrain.CellPos) *move.Ground {
	c := &f.recent[parity(pos)]
	if *c == nil || (*c).pos != pos || (*c).owners == 0 {
		*c = f.world.cell(pos)
		if *c == nil {
			return nil
		}
	}
	return (*c).ground
}

// block returns a block, if its cell has arrived.
func (w *World) block(p terrain.BlockPos) (terrain.Block, bool) {
	if c := w.cell(p.Cell(0)); c != nil && c.ground != nil {
		return c.ground.Cell().At(p.Local(0)), true
	}
	return terrain.Air, false
}
