// Package schematic reads and writes other programs' builds: MagicaVoxel .vox, Sponge .schem and
// Luanti .mts.
//
//	build, err := schematic.Open(path, schematic.Options{At: place}, catalogue, worldFolder)
//	bulk := cells.Bulk{Cells: build.Cells(), Paint: build.Paint}
//
// To write one, fill a [Region]. Every reader gives its blocks in our axes, which are right-handed with
// Y up and north at −Z. Package mapping says which of our blocks each of the file's is.
package schematic
