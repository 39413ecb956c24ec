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
package sim
