package sim

import (
	"encoding/json"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/areas"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Record is all the lasting effects of one command.
type Record struct {
	Revision protocol.Revision
	// By is the player whose Request it answers, if any.
	By      *Entity
	Request protocol.RequestID
	// Author is a player's name, or one of the other authors in package names.
	Author string
	// Natural is set if the world did it by itself, because of Author.
	Natural bool
	Changes []terrain.Change
	Data    []Datum
	// Trail is what a rollback needs besides Changes.
	Trail []trail.Entry
	// Digest is that of all the world's edits up to here.
	Digest uint64

	digestBefore uint64
	// undo takes back all but Changes if it cannot be saved, last first.
	undo []func()
	// held is the cells that stay loaded until then, besides those of Changes.
	held []terrain.CellPos
	// onSaved is the rest of a bulk edit, which shows only once it is saved.
	onSaved func()
}

// Datum is something besides blocks that is saved with the world. A nil Value deletes it.
type Datum struct {
	Key   string
	Value []byte
}

// savedAsJSON is the types that a world saves as JSON.
type savedAsJSON interface {
	areas.Area | areas.Players | Spawnpoint |
		savedKit | journal | savedDrop | savedCreature | []contents.Slot | []game.Stack | trail.Items
}

// mustJSON returns the saved form of a value. These types hold only numbers and text, so that cannot fail.
func mustJSON[T savedAsJSON](value T) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}

// enter passes a record on to be saved. Adds is what its changes add to the digest of all edits.
func (w *World) enter(r *Record, adds uint64) {
	w.revision++
	r.Revision = w.revision
	r.digestBefore = w.digest
	w.digest += adds
	r.Digest = w.digest
	w.slowing.count(r, w.tick)
	w.unconfirmed = append(w.unconfirmed, r)
	w.emit(Event{Kind: Recorded, Record: r})
}

// Keep saves data that the world itself does not read, in order with its own records.
type Keep struct{ Data []Datum }

func (c Keep) apply(w *World) { w.enter(&Record{Data: c.Data}, 0) }

// Saved confirms the records up to a revision.
type Saved struct{ Through protocol.Revision }

func (c Saved) apply(w *World) {
	for len(w.unconfirmed) > 0 && w.unconfirmed[0].Revision <= c.Through {
		r := w.unconfirmed[0]
		w.unconfirmed[0] = nil
		w.unconfirmed = w.unconfirmed[1:]
		for i := range r.Changes {
			if change := &r.Changes[i]; change.Bulk != nil {
				w.swapIn(change)
			} else {
				w.release(change.At.Cell(0))
			}
		}
		if r.onSaved != nil {
			r.onSaved()
		}
		w.conclude(r, "")
	}
}

// NotSaved undoes every unconfirmed record, newest first, as each may rest on the one before.
type NotSaved struct{ Reason string }

func (c NotSaved) apply(w *World) {
	for _, r := range slices.Backward(w.unconfirmed) {
		w.revision++
		w.digest = r.digestBefore
		for _, undo := range slices.Backward(r.undo) {
			undo()
		}
		for _, change := range slices.Backward(r.Changes) {
			if change.Bulk == nil {
				w.cell(change.At.Cell(0)).ground.Set(change.At, change.Before)
				back := &terrain.Change{At: change.At, Before: change.After, After: change.Before}
				w.emit(Event{Kind: Changed, Change: back, Revision: w.revision})
				w.release(change.At.Cell(0))
			}
		}
		w.conclude(r, c.Reason)
	}
	w.unconfirmed = nil
	w.savesAgain = w.tick + retryTicks
}

func (w *World) conclude(r *Record, failure string) {
	for _, pos := range r.held {
		w.release(pos)
	}
	w.emit(Event{Kind: Confirmed, Record: r, Reason: failure})
}

// backlog returns why nothing more can be recorded just now, or nothing.
func (w *World) backlog() string {
	if len(w.unconfirmed) >= maxUnconfirmed {
		return "the disk is not keeping up with edits; try again"
	}
	return ""
}

// maySave reports whether the world may change by itself. After a failure to save it waits a
// while, or each change would be shown and undone again at every tick.
func (w *World) maySave() bool { return w.tick >= w.savesAgain && w.backlog() == "" }
