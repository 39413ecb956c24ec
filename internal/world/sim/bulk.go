package sim

import (
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/terrain"
)

// Reserve keeps players from editing a box while a bulk edit of it is prepared and saved, so that
// nothing can conflict with it. A nil box ends that.
type Reserve struct {
	Box *terrain.Box
	// Author, if set, is a player's name. It is refused while the world is paused, and in others' areas.
	Author string
}

func (c Reserve) apply(w *World) {
	if c.Box != nil {
		if reason := w.forbidsAuthor(c.Author, *c.Box); reason != "" {
			w.emit(Event{Kind: Refused, Reason: reason})
			return
		}
	}
	w.reserved = c.Box
}

// Bulk records a prepared edit of the reserved box. It shows, all at once, when it is saved.
type Bulk struct {
	Author  string
	Changes []terrain.Change
	// Digest is digest.Of the changes, which is too slow to work out here.
	Digest uint64
	// Stirs, if set, is a box. The blocks on and around its faces are then told that a neighbour has changed.
	Stirs *terrain.Box
}

func (c Bulk) apply(w *World) {
	w.enter(&Record{Author: c.Author, Changes: c.Changes, stirs: c.Stirs}, c.Digest)
}

func (w *World) swapIn(change *terrain.Change) {
	switch c := w.cell(change.At.Cell(0)); {
	case c == nil:
	case c.ground == nil: // what is on its way is from before
		w.emit(Event{Kind: Unwanted, Cell: c.pos})
		w.emit(Event{Kind: Wanted, Cell: c.pos})
	default:
		if err := change.Apply(c.ground.Cell()); err != nil {
			panic(err) // this process packed it
		}
		c.ground = move.NewGround(c.ground.Cell())
	}
}
