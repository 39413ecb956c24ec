package server

import (
	"iter"
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// WrapStore puts something between a server and its store.
func (c *Config) WrapStore(wrap func(store.Store) store.Store) { c.wrapStore = wrap }

var badTick = host.Task{Name: "tick", Tier: 1}

// Stall holds the simulation's lane.
func (s *Server) Stall(d time.Duration) { s.host.Do(badTick, func(*host.Tx) { time.Sleep(d) }) }

// StallTicks keeps the lane too busy for ticks, but not for input, until stop is called.
func (s *Server) StallTicks() (stop func()) {
	var stopped atomic.Bool
	var slice func(*host.Tx)
	slice = func(*host.Tx) {
		time.Sleep(time.Millisecond)
		if !stopped.Load() {
			s.host.Do(host.RunCommand, slice)
		}
	}
	s.host.Do(host.RunCommand, slice)
	return func() { stopped.Store(true) }
}

// Panic makes the simulation's lane fail.
func (s *Server) Panic() { s.host.Do(badTick, func(*host.Tx) { panic("broken") }) }

// Visit passes on cells as they are saved.
func (s *Server) Visit(cells iter.Seq[terrain.CellPos], visit func(terrain.CellPos, *terrain.Cell)) error {
	return s.host.Cells().Visit(s.stopping, "read a block", cells, visit)
}

// Overload gives folding more to do than it may be behind by, in changes that leave the world as it is.
func (s *Server) Overload() {
	changes := make([]terrain.Change, cells.MaxBacklog+1)
	for i := range changes {
		changes[i].At = terrain.BlockPos{X: -9000, Y: 9000}
	}
	s.host.Cells().Add([]store.Record{{Changes: changes}})
}
