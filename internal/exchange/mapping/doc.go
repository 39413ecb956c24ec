// Package mapping translates between other games' blocks and ours: their names, and their states.
//
//	table, err := mapping.Load(terrain.BlockNamed, worldFolder)
//	match := table.FromMinecraft("minecraft:ladder[facing=east]")
//	state := mapping.BuiltIn().ToMinecraft(match.Block)
//
// The names are data. The folder tables has the built-in ones, and a world's own [File] goes over them; docs/builds.md
// gives its form. A name that no table has is guessed from its words, or becomes the [standIn].
//
// Reading a state gives a pose, and the block takes the nearest that it has. Writing tries each of a block's names, and
// takes the one that reads back nearest. A block that has no name is written as the one that looks most like it.
//
// A lookup may try every pattern, so a reader should look up each entry of its palette once, and not
// each block. A [Table] never changes, and many goroutines may use it.
package mapping
