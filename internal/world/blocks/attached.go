package blocks

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/terrain"
)

// An attached block breaks when what it is fixed to goes: a floor, a wall or a ceiling, as its pose says.
func init() { define("attached", sim.Behaviour{Support: fixings}) }

// fixings returns the places that a block is fixed to. Only a vine has several: its walls, and what it hangs from.
func fixings(at terrain.BlockPos, block terrain.Block) []terrain.BlockPos {
	info, above := block.Info(), at.Offset(0, 1, 0)
	against := info.Placing == terrain.PlacedAgainst && info.Mount == terrain.NoMount
	switch {
	case info.Mount == terrain.OnCeiling:
		return []terrain.BlockPos{above}
	case info.Mount == terrain.OnWall || against && info.Facing != terrain.NoFacing:
		return []terrain.BlockPos{beside(at, info.Facing.Turned(2))}
	case against && info.Links != 0:
		places := []terrain.BlockPos{above}
		for way := terrain.North; way <= terrain.West; way++ {
			if info.Links.Has(way) {
				places = append(places, beside(at, way))
			}
		}
		return places
	}
	return []terrain.BlockPos{at.Offset(0, -1, 0)}
}
