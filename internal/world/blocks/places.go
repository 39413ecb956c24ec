package blocks

import (
	"iter"

	"terrace.example/terrace/terrain"
)

func beside(at terrain.BlockPos, way terrain.Facing) terrain.BlockPos {
	x, z := way.Step()
	return at.Offset(x, 0, z)
}

func sides(at terrain.BlockPos) [4]terrain.BlockPos {
	return [...]terrain.BlockPos{at.Offset(1, 0, 0), at.Offset(-1, 0, 0), at.Offset(0, 0, 1), at.Offset(0, 0, -1)}
}

// neighbours returns the places on a block's four sides, the one above it, and last the one below it.
func neighbours(at terrain.BlockPos) [6]terrain.BlockPos {
	around := sides(at)
	return [...]terrain.BlockPos{around[0], around[1], around[2], around[3], at.Offset(0, 1, 0), at.Offset(0, -1, 0)}
}

func boxAround(at terrain.BlockPos, reach int32) terrain.Box {
	return terrain.Box{Min: at.Offset(-reach, -reach, -reach), Max: at.Offset(reach, reach, reach)}
}

// placesIn yields those of a box, lowest first.
func placesIn(box terrain.Box) iter.Seq[terrain.BlockPos] {
	return func(yield func(terrain.BlockPos) bool) {
		for at := box.Min; at.Y <= box.Max.Y; at.Y++ {
			for at.Z = box.Min.Z; at.Z <= box.Max.Z; at.Z++ {
				for at.X = box.Min.X; at.X <= box.Max.X; at.X++ {
					if !yield(at) {
						return
					}
				}
			}
		}
	}
}
