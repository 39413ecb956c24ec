// Package mods runs a world's Lua mods inside the simulation. docs/modding.md is their manual.
//
//	sources, err := mods.Read(worldFolder)
//	set := mods.Start(sources, world)
//	refusal := set.Before(mods.Happening{Kind: mods.Dig, Player: id, At: at, Block: block})
//	if due, ok := set.Next(); ok {
//		set.Turn(due.Mod)
//	}
//
// But for Read, it has no clock, socket or disk. A call into a mod changes nothing at once: its
// effects gather in a [Deed], which the world carries out whole when the cells for it have arrived.
package mods
