package poses

import "terrace.example/terrace/terrain"

// submerges reports whether a plant that takes a block's place stands in still water.
func submerges(b terrain.Block) bool {
	liquid := b.Liquid()
	return liquid != terrain.Air && !liquid.Info().Flowing && !liquid.Has(terrain.Burning)
}

// Soaked returns a block as it is when it takes another's place: submerged if that has still water, and it can be.
func Soaked(b, old terrain.Block) terrain.Block {
	pose := b.Info().Pose
	pose.Submerged = submerges(old)
	return reposed(b, pose)
}

// Remains returns what is left when a block is dug: the water that it stood in, or else air.
func Remains(b terrain.Block) terrain.Block {
	if b.Info().Submerged {
		return b.Liquid()
	}
	return terrain.Air
}

// Strands reports whether a block needs water, and would have none in another's place.
func Strands(b, old terrain.Block) bool { return b.Info().Submerged && !submerges(old) }
