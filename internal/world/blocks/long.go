package blocks

import "terrace.example/terrace/internal/world/sim"

// A long block, such as a bed, has a foot, and a head in the next place the way that it faces.
func init() { define("long", sim.Behaviour{Parts: parts}) }
