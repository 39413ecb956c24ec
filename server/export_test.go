package server

import (
	"fmt"
	"iter"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/terrain"
)

// WrapStore puts something between a server and its store.
func (c *Config) WrapStore(wrap func(store.Store) store.Store) { c.wrapStore = wrap }

// Stall holds the simulation's lane.
func (s *Server) Stall(d time.Duration) { s.onLane("tick", tierWorld, func() { time.Sleep(d) }) }

// Panic makes the simulation's lane fail.
func (s *Server) Panic() { s.onLane("tick", tierWorld, func() { panic("broken") }) }

// Visit passes on cells as they are saved.
func (s *Server) Visit(cells iter.Seq[terrain.CellPos], visit func(terrain.CellPos, *terrain.Cell)) error {
	return s.atlas.Visit(s.stopping, "read a block", cells, visit)
}

// CommandTable returns the commands as the docs list them.
func (s *Server) CommandTable() string {
	text := "| command | a player needs | does |\n|---|---|---|\n"
	for _, c := range s.commands {
		text += fmt.Sprintf("| `%s` | %v | %s |\n", c.usage, c.needs, c.about)
	}
	return text
}
