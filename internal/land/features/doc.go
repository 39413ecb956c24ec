// Package features lays mods' ores, plants and structures over a generator's land.
//
//	ledger = ledger.Next(declared, editedColumns) // when the declarations change
//	gen, err := features.Over(land, features.World{Seed: seed, Ledger: ledger, Block: blockWithID})
//
// A [Feature] is plain data, and its places depend only on the seed, the bare land and itself. Where two want the same
// block, a structure has it before a plant or an ore, and otherwise their hashes decide.
//
// Worlds store only how they differ from what is generated, so that must never change under an edit. The [Ledger] sees
// to it: a column of cells keeps the features that the world had when the column was first edited. For the same reason
// this package must make the same blocks from the same ledger for ever, and at level 0 it may go by nothing about a
// mod's block but its ID, as the mod may be gone. A change that moves a block needs a new ledgerVersion.
package features
