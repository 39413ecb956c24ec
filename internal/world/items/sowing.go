package items

import (
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A sowing item, such as grain or a carrot, plants its crop on tilled soil.
func init() { define("sowing", sim.ItemBehaviour{Use: sow}) }

func sow(tx *sim.Tx, aimed terrain.BlockPos) error {
	seed := tx.Player().InHand()
	crop, ok := poses.Sown(seed, aimed, tx.Peek)
	if !ok {
		return sim.NoUse("sow " + words.Plural(seed) + " on empty soil that you have tilled with a hoe")
	}
	if err := tx.Edit(crop.At, crop.Block); err != nil {
		return err
	}
	tx.Trade(crop.At, "")
	tx.Achieve(tx.Player(), "sow "+seed)
	return nil
}
