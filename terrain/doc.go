// Package terrain describes a world of blocks, and generates it.
//
//	gen, err := terrain.NewGenerator(terrain.Recipe{Generator: "hills", Seed: "42"})
//	var cell terrain.Cell
//	gen.Generate(&cell, terrain.BlockPos{X: 100, Y: 12, Z: -40}.Cell(0))
//
// A [Cell] is 32³ blocks. At level n each block is 2ⁿ m wide; only level 0 is authoritative.
// A [SurroundingsLoader] says which cells a viewer needs as it moves, and which to draw.
package terrain
