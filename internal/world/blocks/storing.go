package blocks

import "terrace.example/terrace/internal/world/sim"

// A storing block, such as a chest, holds stacks. Using it shows them, and digging it spills them.
func init() {
	define("storing", sim.Behaviour{Data: "chest", Use: (*sim.Tx).OpenChest, Dug: (*sim.Tx).SpillChest})
}
