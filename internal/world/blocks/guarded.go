package blocks

import "terrace.example/terrace/internal/world/sim"

// A guarded block, such as a guardian's altar, holds a guardian while it is on.
func init() { define("guarded", sim.Behaviour{}) }
