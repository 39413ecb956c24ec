package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A latching switch, such as a lever, goes on or off when it is used, and stays so.
func init() { defineSwitch("latching", sim.Behaviour{Use: throw}) }

// throw leaves the switch as it is while someone is in the way of what it works.
func throw(tx *sim.Tx, at terrain.BlockPos) error {
	on := !tx.Block(at).Info().On
	if err := work(tx, at, on); err != nil {
		return err
	}
	setSwitch(tx, at, on)
	return nil
}
