package poses

import "terrace.example/terrace/terrain"

// Alike reports whether two blocks are states of one name.
func Alike(a, b terrain.Block) bool { return usual(a) == usual(b) }

func usual(b terrain.Block) terrain.Block {
	for first := range b.States() {
		return first
	}
	return b
}

// InPlaceOf returns a block in as much of another's pose as it can take, so that stairs that replace stairs rise the
// same way, and a slab that replaces them is in the same half.
func InPlaceOf(b, old terrain.Block) terrain.Block {
	was := old.Info().Pose
	if was == (terrain.Pose{}) {
		return b
	}
	if posed, ok := b.Posed(was); ok {
		return posed
	}
	for _, take := range []func(*terrain.Pose){
		func(pose *terrain.Pose) { pose.Facing = was.Facing },
		func(pose *terrain.Pose) { pose.Upper = was.Upper },
		func(pose *terrain.Pose) { pose.Open = was.Open },
	} {
		pose := b.Info().Pose
		take(&pose)
		b = reposed(b, pose)
	}
	return b
}
