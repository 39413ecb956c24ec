// Package replay records every command that a simulation is given, and plays them again.
//
//	w := replay.Start(replay.Outputs{Replay: file}, recipe, rules, onFailure)
//	w.Add(world, command, world.Apply(command))
//	err := w.Close(world)
//
//	result, err := replay.Replay(ctx, file, func(e replay.Event) error { … })
//
// docs/replays.md describes the file.
package replay
