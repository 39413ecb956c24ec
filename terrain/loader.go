package terrain

import "iter"

// EventKind says what happened to a cell.
type EventKind uint8

// A cell is wanted from its Load to its Unload.
const (
	Load EventKind = iota
	Unload
)

// Event is a change in what a viewer wants.
type Event struct {
	Kind EventKind
	Cell CellPos
}

// SurroundingsLoader follows a viewer and says which cells it starts and stops wanting. It holds
// none itself.
type SurroundingsLoader struct {
	// View must pass its Check. It may be changed between updates.
	View    View
	clipmap Clipmap
}

// Clipmap returns what is wanted since the last update.
func (l *SurroundingsLoader) Clipmap() Clipmap { return l.clipmap }

// Update yields the events of the viewer moving to a place: unloads, then loads from near to far.
// The move happens as they are read.
func (l *SurroundingsLoader) Update(centre BlockPos) iter.Seq[Event] {
	return func(yield func(Event) bool) { l.update(centre, yield) }
}

func (l *SurroundingsLoader) update(centre BlockPos, yield func(Event) bool) {
	from := l.clipmap
	l.clipmap.follow(l.View, centre)
	l.clipmap.since(&from, centre, yield)
}

// Clear yields an Unload for everything.
func (l *SurroundingsLoader) Clear() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		from := l.clipmap
		l.clipmap = Clipmap{}
		l.clipmap.since(&from, BlockPos{}, yield)
	}
}

func (m *Clipmap) since(from *Clipmap, centre BlockPos, yield func(Event) bool) {
	if *from == *m {
		return
	}
	for lod := range from.levels {
		if !from.eachIn(lod, func(c CellPos) bool { return m.Wants(c) || yield(Event{Unload, c}) }) {
			return
		}
	}
	m.eachAround(centre, func(c CellPos) bool { return from.Wants(c) || yield(Event{Load, c}) })
}
