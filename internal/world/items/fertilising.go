package items

import "terrace.example/terrace/internal/world/sim"

func init() { define("fertilising", sim.ItemBehaviour{}) }
