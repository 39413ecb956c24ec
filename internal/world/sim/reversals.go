package sim

import (
	"fmt"
	"slices"

	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// A bulk edit takes its place among a player's other edits, so one key undoes them all in order. The world only
// remembers it. The server takes it back with another bulk edit, as its cells need not be loaded.

// The bulk edits that one player can undo take up to maxUndoBytes, and everyone's up to maxUndoBytesInAll.
const maxUndoBytes, maxUndoBytesInAll = 32 << 20, 256 << 20

// Undoable says whose a [Bulk] is to undo.
type Undoable struct {
	By protocol.EntityID
	// Box holds what the player asked to change.
	Box terrain.Box
	// Reverses is the Revision of the [Reversal] that it carries out, if it is an undo or a redo.
	Reverses protocol.Revision
}

// Reversal is what it takes to undo a bulk edit. Nothing in it may be changed.
type Reversal struct {
	Revision protocol.Revision
	Box      terrain.Box
	Stirs    bool
	Changes  []terrain.Change
	Trail    []trail.Entry
	// Followed is what nature has done because of it, oldest first, where the player may still build.
	// FollowedTrail has what the blocks that it broke held, such as the text of a sign that fell.
	Followed      []terrain.Change
	FollowedTrail []trail.Entry
}

// bytes returns about how much memory it keeps.
func (r *Reversal) bytes() (total int) {
	const overhead = 200
	for _, c := range r.Changes {
		before, after := &c.Bulk.Before, &c.Bulk.After
		total += overhead + len(before.Body) + len(after.Body) + 2*(len(before.Palette)+len(after.Palette))
	}
	for _, entry := range r.Trail {
		total += overhead + len(entry.Before)
	}
	return total
}

// LastBulkEdit returns the revision of the bulk edit that a player's undo or redo would take back. It returns zero if
// that would be an edit of another kind, or none.
func (w *World) LastBulkEdit(by protocol.EntityID, deed protocol.Deed) protocol.Revision {
	if last := w.lastEdit(by, deed); last != nil && last.bulk != nil {
		return last.bulk.Revision
	}
	return 0
}

// Reversal returns what it now takes to undo a player's bulk edit, or nil if the edit has been forgotten.
func (w *World) Reversal(by protocol.EntityID, revision protocol.Revision) *Reversal {
	e := w.player(by)
	if e == nil {
		return nil
	}
	for _, known := range slices.Concat(e.Player.past.done, e.Player.past.undone) {
		if !known.is(revision) {
			continue
		}
		barred := func(at terrain.BlockPos) bool { return w.trespass(e.Name, terrain.BoxOf(at, at)) != "" }
		reversal := *known.bulk
		reversal.Followed = slices.DeleteFunc(slices.Clone(known.changes), func(c terrain.Change) bool {
			return barred(c.At)
		})
		reversal.FollowedTrail = slices.DeleteFunc(slices.Clone(known.trail), func(entry trail.Entry) bool {
			return entry.Before == nil || barred(entry.At)
		})
		return &reversal
	}
	return nil
}

// is reports whether this is the bulk edit of a revision.
func (e *edit) is(revision protocol.Revision) bool {
	return e.bulk != nil && e.bulk.Revision == revision
}

// forgetRolledBack forgets the bulk edits that a rollback has taken back. Their chests have their contents again, so an
// undo would make those twice.
func (w *World) forgetRolledBack(r *Rollback) {
	for _, e := range w.entities {
		if e.Player == nil || e.Player.account != r.Of {
			continue
		}
		p := &e.Player.past
		for _, known := range slices.Concat(p.done, p.undone) {
			if known.bulk != nil && known.bulk.Revision >= r.From {
				p.remove(known.bulk.Revision)
			}
		}
	}
}

// remember adds a bulk edit that has been saved to its player's past. It returns nil if it is nobody's.
func (w *World) remember(c *Bulk, revision protocol.Revision) *edit {
	if c.Undoable == nil || w.player(c.Undoable.By) == nil {
		return nil
	}
	p := &w.player(c.Undoable.By).Player.past
	latest := &edit{bulk: &Reversal{
		Revision: revision, Box: c.Undoable.Box, Stirs: c.Stirs != nil, Changes: c.Changes, Trail: c.Trail,
	}}
	latest.bytes = latest.bulk.bytes()
	if opposite := p.remove(c.Undoable.Reverses); opposite != nil {
		*opposite = append(*opposite, latest)
	} else {
		p.note(latest)
	}
	for p.bytes() > maxUndoBytes {
		p.forgetOldest()
	}
	w.trimPasts()
	return latest
}

// remove forgets the bulk edit of a revision. It returns the list that its reverse belongs in, or nil if it had none.
func (p *past) remove(revision protocol.Revision) (opposite *[]*edit) {
	lists := [...]*[]*edit{&p.done, &p.undone}
	for side, list := range lists {
		i := slices.IndexFunc(*list, func(e *edit) bool { return e.is(revision) })
		if i >= 0 {
			forget((*list)[i : i+1])
			*list = slices.Delete(*list, i, i+1)
			return lists[1-side]
		}
	}
	return nil
}

func (p *past) bytes() (total int) {
	for _, list := range [...][]*edit{p.done, p.undone} {
		for _, e := range list {
			total += e.bytes
		}
	}
	return total
}

// forgetOldest forgets the edit that is furthest back, or if there is none, the one that is furthest ahead.
func (p *past) forgetOldest() {
	list := &p.done
	if len(p.done) == 0 {
		list = &p.undone
	}
	forget((*list)[:1])
	*list = slices.Delete(*list, 0, 1)
}

// trimPasts keeps everyone's edits within their limit, at the cost of whoever has the most.
func (w *World) trimPasts() {
	for {
		var largest *past
		total, most := 0, 0
		for _, e := range w.entities {
			if e.Player == nil {
				continue
			}
			bytes := e.Player.past.bytes()
			total += bytes
			if bytes > most {
				largest, most = &e.Player.past, bytes
			}
		}
		if total <= maxUndoBytesInAll {
			return
		}
		for largest.bytes() == most {
			largest.forgetOldest()
		}
	}
}

// ForgetEdit drops a player's bulk edit of which nothing is left to take back.
type ForgetEdit struct {
	By       protocol.EntityID
	Revision protocol.Revision
}

func (c ForgetEdit) apply(w *World) {
	if e := w.player(c.By); e != nil {
		e.Player.past.remove(c.Revision)
	}
}

// creativeOnly returns why a player in survival may not do a deed. One who may fill can undo their bulk edits, and
// comes here only when none is left.
func creativeOnly(e *Entity, deed protocol.Deed) string {
	if (deed == protocol.Undo || deed == protocol.Redo) && e.Player.Privileges.Has(protocol.MayFill) {
		return fmt.Sprintf("there is nothing to %v; in survival, only the edits of the builder's tools count", deed)
	}
	return "that works only in creative mode"
}
