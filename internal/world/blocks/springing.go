package blocks

import "terrace.example/terrace/internal/world/sim"

// A springing switch, such as a button, goes on when it is used, and soon goes off by itself.
func init() {
	defineSwitch("springing", sim.Behaviour{
		Use: press, NeighbourChanged: keepSpringing, Tick: springBack, RestoredDelay: pressedTicks,
	})
}
