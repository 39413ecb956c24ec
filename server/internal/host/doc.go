// Package host runs one world on one lane: the simulation, the players in it, and the beat.
//
//	h, err := host.Open(ctx, config)
//	h.Do(host.RunCommand, func(tx *host.Tx) { tx.Notify("hello") })
//	hash, err := host.Ask(h, host.RunCommand, func(tx *host.Tx) (sim.Hash, error) { return tx.World().Hash(), nil })
//	err = h.Commit(host.RunCommand, func(tx *host.Tx) error { return tx.Apply(command) })
//
// # Two halves
//
// A type says where it may be used. Any goroutine may use a [Host] or a [Session]. Everything that the
// lane owns is behind a [Tx] or a [Player], and the only way to a Tx is to be called back with one:
//
//   - [Host.Do] returns at once;
//   - [Ask] waits for the callback's result;
//   - [Host.Commit] waits until what the callback did is on disk.
//
// A callback must not block, and must not keep its Tx or a Player. No task may call Ask or Commit.
//
// # The lane's parts
//
// [Tx.Apply] passes a command to the simulation, and hands each event to the part that deals with it:
//
//	players     who is online, and messages to them
//	beats       the 20 Hz loop that advances the world
//	publisher   snapshots, and shedding them under load
//	sights      friends' places and the areas nearby, for each player
//	ground      the cells that the simulation waits for
//	changes     block changes, to the clients that follow their cells
//	commits     records on their way to the store (package commit)
//	setting     the console's stream of single edits
//	modding     mods' turns, reports, commands and fills
//	recording   the replay and the trace
//
// # A reload
//
// [Host.LoadMods] loads the mods off the lane (next_mods.go), and [Host.ChangeMods] has them take over (reload.go).
// Players' deeds wait meanwhile (held.go), and clients are then sent any new tables (offers.go).
package host
