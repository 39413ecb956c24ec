package cells

import (
	"context"

	"terrace.example/terrace/terrain"
)

const (
	// MaxBacklog is the weight of unfolded changes past which folding is behind: some 16 MiB, or ten seconds
	// of single edits at the fastest that they are made. It is behind until half of that is left.
	MaxBacklog = 1 << 18
	// A single edit weighs one, and takes about changeBytes. A bulk change weighs bulkWeight besides its bytes.
	changeBytes, bulkWeight = 64, 4
)

func weightOf(change *terrain.Change) int {
	if change.Bulk == nil {
		return 1
	}
	return bulkWeight + (len(change.Bulk.Before.Body)+len(change.Bulk.After.Body))/changeBytes
}

// weigh changes the backlog's weight. The caller holds the lock.
func (c *Cache) weigh(more int) {
	c.backlog += more
	switch {
	case c.backlog > MaxBacklog:
		c.behind.Store(true)
	case c.backlog <= MaxBacklog/2 && c.behind.Load():
		c.behind.Store(false)
		c.wakeWaiting()
	}
}

// noteFailure notes whether the last attempt to fold failed.
func (c *Cache) noteFailure(failed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.foldFailed = failed
	if failed {
		c.wakeWaiting()
	}
}

func (c *Cache) wakeWaiting() {
	close(c.waiting)
	c.waiting = make(chan struct{})
}

// Behind reports whether edits have come faster than they are folded. Whatever makes them in bulk must then
// slow down, which bounds the memory that they take, and the time to open the world. It never blocks.
func (c *Cache) Behind() bool { return c.behind.Load() }

// AwaitFolding returns once folding is not behind, or is failing, as there is then nothing to wait for.
// [Cache.KeepFolding] must have been called.
func (c *Cache) AwaitFolding(ctx context.Context) error {
	for {
		c.mu.Lock()
		free, woken := !c.Behind() || c.foldFailed, c.waiting
		c.mu.Unlock()
		if free {
			return nil
		}
		select {
		case <-woken:
		case <-ctx.Done():
			return ErrClosed
		}
	}
}
