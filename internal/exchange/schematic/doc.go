// Package schematic reads other programs' builds: Sponge .schem, .litematic, the old .schematic, structure .nbt,
// Luanti .mts and MagicaVoxel .vox. It writes .schem, .mts and .vox.
//
//	build, err := schematic.Open(path, schematic.Options{At: place}, catalogue, worldFolder)
//	bulk := history.Bulk{Bulk: cells.Bulk{Cells: build.Cells(), Paint: build.Paint}, Data: build.Data}
//
// To write one, fill a [Region]. Every reader gives its blocks in our axes, which are right-handed with
// Y up and north at −Z. Package mapping says which of our blocks each of the file's is.
package schematic
