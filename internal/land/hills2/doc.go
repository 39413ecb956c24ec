// Package hills2 is version 2 of the default generator. Package terrain wraps it, and most callers want
// terrain.NewGenerator.
//
//	hills := hills2.New(seed, noise.Best())
//	hills.Generate(&cell, canvas.CellPos{X: 3, Y: 0, Z: -2})
//
// A column of cells is made in four steps:
//
//  1. The relief, a formula of x and z alone, is sampled on a lattice. It gives the height, the rivers and the climate.
//  2. The surface, a second formula, takes those to each column of blocks, and chooses its biome and its cover.
//  3. The columns, and the trees, plants and landmarks on them, are kept as a tile.
//  4. Each cell is painted from the tile: rock and ores, the ground, caves, trees, plants and then landmarks.
//
// A coarse level samples the same relief, less the octaves that are too fine for it, so outlines hold. The sea's
// surface is y = 0, which is a border between blocks at every level.
//
// Worlds store only their edits, so this package, and those that it draws with, must make the same blocks for ever, on
// every processor. The golden hashes in terrain/testdata hold it to that. A change that moves even one block belongs in
// a new version. Outside a formula, every product of floats goes through mul.
package hills2
