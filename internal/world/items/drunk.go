package items

import "terrace.example/terrace/internal/world/sim"

// What is drunk, such as milk, leaves its bucket.
func init() {
	define("drunk", sim.ItemBehaviour{Eaten: func(tx *sim.Tx) { tx.Give(sim.ItemID("bucket")) }})
}
