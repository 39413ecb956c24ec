// Package hills1 is version 1 of the default generator. Package terrain wraps it, and most callers
// want terrain.NewGenerator.
//
//	hills := hills1.New(seed, noise.Best())
//	hills.Generate(canvas, hills1.CellPos{X: 3, Y: 0, Z: -2})
//
// The relief is a function of x and z alone. A tile samples it for one column of cells. Each of
// those cells is painted from the tile, then given its ores, caves and trees. The sea's surface is
// y = 0, which is a border between blocks at every level.
//
// Worlds store only their edits, so this package must make the same blocks for ever, on every
// processor. The golden hashes in terrain/testdata hold it to that. A change that moves even one
// block belongs in a new version.
//
// Since terrain imports this package, this package cannot import terrain. It has its own positions
// and its own list of blocks, and paints on a [Canvas].
package hills1
