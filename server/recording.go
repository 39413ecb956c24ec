package server

import "terrace.example/terrace/internal/sim"

// enter is the one place where a command reaches the simulation.
func (s *Server) enter(command sim.Command) []sim.Event { return s.world.Apply(command) }

// newWorld makes the simulation.
func (s *Server) newWorld(config sim.Config) { s.world = sim.New(config) }
