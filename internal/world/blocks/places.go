package blocks

import "terrace.example/terrace/terrain"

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
