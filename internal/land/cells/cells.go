// Package cells is the world's cells at every level: the generator or the base layer, with the saved edits on top.
//
//	cache, err := cells.Open(rt, generator, store, logger)
//	ticket := cache.Want(cells.Request{Pos: pos, Urgency: cells.Scenery, Deliver: deliver})
//
// It runs one tier-2 job for a cell however many want it, and caches the result. Edits that have been
// saved are given to [Cache.Add]. They show at once at level 0, and are later folded: merged into the
// store's patch for each cell, and from there into the patches of the coarse levels.
package cells

import (
	"container/list"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"terrace.example/terrace/internal/land/hills2"
	"terrace.example/terrace/internal/land/sea"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// ErrClosed means that the cache or its runtime stopped before the work was done.
var ErrClosed = errors.New("the world is closing")

// Cache makes cells and keeps the recent ones. It may be used from any goroutine.
type Cache struct {
	rt     *runtime.Runtime
	gen    terrain.Generator
	layer  *store.Base // nil unless the world was converted
	store  store.Store
	log    *slog.Logger
	quit   chan struct{}
	joined sync.WaitGroup
	toRead chan struct{}
	toFold chan struct{}
	behind atomic.Bool
	// folding holds a token while a fold runs.
	folding chan struct{}
	// farComplete is set once the far levels are known to have every build. The folding token guards it.
	farComplete bool

	mu       sync.Mutex
	revision store.Revision
	// recent is the changes that are not folded, oldest first. Its slices are only appended to or replaced.
	recent  map[terrain.ColumnPos][]*terrain.Change
	changed map[terrain.ColumnPos]ColumnChange
	folds   uint64
	// reading is the reads of columns from the store that are under way.
	reading map[*columnRead]bool

	// backlog is the weight of the recent changes.
	backlog    int
	foldFailed bool
	// waiting is closed and replaced when those who wait for folding should look again.
	waiting chan struct{}

	columns map[terrain.ColumnPos]*cachedColumn
	used    list.List // of *cachedColumn, most recent first
	bytes   int
	edited  map[store.Region]bool

	jobs  map[terrain.CellPos]*job
	reads [len(jobKinds)][]*job // by Urgency
}

// Open returns the cache of a store. Edits that were left unfolded are part of it at once.
func Open(rt *runtime.Runtime, gen terrain.Generator, world store.Store, log *slog.Logger) (*Cache, error) {
	records, err := world.Unfolded()
	if err != nil {
		return nil, err
	}
	c := &Cache{
		rt: rt, gen: gen, layer: world.Info().Base, store: world, log: log, revision: world.Info().Revision,
		quit:    make(chan struct{}),
		toRead:  make(chan struct{}, 1),
		toFold:  make(chan struct{}, 1),
		folding: make(chan struct{}, 1),
		recent:  map[terrain.ColumnPos][]*terrain.Change{},
		changed: map[terrain.ColumnPos]ColumnChange{},
		reading: map[*columnRead]bool{},
		waiting: make(chan struct{}),
		columns: map[terrain.ColumnPos]*cachedColumn{},
		edited:  map[store.Region]bool{},
		jobs:    map[terrain.CellPos]*job{},
	}
	c.Add(records)
	c.joined.Go(c.serveReads)
	return c, nil
}

// Generator returns the one that the edits lie on. In a converted world, it makes only what is around the base layer.
func (c *Cache) Generator() terrain.Generator { return c.gen }

// Hills2 returns the generator that has biomes and landmarks, or nil if the world has another.
func (c *Cache) Hills2() *hills2.Generator {
	if gen, ok := c.gen.(interface{ Hills2() *hills2.Generator }); ok {
		return gen.Hills2()
	}
	return nil
}

// SeaLevel returns the world's.
func (c *Cache) SeaLevel() sea.Level {
	if c.layer == nil {
		return 0
	}
	return sea.Level(c.layer.SeaLevel)
}

// LeastLight returns the level of light that the world is drawn with where no other reaches.
func (c *Cache) LeastLight() uint8 {
	if c.layer == nil {
		return 0
	}
	return c.layer.LeastLight
}

// Close ends the cache's goroutines. It leaves the store open.
func (c *Cache) Close() {
	close(c.quit)
	c.joined.Wait()
}

// lockedChanges is how many changes are handled between chances for the world's lane to take the lock.
const lockedChanges = 256

// Add takes in records that the store has saved, in order.
func (c *Cache) Add(records []store.Record) {
	for _, r := range records {
		for some := range slices.Chunk(r.Changes, lockedChanges) {
			c.add(some)
		}
		c.mu.Lock()
		c.revision = max(c.revision, r.Revision)
		c.mu.Unlock()
	}
	signal(c.toFold)
}

func (c *Cache) add(changes []terrain.Change) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range changes {
		c.weigh(weightOf(&changes[i]))
		pos := changes[i].At.Cell(0)
		c.recent[pos.Column()] = append(c.recent[pos.Column()], &changes[i])
		if col := c.columns[pos.Column()]; col != nil {
			c.outdate(col, &changes[i])
		}
		c.markChanged(pos, changes[i].Bulk != nil)
	}
}

// ColumnChange is how a column has changed.
type ColumnChange struct {
	// Top is its highest cell that has. Daylight may have changed in those below.
	Top int32
	// Replaced is set if it changed otherwise than by single edits at level 0.
	Replaced bool
}

func (c *Cache) markChanged(pos terrain.CellPos, replaced bool) {
	change, known := c.changed[pos.Column()]
	if !known || change.Top < pos.Y {
		change.Top = pos.Y
	}
	change.Replaced = change.Replaced || replaced
	c.changed[pos.Column()] = change
}

// Changed returns the columns that have changed since the last call, and the revision that all cells now have.
func (c *Cache) Changed() (map[terrain.ColumnPos]ColumnChange, protocol.Revision) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.changed) == 0 {
		return nil, protocol.Revision(c.revision)
	}
	changed := c.changed
	c.changed = map[terrain.ColumnPos]ColumnChange{}
	return changed, protocol.Revision(c.revision)
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// await runs a tier-2 task from a goroutine, and waits for it.
func (c *Cache) await(task runtime.Task) error {
	done, run := make(chan struct{}), task.Run
	task.Tier = runtime.Background
	task.Deadline = max(c.rt.Now(), task.NotBefore).Add(workDue)
	task.Run = func(turn *runtime.Turn) {
		run(turn)
		close(done)
	}
	handle := c.rt.Submit(task)
	if handle.Accepted() {
		select {
		case <-done:
			return nil
		case <-c.quit:
			handle.Cancel()
		case <-c.rt.Failed():
		}
	}
	return ErrClosed
}
