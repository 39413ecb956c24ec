package items

import (
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A tilling item, which is a hoe, makes soil ready to be sown, and clears the wild grass off it.
func init() { define("tilling", sim.ItemBehaviour{Use: till}) }

func till(tx *sim.Tx, aimed terrain.BlockPos) error {
	soil, ok := poses.Tilled(aimed, tx.Peek)
	if !ok {
		return sim.NoUse("a hoe tills grass or dirt that has nothing on it")
	}
	if err := tx.Edit(soil.At, soil.Block); err != nil {
		return err
	}
	if above := soil.At.Offset(0, 1, 0); tx.Block(above) != terrain.Air {
		_ = tx.Edit(above, terrain.Air) // if that is refused, the tuft stays
	}
	tx.Wear()
	return nil
}
