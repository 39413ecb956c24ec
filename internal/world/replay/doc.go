// Package replay records every command that a simulation is given, and plays them again.
//
//	w := journal.Start(journal.Outputs{Replay: file}, recipe, rules, onFailure)
//	w.Add(world, command, world.Apply(command))
//	err := w.Close(world)
//
//	result, err := journal.Replay(ctx, file, func(e journal.Event) error { … })
//
// docs/replays.md describes the file.
package replay
