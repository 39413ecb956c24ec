package sim

import (
	"testing"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func TestBulkEditsThatCanBeUndoneAreBoundedForEachPlayerAndForAll(t *testing.T) {
	r := newRig(t, Config{})
	far := terrain.BoxOf(at(9000, 0, 0), at(9000, 0, 0))
	// A quarter of what one player may keep, with room for the overhead. Nothing unpacks it, as its cell is not loaded.
	heavy := &terrain.BulkChange{After: terrain.Packed{Body: make([]byte, maxUndoBytes/4-1024)}}
	build := func(e *Entity, edits int) {
		for range edits {
			changes := []terrain.Change{{At: far.Min, Bulk: heavy}}
			r.Apply(Bulk{Changes: changes, Undoable: &Undoable{By: e.ID, Box: far}})
			r.Apply(Saved{Through: r.Revision()})
		}
	}
	var players []*Entity
	for _, name := range []string{"a", "b", "c", "d", "e", "f", "g", "h", "i"} {
		players = append(players, r.joinAs(name, at(0, 0, 0)))
	}
	build(players[0], 6)
	if kept := len(players[0].Player.past.done); kept != 4 {
		t.Errorf("one player has %d edits to undo", kept)
	}
	total := 0
	for _, e := range players[1:] {
		build(e, 4)
	}
	for _, e := range players {
		total += len(e.Player.past.done)
		if r.LastBulkEdit(e.ID, protocol.Undo) == 0 {
			t.Errorf("%s has lost even their latest", e.Name)
		}
	}
	if total != 4*maxUndoBytesInAll/maxUndoBytes {
		t.Errorf("they have %d edits to undo in all", total)
	}
}
