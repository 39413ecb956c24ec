package poses

import "terrace.example/terrace/terrain"

// Rejoined reports whether two blocks differ, and only in how they join those around.
func Rejoined(a, b terrain.Block) bool {
	return a != b && Joins(a) && Alike(a, b) && unjoined(a) == unjoined(b) && a.Info().Variant == b.Info().Variant
}

// Same reports whether a block is still another, even if it has since been joined, opened or switched, or
// has been put in another state by its mod.
func Same(a, b terrain.Block) bool {
	if a == b {
		return true
	}
	atRest := func(b terrain.Block) terrain.Pose {
		pose := unjoined(b)
		pose.Open, pose.On = false, false
		return pose
	}
	differs := a.Info().Pose != b.Info().Pose || a.Info().Variant != b.Info().Variant
	return differs && Alike(a, b) && atRest(a) == atRest(b)
}

// unjoined returns a block's pose without what follows from the blocks around it.
func unjoined(b terrain.Block) terrain.Pose {
	pose := b.Info().Pose
	switch {
	case isRail(b):
		return terrain.Pose{}
	case Joins(b):
		pose.Links, pose.Corner, pose.Tall, pose.NoPost = 0, terrain.Straight, false, false
	}
	return pose
}
