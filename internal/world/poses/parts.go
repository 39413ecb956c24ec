package poses

import "terrace.example/terrace/terrain"

// Part is a block at a place.
type Part struct {
	At    terrain.BlockPos
	Block terrain.Block
}

// Parts returns every block of the thing that one belongs to: the lower and the upper half of a door or a tall plant,
// the foot and the head of a bed, or else the block alone.
func Parts(at terrain.BlockPos, b terrain.Block) []Part {
	first, second := b.Info().Pose, b.Info().Pose
	var x, y, z int32
	if shape := b.Shape(); shape == terrain.ShapeDoor || shape == terrain.ShapePlant {
		first.Upper, second.Upper = false, true
		y = 1
	} else {
		first.Head, second.Head = false, true
		x, z = first.Facing.Step()
	}
	other, paired := b.Posed(second)
	if !paired {
		return []Part{{at, b}}
	}
	if b == other {
		at = at.Offset(-x, -y, -z)
	}
	return []Part{{at, reposed(b, first)}, {at.Offset(x, y, z), other}}
}
