package server

import (
	"iter"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// WrapStore puts something between a server and its store.
func (c *Config) WrapStore(wrap func(store.Store) store.Store) { c.wrapStore = wrap }

var badTick = host.Task{Name: "tick", Tier: 1}

// Stall holds the simulation's lane.
func (s *Server) Stall(d time.Duration) { s.host.Do(badTick, func(*host.Tx) { time.Sleep(d) }) }

// Panic makes the simulation's lane fail.
func (s *Server) Panic() { s.host.Do(badTick, func(*host.Tx) { panic("broken") }) }

// Visit passes on cells as they are saved.
func (s *Server) Visit(cells iter.Seq[terrain.CellPos], visit func(terrain.CellPos, *terrain.Cell)) error {
	return s.host.Cells().Visit(s.stopping, "read a block", cells, visit)
}
