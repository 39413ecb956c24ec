// Package sim is the engine of a world: commands go in, and events come out. It has no clock, socket
// or disk, and the same commands always give the same events.
//
//	world := sim.New(sim.Config{}, content)
//	for _, event := range world.Apply(sim.Join{Name: "ada", Body: body}) { … }
//
// The engine knows no block and no creature by name. What they do is [Content]: a block's row names
// some [Behaviour]s, which act through a [Tx], and a [Species] lists some [Goal]s, which act through a
// [Creature]. Package world joins the engine to the built-in content.
//
// Whatever lasts is changed through a Tx, which becomes one [Record]. The server saves it and answers
// with [Saved], or with [NotSaved], which undoes it whole.
//
// # The files
//
// A file is named for its job. The first of each subject is the one to read first.
//
//	the world    world, commands, events, control, slice, rules, terms, luck, hash
//	saving       tx, records, slowing
//	cells        cells, cells_ahead, attendance, afar, touching, block_search, abyss
//	entities     entities, nearness, guise, drops, missiles, obstruction
//	players      players, steering, acts, kits, condition, journal, lessons, chat, spawnpoint, arrival, beds
//	survival     vitals, harm, falls, burning, graves, pushes, strikes, bow, gliding, boats, riding
//	editing      edits, digging, creative, undo, reactions, joins
//	bulk edits   bulk, bulk_data, fills, reversals, debts
//	protection   areas, trespass, vetoes, hearings
//	blocks       behaviour, ticks, schedule_saved, random_ticks, approach, block_data, signs, wild, wild_marks
//	items        items, hands, chests, crafting
//	creatures    species, species_table, creature, kept, life, tending, pens, wounds, bouts
//	their moves  mind, errands, paths, gait, headings, jostling
//	their coming spawning, scouts, gloom, rousing
//	mods         modding, and a mod_ file for each subject of package mods
package sim
