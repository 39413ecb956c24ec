// Package cells is the world's cells at every level: the generator, with the saved edits on top.
//
//	cells, err := atlas.Open(rt, generator, store, logger)
//	ticket := cells.Want(pos, atlas.Scenery, deliver)
//
// It runs one tier-2 job for a cell however many want it, and caches the result. Told of saved
// edits, it folds them into patches, from which they climb to the coarse levels.
package cells

import (
	"container/list"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// ErrClosed means that the atlas or its runtime stopped before the work was done.
var ErrClosed = errors.New("the world is closing")

// Cache may be used from any goroutine.
type Cache struct {
	rt     *runtime.Runtime
	gen    terrain.Generator
	store  store.Store
	log    *slog.Logger
	quit   chan struct{}
	joined sync.WaitGroup
	toRead chan struct{}
	toFold chan struct{}
	away   atomic.Pointer[error]
	// folding lets one fold run at a time.
	folding sync.Mutex

	mu       sync.Mutex
	revision store.Revision
	// recent is the changes that are not folded, oldest first. Its slices are only appended to or replaced.
	recent  map[terrain.ColumnPos][]*terrain.Change
	backlog int // how many there are
	changed map[terrain.ColumnPos]int32
	folds   uint64

	stacks map[terrain.ColumnPos]*stack
	used   list.List // of *stack, most recent first
	bytes  int
	edited map[store.Region]bool

	jobs  map[terrain.CellPos]*job
	reads [2][]*job // by Urgency
}

// Open returns the atlas of a store. Edits that a crash left unfolded are part of it at once.
func Open(rt *runtime.Runtime, gen terrain.Generator, world store.Store, log *slog.Logger) (*Cache, error) {
	records, err := world.Unfolded()
	if err != nil {
		return nil, err
	}
	a := &Cache{
		rt: rt, gen: gen, store: world, log: log, revision: world.Info().Revision,
		quit: make(chan struct{}), toRead: make(chan struct{}, 1), toFold: make(chan struct{}, 1),
		recent: map[terrain.ColumnPos][]*terrain.Change{}, changed: map[terrain.ColumnPos]int32{},
		stacks: map[terrain.ColumnPos]*stack{}, edited: map[store.Region]bool{}, jobs: map[terrain.CellPos]*job{},
	}
	a.Add(records)
	a.joined.Go(a.serveReads)
	return a, nil
}

// Generator returns the one that the edits lie on.
func (a *Cache) Generator() terrain.Generator { return a.gen }

// Close ends the atlas's goroutines. It leaves the store open.
func (a *Cache) Close() {
	close(a.quit)
	a.joined.Wait()
}

// lockedChanges is how many changes are handled between chances for the world's lane to take the lock.
const lockedChanges = 256

// Add takes in records that the store has saved, in order.
func (a *Cache) Add(records []store.Record) {
	for _, r := range records {
		for some := range slices.Chunk(r.Changes, lockedChanges) {
			a.add(some)
		}
		a.mu.Lock()
		a.revision = max(a.revision, r.Revision)
		a.mu.Unlock()
	}
	signal(a.toFold)
}

func (a *Cache) add(changes []terrain.Change) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.backlog += len(changes)
	for i := range changes {
		pos := changes[i].At.Cell(0)
		a.recent[pos.Column()] = append(a.recent[pos.Column()], &changes[i])
		if s := a.stacks[pos.Column()]; s != nil {
			s.version++
			a.uncache(s, pos.Y)
		}
		a.markChanged(pos)
	}
}

func (a *Cache) markChanged(pos terrain.CellPos) {
	if top, ok := a.changed[pos.Column()]; !ok || top < pos.Y {
		a.changed[pos.Column()] = pos.Y
	}
}

// Changed returns the stacks that have changed since the last call, each with its highest changed
// cell. Daylight may have changed in those below.
func (a *Cache) Changed() map[terrain.ColumnPos]int32 {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.changed) == 0 {
		return nil
	}
	changed := a.changed
	a.changed = map[terrain.ColumnPos]int32{}
	return changed
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// await runs a tier-2 task from a goroutine, and waits for it.
func (a *Cache) await(task runtime.Task) error {
	done, run := make(chan struct{}), task.Run
	task.Tier, task.Deadline = runtime.Background, max(a.rt.Now(), task.NotBefore).Add(workDue)
	task.Run = func(turn *runtime.Turn) {
		run(turn)
		close(done)
	}
	handle := a.rt.Submit(task)
	if handle.Accepted() {
		select {
		case <-done:
			return nil
		case <-a.quit:
			handle.Cancel()
		case <-a.rt.Failed():
		}
	}
	return ErrClosed
}
