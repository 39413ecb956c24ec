// Package party lets friends play with no server: they find one another, and one of them hosts.
//
//	p, err := party.Open(config)
//	defer p.Close()
//	err = p.Meet(ctx)
//	c, err := client.Join(ctx, p.Route(playerConfig))
//
// Each peer links to those that it can reach, times the links, and sends a report of them, which the
// others pass on. When the reports have stopped changing, each peer computes [elect] from them, and
// votes for that set of reports. The winner hosts only once everyone in the set has voted for it, and
// never votes again, so peers that are connected cannot have two hosts. Every peer's port then leads
// to the game.
package party
