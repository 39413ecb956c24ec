package sim

import (
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A sphere or an undo may lie beyond the cells that its player holds. It borrows those that it lacks, and waits for
// them at the head of the player's deeds.

// farDeed is one that waits for its cells, until a tick.
type farDeed struct {
	act   Act
	cells []terrain.CellPos
	until protocol.Tick
}

// fetchCells returns nothing if some cells are all loaded. Otherwise it has the deed tried again once they are, and
// returns beingHeard, or else why it cannot.
func (w *World) fetchCells(e *Entity, c Act, cells []terrain.CellPos) string {
	cells = slices.DeleteFunc(cells, func(pos terrain.CellPos) bool { return !pos.InWorld() })
	if !slices.ContainsFunc(cells, w.lacksCell) {
		return ""
	}
	if len(w.borrowed)+len(cells) > maxBorrowed {
		return notLoaded
	}
	for _, pos := range cells {
		if held := w.cell(pos); held != nil && held.borrowed {
			held.ticked = true // which renews the loan
			continue
		}
		w.holdFor(e.Name, pos)
		w.cell(pos).borrowed = true
		w.borrowed = append(w.borrowed, loan{w.cell(pos), w.tick + loanTicks})
	}
	e.Player.doFirst(c.ID, farDeed{c, cells, w.tick + loanTicks - 1})
	return beingHeard
}

func (w *World) lacksCell(pos terrain.CellPos) bool {
	c := w.cell(pos)
	return c == nil || c.ground == nil
}

func (p *Player) doFirst(request protocol.RequestID, deed performer) {
	p.waiting = slices.Insert(p.waiting, 0, waitingDeed{request, deed})
}

func (d farDeed) perform(w *World, e *Entity) {
	switch {
	case !slices.ContainsFunc(d.cells, w.lacksCell):
		e.Player.doFirst(d.act.ID, d.act)
	case w.tick < d.until:
		e.Player.doFirst(d.act.ID, d)
	default:
		w.refuse(e, d.act.ID, notLoaded)
	}
}
