package items

import "terrace.example/terrace/internal/world/sim"

// healed is five hearts.
const healed = 10

// A healing food, such as a golden apple, gives health at once.
func init() { define("healing", sim.ItemBehaviour{Eaten: func(tx *sim.Tx) { tx.Heal(healed) }}) }
