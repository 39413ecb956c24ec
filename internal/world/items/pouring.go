package items

import (
	"strings"

	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// fullSuffix after the name of a liquid gives that of a bucket of it.
const fullSuffix = "_bucket"

// A pouring item, which is a full bucket, leaves a spring of its liquid.
func init() { define("pouring", sim.ItemBehaviour{Use: pour}) }

func pour(tx *sim.Tx, at terrain.BlockPos) error {
	name := strings.TrimSuffix(strings.TrimPrefix(tx.Player().InHand(), terrain.OwnPrefix), fullSuffix)
	spring, _ := terrain.BlockNamed(name)
	switch old := tx.Block(at); {
	case !tx.Replaceable(at):
		return sim.NoUse("there is no room for " + name + " there")
	case poses.Alike(old, spring) && !old.Info().Flowing:
		return sim.NoUse("there is " + name + " there already")
	}
	if err := tx.Edit(at, spring); err != nil {
		return err
	}
	tx.Trade(at, sim.ItemID("bucket"))
	return nil
}
