// Package mods runs a world's Lua mods inside the simulation. docs/modding.md is their manual, and docs/mod-api.md is
// written from this package's subjects.
//
//	sources, err := mods.Read(worldFolder)
//	set := mods.Start(sources, world)
//	refusal := set.Before(mods.Happening{Kind: mods.Dig, Name: "ada", At: at, Block: block})
//	if due, ok := set.Next(); ok {
//		set.Turn(due.Mod)
//	}
//
// Apart from reading sources, it has no clock, socket or disk.
//
// # A call
//
// A call into a mod changes nothing at once: its [Effects] are gathered, and the world applies them whole when the
// cells for them have arrived. A call that fails is undone alone. One that works is paid for at the mod's rates, and
// the mod's next calls wait until it is within them again.
//
// A mod may call another, which then adds to the caller's effects at the caller's expense. So a function of the API
// takes whose a thing is from its own mod, and must not take the pending effects to be that mod's alone. It must not
// ask the [World] anything while its mod is loading.
//
// # The files
//
// These run mods, whatever they do:
//
//	source, folder, flaws       reading a mod, and what is wrong with it
//	set, reload, closing        starting, replacing and ending the mods
//	turns, failures             making a call, and undoing it
//	effects, cell_list, world   what a call has done, and applying that
//	limits, prices              what a call and a mod may use
//	api, fields                 the list of subjects, and reading a script's arguments
//
// Each subject of the API is a file that describes it, which is named first, and those that help that one:
//
//	additions*, groups, queries                               blocks, items and recipes
//	hooks, callbacks, chores, memos, block_timers, slots      what blocks and items do; upkeep has their orders
//	creatures, creature_*                                     creatures
//	generation, structures                                    ores, plants and structures
//	commands, privileges                                      commands
//	events_manual, events, vetoes, guards, chat, harm         events, and refusing them
//	blocks                                                    reading and setting blocks
//	regions, find, bulk*, boxes, box_grid, areas              boxes and areas
//	players, roster, vitals, condition                        players
//	forms, form_*                                             forms
//	display, display_cues                                     text, marks, sounds and particles
//	data                                                      saved data
//	timers, jobs                                              time
//	date                                                      the date
//	neighbours                                                settings, and calls to other mods
//
// What needs no sandbox is in packages of its own: manifest, manual, forms, screens, audio and anatomy.
package mods
