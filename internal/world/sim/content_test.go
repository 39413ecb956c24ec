package sim_test

import (
	"terrace.example/terrace/internal/world"
	"terrace.example/terrace/internal/world/sim"
)

func init() { sim.BuiltIn = world.Content() }
