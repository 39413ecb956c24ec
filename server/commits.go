package server

import (
	"errors"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// commits groups the simulation's records: while one batch is being synced, the next gathers.
// The lane owns it.
type commits struct {
	waiting []store.Record
	// staged is the changes of the next record, if they are written already.
	staged  *store.Staged
	writing bool
	failing bool
	settled protocol.Revision // everything up to here is saved or undone
	waiters []waiter
}

type waiter struct {
	revision protocol.Revision
	done     func(error)
}

func (s *Server) record(r *sim.Record) {
	saved := store.Record{Revision: store.Revision(r.Revision), Time: time.Now(), Author: protocol.Account(r.Author), Changes: r.Changes, Digest: r.Digest}
	saved.Staged, s.commits.staged = s.commits.staged, nil
	if r.Natural {
		saved.Author = cells.Nature
	}
	for _, d := range r.Data {
		saved.Data = append(saved.Data, store.Datum(d))
	}
	s.commits.waiting = append(s.commits.waiting, saved)
	s.startCommit()
}

func (s *Server) startCommit() {
	if c := &s.commits; !c.writing && len(c.waiting) > 0 {
		s.saver.batches <- c.waiting // it has room for the one that may be under way
		c.waiting, c.writing = nil, true
	}
}

// commit saves records. The atlas has them before anyone is told that they are safe.
func (s *Server) commit(records []store.Record) error {
	if len(records) == 0 {
		return nil
	}
	if err := s.store.Append(records); err != nil {
		return cells.NotSaved(err)
	}
	s.atlas.Add(records)
	return nil
}

func (s *Server) committed(through protocol.Revision, err error) {
	s.flushChanges()
	c := &s.commits
	if part := c.settled + editsAtOnce; err == nil && part < through {
		s.apply(sim.Saved{Through: part})
		c.settle(part, nil)
		s.onLane("confirm edits", tierInput, func() { s.committed(through, nil) })
		return
	}
	switch {
	case err != nil && !c.failing:
		s.log.Error("edits are refused until saving works again", "event", "saving_failed", "error", err.Error())
	case err == nil && c.failing:
		s.log.Info("saving works again", "event", "saving_resumed")
	}
	c.writing, c.failing = false, err != nil
	if c.failing {
		c.waiting = nil
		s.apply(sim.NotSaved{Reason: err.Error()})
		through = s.world.Revision()
	} else {
		s.apply(sim.Saved{Through: through})
	}
	c.settle(through, err)
	if len(c.waiting) < busyBatch {
		s.startCommit()
		return
	}
	c.writing = true
	start := s.rt.After(gatherTime)
	s.rt.Submit(runtime.Task{Name: "confirm edits", Tier: tierInput, Lane: s.lane, NotBefore: start, Deadline: start.Add(dueOnLane), Run: func(*runtime.Turn) {
		c.writing = false
		s.startCommit()
	}})
}

// Commits that follow one another at once would take a whole core from input. So when busyBatch records
// have come during one, the next gathers for gatherTime more.
const busyBatch, gatherTime = 16, 10 * time.Millisecond

func (c *commits) settle(through protocol.Revision, err error) {
	for c.settled = through; len(c.waiters) > 0 && c.waiters[0].revision <= through; c.waiters = c.waiters[1:] {
		c.waiters[0].done(err)
	}
}

// whenSaved calls done once every edit so far is saved, or has failed to be.
func (s *Server) whenSaved(done func(error)) {
	if revision := s.world.Revision(); revision > s.commits.settled {
		s.commits.waiters = append(s.commits.waiters, waiter{revision, done})
	} else {
		done(nil)
	}
}

// settle waits until the atlas has every edit so far that will last.
func (s *Server) settle() error {
	_, err := ask(s, "run a command", s.whenSaved)
	return err
}

func refused(reason string) error {
	if reason == "" {
		return nil
	}
	return errors.New(reason)
}
