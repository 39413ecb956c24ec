package blocks

import "terrace.example/terrace/internal/world/sim"

// A precious block, such as gold ore, may hide a prize, but not once it has been placed.
func init() { define("precious", sim.Behaviour{Traced: true}) }
