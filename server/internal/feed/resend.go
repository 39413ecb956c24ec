package feed

import (
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// noteEdit reports whether the client follows a cell. If it does, it is about to be told of an edit there, so
// the feed no longer knows what its copy looks like.
func (f *Feed) noteEdit(pos terrain.CellPos, revision protocol.Revision) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.find(pos)
	if c != nil {
		c.blocks = 0
		c.told = revision
	}
	return c != nil
}

// resend looks again at the followed cells of some changed columns, ahead of new scenery.
func (f *Feed) resend(columns []terrain.ColumnPos, changes map[terrain.ColumnPos]cells.ColumnChange) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var again []terrain.CellPos
	for _, column := range columns {
		change := changes[column]
		for i := range f.followed[column] {
			c := &f.followed[column][i]
			if c.y > change.Top {
				continue
			}
			if change.Replaced {
				c.live = false
				f.cancel(column.Cell(c.y)) // what is on its way may be from before, and would make the copy live
			}
			if !c.queued {
				c.queued = true
				again = append(again, column.Cell(c.y))
			}
		}
	}
	if len(again) > 0 {
		f.queues[cells.Scenery] = append(again, f.queues[cells.Scenery]...)
		f.pump()
	}
}
