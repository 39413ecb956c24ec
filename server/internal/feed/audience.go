package feed

import (
	"maps"
	"sync"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// districtShift makes a district 8 columns wide: a view has a few at each level, and seldom enters another.
const districtShift = 3

// district is a square of columns at one level.
type district terrain.ColumnPos

func districtOf(column terrain.ColumnPos) district {
	return district{X: column.X >> districtShift, Z: column.Z >> districtShift, LOD: column.LOD}
}

// audience knows which feeds follow cells in each district, so that an edit costs the others nothing.
// A feed may use it with its own lock held.
type audience struct {
	mu        sync.Mutex
	districts map[district]map[*Feed]bool
	// unsaved has the revision of each cell's latest edit that clients were told of, until the cache has it.
	unsaved map[terrain.CellPos]protocol.Revision
}

func (a *audience) enter(d district, f *Feed) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.districts[d] == nil {
		a.districts[d] = map[*Feed]bool{}
	}
	a.districts[d][f] = true
}

func (a *audience) leave(d district, f *Feed) {
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.districts[d], f)
	if len(a.districts[d]) == 0 {
		delete(a.districts, d)
	}
}

// appendNear appends the feeds that may follow cells in a column.
func (a *audience) appendNear(dst []*Feed, column terrain.ColumnPos) []*Feed {
	a.mu.Lock()
	defer a.mu.Unlock()
	for f := range a.districts[districtOf(column)] {
		dst = append(dst, f)
	}
	return dst
}

func (a *audience) noteEdit(pos terrain.CellPos, revision protocol.Revision) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.unsaved[pos] = revision
}

// missed returns the revision of the latest edit that a cell's new follower has not been told of, and that
// the cache may lack. It is zero if there is none.
func (a *audience) missed(pos terrain.CellPos) protocol.Revision {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.unsaved[pos]
}

// noteSaved forgets the edits up to a revision, which the cache has.
func (a *audience) noteSaved(revision protocol.Revision) {
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.unsaved, func(_ terrain.CellPos, edit protocol.Revision) bool { return edit <= revision })
}
