// Package mapping translates between other games' blocks and ours: their names, and which way they face.
//
//	table, err := mapping.Load(terrain.BlockNamed, worldFolder)
//	match := table.FromMinecraft("minecraft:ladder[facing=east]")
//	state := mapping.BuiltIn().ToMinecraft(match.Block)
//
// The names are data. blocks.txt is the built-in table, and a world's own [File] goes over it;
// docs/builds.md gives the form of both. A name that no table has becomes the [StandIn].
//
// A lookup may try every pattern, so a reader should look up each entry of its palette once, and not
// each block. A [Table] never changes, and many goroutines may use it.
package mapping
