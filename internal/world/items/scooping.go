package items

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A scooping item, which is an empty bucket, takes up a spring of water or lava.
func init() { define("scooping", sim.ItemBehaviour{Use: scoop}) }

func scoop(tx *sim.Tx, at terrain.BlockPos) error {
	liquid := tx.Block(at).Info()
	switch {
	case liquid.Shape != terrain.ShapeLiquid:
		return sim.NoUse("a bucket scoops up water or lava")
	case liquid.Flowing:
		return sim.NoUse("running " + liquid.Name + " cannot be scooped up; find where it is still")
	}
	if err := tx.Edit(at, terrain.Air); err != nil {
		return err
	}
	tx.Trade(at, sim.ItemID(liquid.Name+fullSuffix))
	return nil
}
