package mods

import (
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const notArrived = "that part of the world did not load; it may be damaged"

// cellList is cells that a mod waits for. Only a mod's oldest load and its oldest queued effects hold
// their cells, which bounds what mods keep loaded.
type cellList struct {
	cells []terrain.CellPos
	held  bool
	// loaded counts those at the start that have arrived.
	loaded int
	giveUp protocol.Tick
}

// poll asks for the cells, and reports whether the wait for them is over.
func (l *cellList) poll(s *Set) bool {
	if !l.held {
		l.held = true
		l.giveUp = s.tick + patience
		for _, cell := range l.cells {
			s.world.Hold(cell)
		}
	}
	for !l.arrived() {
		if !s.hasArrived(l.cells[l.loaded]) {
			return s.tick >= l.giveUp
		}
		l.loaded++
	}
	return true
}

func (l *cellList) arrived() bool { return l.loaded == len(l.cells) }

func (l *cellList) release(world World) {
	if l.held {
		for _, cell := range l.cells {
			world.Release(cell)
		}
	}
	l.held = false
}
