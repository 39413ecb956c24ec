package poses

import "terrace.example/terrace/terrain"

// Twin returns the way to the other leaf of a double door, and its pose. The two meet away from their hinges.
func Twin(door terrain.Pose) (way terrain.Facing, twin terrain.Pose) {
	way, twin = door.Facing.Turned(1), door
	if door.RightHinge {
		way = way.Turned(2)
	}
	twin.RightHinge = !door.RightHinge
	return way, twin
}

// Hung returns a door with the hinge that makes a double door of it and one beside it, if there is such a hinge.
// Failing that, a door with a wall on only one side is hinged there, so that the next door makes a pair with it.
func Hung(b terrain.Block, around Around) terrain.Block {
	if b.Shape() != terrain.ShapeDoor {
		return b
	}
	pose := b.Info().Pose
	for range 2 {
		way, twin := Twin(pose)
		beside := around.beside(way)
		twin.Open = beside.Info().Open
		if beside.Shape() == terrain.ShapeDoor && beside.Info().Pose == twin {
			return reposed(b, pose)
		}
		pose.RightHinge = !pose.RightHinge
	}
	left, right := isWhole(around.beside(pose.Facing.Turned(3))), isWhole(around.beside(pose.Facing.Turned(1)))
	if left != right {
		pose.RightHinge = right
	}
	return reposed(b, pose)
}
