package sim

import (
	"strings"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// slowedChanges is how many blocks nature may change in a tick, on average, while the world is slowed. Mods may
// change as many between them.
const slowedChanges = 16

// Slow holds back the blocks that nature and mods change, or stops doing so. Players' own edits are never slowed.
type Slow struct{ On bool }

func (c Slow) apply(w *World) { w.slowing = slowing{on: c.On} }

// slowing is what nature and mods may still change while the world is slowed.
type slowing struct {
	on           bool
	nature, mods allowance
}

// allowance is the point, counted in changes since the first tick, up to which changes are spent.
type allowance uint64

func (a allowance) left(now protocol.Tick) bool { return a < allowance(now+1)*slowedChanges }

func (a *allowance) spend(now protocol.Tick, changes int) {
	*a = max(*a, allowance(now)*slowedChanges) + allowance(changes)
}

// count takes a record's changes from its author's allowance. A record is never cut, so a large one is paid
// for afterwards.
func (s *slowing) count(r *Record, now protocol.Tick) {
	switch {
	case !s.on:
	case r.Natural:
		s.nature.spend(now, len(r.Changes))
	case strings.HasPrefix(r.Author, names.ModPrefix):
		s.mods.spend(now, len(r.Changes))
	}
}
