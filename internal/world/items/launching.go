package items

import (
	"errors"

	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

func init() { define("launching", sim.ItemBehaviour{Use: launch}) }

// launchDepth is how far under the surface a swimmer may aim, in blocks.
const launchDepth = 4

// launch puts a boat on the surface of the water at a place.
func launch(tx *sim.Tx, at terrain.BlockPos) error {
	if !move.Floats(tx.Block(at)) {
		return sim.NoUse("a boat goes on water")
	}
	for range launchDepth {
		if above := at.Offset(0, 1, 0); move.Floats(tx.Block(above)) {
			at = above
		}
	}
	if above := tx.Block(at.Offset(0, 1, 0)); above.Solid() || move.Floats(above) {
		return errors.New("a boat needs open water")
	}
	if err := tx.Check(at); err != nil {
		return err
	}
	berth := protocol.Standing(at)
	berth[1] = move.Waterline(at, tx.Block(at))
	return tx.Launch(berth)
}
