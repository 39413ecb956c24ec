// Command terraced is Terrace without a window: the server, bots, world tools and benchmarks.
package main

import "terrace.example/terrace/internal/ops/cli"

type grammar struct {
	cli.Root
	Serve    serve           `cmd:"" help:"Host a world."`
	Ctl      ctlCommand      `cmd:"" help:"Use the console of a server that is running."`
	Bot      botCommand      `cmd:"" help:"Join a server as a player without a window."`
	Swarm    swarmCommand    `cmd:"" help:"Load a server with many players, and measure it."`
	World    worldCommands   `cmd:"" help:"Make, check, back up, restore, copy or map a world; import and export."`
	Mod      modCommands     `cmd:"" help:"Start or check a mod."`
	Replay   replayCommand   `cmd:"" help:"Run a recorded game again, and print its events."`
	Discover discoverCommand `cmd:"" help:"List the games on the local network."`
	Relay    relayCommand    `cmd:"" help:"Let players reach hosts that are behind routers."`
	Party    partyCommand    `cmd:"" help:"Meet others with no server: one of you hosts."`
	Bench    benchCommands   `cmd:"" help:"Measure this machine."`
}

func main() { cli.Main("terraced", "Host Terrace worlds, and look into them.", new(grammar), longHelp) }
