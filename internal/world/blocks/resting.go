package blocks

import "terrace.example/terrace/internal/world/sim"

// A resting block, such as a bed, becomes the home of whoever uses it, and they sleep in it by night.
func init() { define("resting", sim.Behaviour{Use: (*sim.Tx).Rest}) }
