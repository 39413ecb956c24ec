// Command terraced is Terrace without a window: the server, bots, world tools and benchmarks.
package main

import "terrace.example/terrace/internal/cli"

type grammar struct {
	cli.Root
	Serve serve         `cmd:"" help:"Host a world."`
	Bot   botCommand    `cmd:"" help:"Join a server as a player without a window."`
	Swarm swarmCommand  `cmd:"" help:"Load a server with many players, and measure it."`
	World worldCommands `cmd:"" help:"Make, describe, count or map a world."`
	Bench benchCommands `cmd:"" help:"Measure this machine."`
}

func main() { cli.Main("terraced", "Host Terrace worlds, and look into them.", new(grammar)) }
