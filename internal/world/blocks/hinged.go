package blocks

import (
	"fmt"
	"slices"

	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/poses"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// A hinged block, such as a door or a gate, opens or shuts when it is used. All of its parts swing together, and so
// does the other leaf of a double door, if it can.
func init() { define("hinged", sim.Behaviour{Use: useHinged, Door: true}) }

func isHinged(block terrain.Block) bool { return slices.Contains(block.Info().Behaviours, "hinged") }

func useHinged(tx *sim.Tx, at terrain.BlockPos) error {
	leaves, open := leavesAt(tx, at), !tx.Block(at).Info().Open
	if err := swing(tx, leaves[0], open); err != nil {
		return err
	}
	for _, other := range leaves[1:] {
		_ = swing(tx, other, open)
	}
	return nil
}

// leaf is the parts of one hinged thing.
type leaf []sim.Placement

// leavesAt returns the hinged thing at a place, and then the other leaf if it is half of a double door.
func leavesAt(tx *sim.Tx, at terrain.BlockPos) []leaf {
	leaves := []leaf{tx.Parts(at)}
	way, twin := poses.Twin(tx.Block(at).Info().Pose)
	other := tx.Block(beside(at, way))
	twin.Open = other.Info().Open
	if tx.Block(at).Shape() == terrain.ShapeDoor && isHinged(other) && other.Info().Pose == twin {
		leaves = append(leaves, tx.Parts(beside(at, way)))
	}
	return leaves
}

// inTheWay is why a leaf cannot swing until someone has moved. It is the leaf's name.
type inTheWay string

func (name inTheWay) Error() string { return fmt.Sprintf("someone is in the %s's way", string(name)) }

// swing opens or shuts all of a leaf, or returns why it cannot.
func swing(tx *sim.Tx, parts leaf, open bool) error {
	for _, part := range parts {
		if err := tx.Check(part.At); err != nil {
			return err
		}
		if to := swung(part.Block, open); to != part.Block && tx.Buries(part.At, to) {
			return inTheWay(words.Name(part.Block.Item()))
		}
	}
	for _, part := range parts {
		tx.Set(part.At, swung(part.Block, open))
	}
	return nil
}

func swung(block terrain.Block, open bool) terrain.Block {
	pose := block.Info().Pose
	pose.Open = open
	block, _ = block.Posed(pose)
	return block
}
