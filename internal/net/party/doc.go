// Package party lets friends play with no server: they find one another, and one of them hosts.
//
//	p, err := party.Open(config)
//	defer p.Close()
//	err = p.Meet(ctx)
//	c, err := client.Join(ctx, p.Route(playerConfig))
//
// Each peer links to those that it can reach, times the links, and floods a record of them. When the
// records have held still, each computes [elect] and votes for the view that it did so from. The
// winner hosts only once everyone in that view has voted for it, and never votes again, so peers
// that are connected cannot have two hosts. Every peer's port then leads to the game.
package party
