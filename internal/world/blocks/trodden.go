package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A trodden switch, such as a plate, is on while a body stands on it, and for a moment after.
func init() {
	defineSwitch("trodden", sim.Behaviour{
		Trodden: tread, NeighbourChanged: keepSpringing, Tick: rise, RestoredDelay: pressedTicks,
	})
}

// tread runs in every tick that a body stands there, so a door that someone was in the way of opens once they move.
func tread(tx *sim.Tx, at terrain.BlockPos) { _ = press(tx, at) }

func rise(tx *sim.Tx, at terrain.BlockPos) {
	if tx.Block(at).Info().On && tx.IsTrodden(at) {
		tx.Schedule(at, pressedTicks)
		return
	}
	springBack(tx, at)
}
