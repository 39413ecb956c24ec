package server

import "terrace.example/terrace/internal/store"

// WrapStore puts something between a server and its store.
func (c *Config) WrapStore(wrap func(store.Store) store.Store) { c.wrapStore = wrap }

// Panic makes the simulation's lane fail.
func (s *Server) Panic() { s.onLane("tick", tierWorld, func() { panic("broken") }) }
