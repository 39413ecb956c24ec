// Package feed sends each client the cells that it follows, a few at a time, and again when they change.
//
//	feeds := feed.NewSet(cache)
//	f := feeds.New()
//	f.Attach(stream)
//	err := f.Want(request, playersCell)
//	…
//	feeds.ResendChanged(turn) // every ResendPeriod
//
// Nothing here runs on the world's lane for longer than it takes to queue a request, and a client that
// stops reading costs no more than its window.
package feed

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// ResendPeriod is how often to call [Set.ResendChanged].
const ResendPeriod = 100 * time.Millisecond

// Set is the feeds of one world. Any goroutine may use it.
type Set struct {
	cache *cells.Cache
	// failing is set while some feed has cells to ask for again.
	failing atomic.Bool

	mu       sync.Mutex
	attached map[*Feed]bool
}

// NewSet returns an empty set, whose feeds take their cells from cache.
func NewSet(cache *cells.Cache) *Set { return &Set{cache: cache, attached: map[*Feed]bool{}} }

// New returns a feed with no stream. Once it has one, it stays in the set until it is closed.
func (s *Set) New() *Feed {
	return &Feed{
		set:      s,
		followed: map[terrain.ColumnPos][]followed{},
		working:  map[terrain.CellPos]*fetch{},
		failed:   map[terrain.CellPos]cells.Urgency{},
	}
}

func (s *Set) add(f *Feed) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.attached[f] = true
}

func (s *Set) remove(f *Feed) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.attached, f)
}

// ResendChanged has every feed send again the cells that have changed since the last call, and try
// again those that could not be read.
func (s *Set) ResendChanged(turn *runtime.Turn) {
	changed := s.cache.Changed()
	failing := s.failing.Swap(false)
	if changed == nil && !failing {
		return
	}
	s.mu.Lock()
	feeds := slices.Collect(maps.Keys(s.attached))
	s.mu.Unlock()
	for _, f := range feeds {
		f.resend(changed)
		again := failing && f.retry()
		if again {
			s.failing.Store(true)
		}
		turn.Checkpoint()
	}
}
