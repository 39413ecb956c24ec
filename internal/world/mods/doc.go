// Package mods runs a world's Lua mods inside the simulation. docs/modding.md is their manual.
//
//	sources, err := mods.Read(worldFolder)
//	set := mods.Start(sources, world)
//	refusal := set.Before(mods.Happening{Kind: mods.Dig, Player: id, At: at, Block: block})
//	if due, ok := set.Next(); ok {
//		set.Turn(due.Mod)
//	}
//
// Apart from Read, it has no clock, socket or disk. A call into a mod changes nothing at once: its
// [Effects] are gathered, and the world applies them whole when the cells for them have arrived.
//
// A call that fails is undone alone (failures.go). One that works is paid for at the mod's rates (prices.go),
// and the mod's next calls wait until it is within them again.
package mods
