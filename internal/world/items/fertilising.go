package items

import (
	"errors"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A fertilising item, such as bone meal, makes a crop or a sapling grow at once.
func init() { define("fertilising", sim.ItemBehaviour{Use: fertilise}) }

func fertilise(tx *sim.Tx, at terrain.BlockPos) error {
	switch err := tx.Fertilise(at); {
	case errors.Is(err, sim.ErrNoUse):
		return sim.NoUse("use bone meal on a young crop or a sapling")
	case err != nil:
		return err
	}
	tx.Trade(at, "")
	return nil
}
