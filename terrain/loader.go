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

// Update moves the viewer at once, and returns the events: unloads, then loads from near to far.
func (l *SurroundingsLoader) Update(centre BlockPos) iter.Seq[Event] {
	return l.change(l.clipmap.follow(l.View, centre), centre)
}

// Clear unloads everything.
func (l *SurroundingsLoader) Clear() iter.Seq[Event] { return l.change(Clipmap{}, BlockPos{}) }

func (l *SurroundingsLoader) change(to Clipmap, centre BlockPos) iter.Seq[Event] {
	if to == l.clipmap {
		return func(func(Event) bool) {}
	}
	from, next := l.clipmap, to
	l.clipmap = next
	return func(yield func(Event) bool) {
		for lod := range from.levels {
			for c := range from.cells(lod) {
				if !next.Wants(c) && !yield(Event{Unload, c}) {
					return
				}
			}
		}
		for c := range next.Around(centre) {
			if !from.Wants(c) && !yield(Event{Load, c}) {
				return
			}
		}
	}
}
