package cells

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

// The pause before a failed read is tried again doubles from readRetry to maxReadRetry.
const readRetry, maxReadRetry = 250 * time.Millisecond, 2 * time.Second

// serveReads reads the columns that jobs wait for, ground first.
func (c *Cache) serveReads() {
	var stalled []*job
	var retry <-chan time.Time
	pause, quiet := readRetry, rate.Sometimes{Interval: time.Minute}
	for {
		select {
		case <-c.quit:
			return
		case <-c.toRead:
		case <-retry:
			c.mu.Lock()
			for _, j := range stalled {
				c.reads[j.urgency] = append(c.reads[j.urgency], j)
			}
			c.mu.Unlock()
			stalled, retry = nil, nil
			pause = min(2*pause, maxReadRetry)
		}
		for j := c.nextRead(); j != nil; j = c.nextRead() {
			err := c.fetch(j.pos.Column())
			if err == nil || errors.As(err, new(*store.Damage)) {
				c.finish(j, nil, err, func() bool { return err != nil }) // with no error, that starts it again
				continue
			}
			quiet.Do(func() {
				c.log.Warn("a cell cannot be loaded yet", "event", "cell_unreadable", "error", err.Error())
			})
			waits := c.stall(j, err)
			if waits {
				stalled = append(stalled, j)
			}
		}
		if len(stalled) == 0 {
			pause = readRetry
		} else if retry == nil {
			retry = time.After(pause)
		}
	}
}

// stall ends the tickets of a job whose callers try again by themselves, and reports whether any is left.
func (c *Cache) stall(j *job, failure error) (waits bool) {
	var ended []*Ticket
	c.mu.Lock()
	if c.jobs[j.pos] == j {
		j.failure = failure
		j.tickets = slices.DeleteFunc(j.tickets, func(t *Ticket) bool {
			if t.failed != nil {
				ended = append(ended, t)
			}
			return t.failed != nil
		})
		waits = len(j.tickets) > 0
		if !waits {
			delete(c.jobs, j.pos)
		}
	}
	c.mu.Unlock()
	for _, t := range ended {
		t.failed()
	}
	return waits
}

func (c *Cache) nextRead() *job {
	c.mu.Lock()
	defer c.mu.Unlock()
	for urgency := range c.reads {
		for queue := &c.reads[urgency]; len(*queue) > 0; {
			j := (*queue)[0]
			*queue = (*queue)[1:]
			if c.jobs[j.pos] == j {
				return j
			}
		}
	}
	return nil
}

// fetch makes sure that a column's edits can be read, and has them in memory. It blocks.
func (c *Cache) fetch(pos terrain.ColumnPos) error {
	_, err := c.read(pos)
	return err
}

// columnRead is a read of a column's patches that is under way.
type columnRead struct {
	pos terrain.ColumnPos
	// folded is the patches that have been saved meanwhile, oldest first. The rows that are read may lack them.
	folded []store.Patch
}

// read returns a column's edits, from the store if need be. It blocks.
func (c *Cache) read(pos terrain.ColumnPos) (edits, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if col := c.column(pos); col != nil {
		return c.editsOf(col), nil
	}
	region, read, folds := store.RegionOf(pos), &columnRead{pos: pos}, c.folds
	edited := c.edited[region]
	var patches []store.Patch
	var err error
	c.reading[read] = true
	c.mu.Unlock()
	if !edited {
		edited, err = c.store.Edited(region)
	}
	if edited {
		patches, err = c.store.Patches(pos)
	}
	var stored store.BaseColumn
	if err == nil {
		stored, err = c.store.BaseColumn(pos)
	}
	c.mu.Lock()
	delete(c.reading, read)
	if err != nil {
		return edits{}, fmt.Errorf("cannot read the cells at %v: %w", pos.Cell(0).Origin(), err)
	}
	// A fold meanwhile may have given the region its first patch.
	if edited || folds == c.folds {
		if len(c.edited) >= maxRegions {
			clear(c.edited)
		}
		c.edited[region] = edited
	}
	if c.columns[pos] == nil {
		patches, _ = withPatches(patches, read.folded)
		c.addColumn(stored, patches)
	}
	return c.editsOf(c.columns[pos]), nil
}
