package terrain

import (
	"iter"

	"terrace.example/terrace/internal/land/hills1"
)

// hills is package hills1 as a [Generator].
type hills struct{ land *hills1.Generator }

func (g hills) Generate(dst *Cell, pos CellPos) {
	g.land.Generate((*hillsCanvas)(dst), hills1.CellPos{X: pos.X, Y: pos.Y, Z: pos.Z, LOD: uint8(pos.LOD)})
}

func (g hills) Bounds(column ColumnPos) (low, high int32) {
	return g.land.Bounds(hills1.ColumnPos{X: column.X, Z: column.Z, LOD: uint8(column.LOD)})
}

func (g hills) Spawn() (BlockPos, int) {
	feet, yaw := g.land.Spawn()
	return BlockPos(feet), yaw
}

// hillsBlocks is the Block for each hills1.Block.
var hillsBlocks = func() (found [len(hills1.Names)]Block) {
	for i, name := range hills1.Names {
		found[i] = generatedBlock(name)
	}
	return found
}()

// hillsCanvas is a Cell as a hills1.Canvas.
type hillsCanvas Cell

func (c *hillsCanvas) Reset(b hills1.Block) { (*Cell)(c).Reset(hillsBlocks[b]) }

func (c *hillsCanvas) Index(b hills1.Block) uint32 { return (*Cell)(c).index(hillsBlocks[b]) }

func (c *hillsCanvas) Plane(p int) *hills1.Mask {
	if p >= len(c.planes) {
		return nil
	}
	return (*hills1.Mask)(&c.planes[p])
}

// Tree yields the blocks of a tree like those in the hills, trunk first, given where the trunk starts
// and a random number that picks its kind and height.
func Tree(foot BlockPos, luck uint64) iter.Seq2[BlockPos, Block] {
	return func(yield func(BlockPos, Block) bool) {
		for at, block := range hills1.Tree(luck) {
			if !yield(foot.Offset(at.X, at.Y, at.Z), hillsBlocks[block]) {
				return
			}
		}
	}
}
