package sim

import (
	"fmt"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/world/contents"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/trail"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// edit is one of a player's deeds, with all that has followed from it so far.
type edit struct {
	changes []terrain.Change
	// own is how many of the changes the deed itself made. Nature made the rest.
	own int
	// trail has the data of the blocks that it removed.
	trail []trail.Entry
	// bulk is set if the deed was a bulk edit, and bytes is then its size. All the changes above are nature's.
	bulk  *Reversal
	bytes int
	// forgotten is set once it can no longer be undone. Scheduled ticks may still point to it.
	forgotten bool
}

// extend adds a record's work, up to the limit of what can be undone.
func (e *edit) extend(r *Record) {
	if e.forgotten || r.Natural && len(e.changes) >= maxUndoBlocks {
		return
	}
	e.changes = append(e.changes, r.Changes...)
	e.trail = append(e.trail, r.Trail...)
	if !r.Natural {
		e.own = len(e.changes)
	}
}

// past is a player's latest edits, oldest first, and those that they have undone.
type past struct{ done, undone []*edit }

// note adds an edit, and forgets the oldest ones that no longer fit the limits.
func (p *past) note(latest *edit) {
	forget(p.undone)
	p.undone = nil
	p.done = append(p.done, latest)
	blocks := 0
	for i, e := range slices.Backward(p.done) {
		blocks += len(e.changes)
		if blocks > maxUndoBlocks || len(p.done)-i > maxUndos {
			forget(p.done[:i+1])
			p.done = slices.Delete(p.done, 0, i+1)
			return
		}
	}
}

func forget(edits []*edit) {
	for _, e := range edits {
		*e = edit{forgotten: true}
	}
}

// undo takes back a player's last edit. For a redo, it takes back their last undo.
func (w *World) undo(e *Entity, c Act) string {
	from, to := &e.Player.past.done, &e.Player.past.undone
	if c.Deed == protocol.Redo {
		from, to = to, from
	}
	if len(*from) == 0 {
		return fmt.Sprintf("there is nothing to %v", c.Deed)
	}
	last := (*from)[len(*from)-1]
	if last.bulk != nil { // the server takes those on itself, unless the deed had to wait behind another
		return fmt.Sprintf("your earlier edits were still under way; %v again", c.Deed)
	}
	if reason := w.fetchCells(e, c, cellsOf(last.changes[:last.own])); reason != "" {
		return reason
	}
	before, followers := w.unwound(last)
	if w.fetchAllData(before, Supply{By: e.ID, Request: c.ID, Then: c}) {
		return ""
	}
	tx, reason := w.stamp(e, c, before)
	if reason != "" && reason != nothingChanges {
		return reason
	}
	*from = (*from)[:len(*from)-1]
	defer forget([]*edit{last})
	if tx == nil {
		return "those blocks have changed since"
	}
	for _, p := range followers {
		if tx.Check(p.At) == nil {
			tx.Set(p.At, p.Block)
		}
	}
	tx.restoreData(last)
	tx.finish()
	*to = append(*to, tx.edit)
	return ""
}

// cellsOf returns the cells that some changes are in.
func cellsOf(changes []terrain.Change) (cells []terrain.CellPos) {
	for _, change := range changes {
		if pos := change.At.Cell(0); !slices.Contains(cells, pos) {
			cells = append(cells, pos)
		}
	}
	return cells
}

// unwound returns the blocks that were there before an edit, but for those that have been replaced since. Followers
// is those that only joined it. If any of the edit is to stay, there are none, as they follow whatever does go.
func (w *World) unwound(e *edit) (before, followers []Placement) {
	var all []Placement
	index, whole := make(map[terrain.BlockPos]int, len(e.changes)), true
	for n, change := range slices.Backward(e.changes) {
		i, seen := index[change.At]
		now, loaded := w.block(change.At)
		if seen {
			now = all[i].Block
		}
		joined := poses.Rejoined(change.Before, change.After)
		switch {
		case !loaded || now != change.After && (joined || !poses.Same(now, change.After)):
			whole = whole && (joined || n >= e.own)
		case seen:
			all[i].Block = change.Before
		default:
			index[change.At] = len(all)
			all = append(all, Placement{change.At, change.Before})
		}
	}
	for _, p := range all {
		if now, _ := w.block(p.At); !poses.Rejoined(now, p.Block) {
			before = append(before, p)
		} else if whole {
			followers = append(followers, p)
		}
	}
	return before, followers
}

// fetchAllData asks for the data that is lacking at some places, and reports whether there was any. The last
// answer goes on with the command, which then asks for more if there were too many at once.
func (w *World) fetchAllData(places []Placement, last Supply) bool {
	var lacking []terrain.BlockPos
	for _, place := range places {
		if len(lacking) < maxFetchesAtOnce && w.lacksData(place.At) {
			lacking = append(lacking, place.At)
		}
	}
	if len(lacking) == 0 {
		return false
	}
	for _, at := range lacking[1:] {
		w.fetchData(Supply{At: at})
	}
	last.At = lacking[0]
	w.fetchData(last)
	return true
}

// restoreData gives the blocks that have come back the data that an edit took from them. What the edit
// spilled of it is taken back from the ground and from the player.
func (tx *Tx) restoreData(undone *edit) {
	var owed trail.Items
	for _, entry := range slices.Backward(undone.trail) {
		cameBack := func(change terrain.Change) bool { return change.At == entry.At }
		if contents.IsMemoKey(entry.Key) && slices.ContainsFunc(tx.record.Changes, cameBack) {
			tx.restoreMemo(&entry)
		}
		hasData := entry.Before != nil && tx.w.dataKey(entry.At) == entry.Key
		if !hasData || !slices.ContainsFunc(tx.record.Changes, cameBack) {
			continue
		}
		tx.SetData(entry.At, entry.Before)
		tx.trailOf(tx.w.dataAt(entry.At)).Taken = entry.Taken.Reversed()
		owed = owed.Plus(entry.Taken...)
	}
	tx.charge(tx.record.By.Player.account, owed)
}

// Size returns about how many blocks a sphere, an undo or a redo would change. For other deeds it is zero.
func (w *World) Size(c Act) int {
	if c.Deed == protocol.Sphere {
		edge := 2*min(int(c.Number), game.MaxSphere) + 1
		return edge * edge * edge / 2
	}
	if last := w.lastEdit(c.By, c.Deed); last != nil {
		return len(last.changes)
	}
	return 0
}

// lastEdit returns the one that a player's deed would take back, or nil.
func (w *World) lastEdit(by protocol.EntityID, deed protocol.Deed) *edit {
	var edits []*edit
	switch e := w.player(by); {
	case e == nil:
	case deed == protocol.Undo:
		edits = e.Player.past.done
	case deed == protocol.Redo:
		edits = e.Player.past.undone
	}
	if len(edits) == 0 {
		return nil
	}
	return edits[len(edits)-1]
}
