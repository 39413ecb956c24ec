package blocks

import (
	"fmt"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A hinged block, such as a door, opens or shuts when it is used. All of its parts swing together.
func init() { define("hinged", sim.Behaviour{Use: swing, Door: true}) }

func swing(tx *sim.Tx, at terrain.BlockPos) error {
	parts := tx.Parts(at)
	for _, part := range parts {
		if err := tx.Check(part.At); err != nil {
			return err
		}
		if tx.Buries(part.At, swung(part.Block)) {
			return fmt.Errorf("someone is in the %s's way", part.Block.Info().Name)
		}
	}
	for _, part := range parts {
		tx.Set(part.At, swung(part.Block))
	}
	return nil
}

func swung(block terrain.Block) terrain.Block {
	pose := block.Info().Pose
	pose.Open = !pose.Open
	block, _ = block.Posed(pose)
	return block
}
