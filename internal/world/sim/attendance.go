package sim

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Scheduled ticks run wherever a player could see their work closely, which is much further than the cells
// that a player holds. So they borrow the cells that they need. Elsewhere they wait, and cost nothing.

// regionOf returns the cube of 256 m that a block is in. Its ticks run while a player is in it or beside it.
func regionOf(at terrain.BlockPos) terrain.CellPos { return at.Cell(3) }

// attend counts one player more or less for the regions around one.
func (w *World) attend(centre terrain.CellPos, players int) {
	for region := range terrain.SurroundingsIter(centre, 1) {
		w.attended[region] += players
		if w.attended[region] == 0 {
			delete(w.attended, region)
		} else {
			w.schedule.Release(region)
		}
	}
}

// loan is a cell that is held for scheduled ticks, until a tick of the world.
type loan struct {
	cell  *cell
	until protocol.Tick
}

// awaitCell has a cell loaded for a tick that needs it. If too many are borrowed, the tick tries again later.
func (w *World) awaitCell(t *scheduledTick, pos terrain.CellPos) {
	if c := w.cell(pos); c == nil || !c.borrowed {
		if len(w.borrowed) >= maxBorrowed {
			w.schedule.Postpone(t, w.age+loanTicks)
			return
		}
		w.hold(pos)
		w.cell(pos).borrowed = true
		w.borrowed = append(w.borrowed, loan{w.cell(pos), w.tick + loanTicks})
	}
	w.schedule.Stall(t, pos)
}

// returnCells lets go of the borrowed cells in which no tick has run for a while.
func (w *World) returnCells() {
	for len(w.borrowed) > 0 && w.borrowed[0].until <= w.tick {
		c := w.borrowed[0].cell
		w.borrowed = w.borrowed[1:]
		if c.ticked {
			c.ticked = false
			w.borrowed = append(w.borrowed, loan{c, w.tick + loanTicks})
			continue
		}
		c.borrowed = false
		w.schedule.Release(c.pos) // if it never arrived, they ask for it again
		w.release(c.pos)
	}
}
