// Package launch starts a game in any of its ways, and ends all that it started.
//
//	game, err := launcher.Start(ctx, launch.Solo{World: dir}, new(launch.Progress))
//	defer game.Close()
package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/net/lan"
	"terrace.example/terrace/internal/net/party"
	"terrace.example/terrace/internal/net/relay"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/server"
)

// Launcher starts one player's games.
type Launcher struct {
	// Player is the client's configuration, all but the server's address.
	Player client.Config
	// Parties is the folder for the worlds of the parties that this player hosts.
	Parties string
}

// Plan is a [Solo], a [Remote] or a [Party].
type Plan interface {
	// Title says what is going on, and Failure what could not be done.
	Title() string
	Failure() string
	// prepare starts whatever the game needs, and returns the way to it.
	prepare(context.Context, Launcher, *Game, *Progress) (client.Config, error)
}

// Progress is how far a start has got. Any goroutine may read it.
type Progress struct {
	stage atomic.Pointer[string]
	party atomic.Pointer[party.Party]
}

func (p *Progress) reach(stage string) { p.stage.Store(&stage) }

// Stage returns a phrase that says what the start is doing.
func (p *Progress) Stage() string {
	if stage := p.stage.Load(); stage != nil {
		return *stage
	}
	if meeting := p.party.Load(); meeting != nil {
		return meeting.Status()
	}
	return "starting"
}

// AwaitsHolder reports whether a party waits only for the peer that has its world.
func (p *Progress) AwaitsHolder() bool {
	meeting := p.party.Load()
	return meeting != nil && meeting.AwaitsHolder()
}

// Start returns once the player is in the world.
func (l Launcher) Start(ctx context.Context, plan Plan, progress *Progress) (*Game, error) {
	g := &Game{Name: l.Player.Name, View: l.Player.View}
	config, err := plan.prepare(ctx, l, g, progress)
	if err == nil {
		progress.reach("joining")
		g.Client, err = client.Join(ctx, config)
	}
	if err != nil && g.party != nil && g.party.Met() {
		err = g.party.Explain(err)
	}
	if err != nil {
		return nil, errors.Join(err, g.Close())
	}
	return g, nil
}

// Nearby listens for a moment, and returns the games on the local network.
func (Launcher) Nearby(ctx context.Context) ([]lan.Game, error) {
	return lan.Discover(ctx, 1500*time.Millisecond)
}

// Solo is a world on this machine.
type Solo struct {
	// World is its folder, and Name what it is called.
	World, Name string
	NewWorld
}

// Title implements [Plan].
func (s Solo) Title() string { return "Opening " + cmp.Or(s.Name, "the world") }

// Failure implements [Plan].
func (Solo) Failure() string { return "The world could not be opened" }

func (s Solo) prepare(ctx context.Context, l Launcher, g *Game, progress *Progress) (_ client.Config, err error) {
	progress.reach("reading the world")
	g.Server, err = l.hostHere(ctx, s.World, s.NewWorld)
	if err == nil {
		g.dir = s.World
		g.title = cmp.Or(s.Name, g.Name+"'s world")
		l.Player.Address = g.Server.Addr().String()
		l.Player.Rejoin = 0 // a server in this process does not come back
	}
	return l.Player, err
}

// Remote is someone else's server.
type Remote struct{ Address string }

// Title implements [Plan].
func (r Remote) Title() string { return "Joining " + Brief(r.Address) }

// Failure implements [Plan].
func (Remote) Failure() string { return "The game could not be joined" }

//nolint:unparam // the other plans can fail
func (r Remote) prepare(_ context.Context, l Launcher, _ *Game, _ *Progress) (client.Config, error) {
	l.Player.Address = r.Address
	return l.Player, nil
}

// Brief returns an address that is short enough to show.
func Brief(address string) string {
	if invite, err := relay.ParseInvite(address); err == nil {
		return fmt.Sprintf("%.8s…@%s", invite, invite.Relay)
	}
	return names.Printable(address)
}

// Party is a game with no server. Starting it fills in the Config's Player, Logger and Start, and its World if that is
// empty.
type Party struct {
	party.Config
	Makes NewWorld
	// Listening, if set, is told the peer's port.
	Listening func(port int)
	// Met, if set, is told who hosts, and whether that is this peer.
	Met func(host string, here bool)
}

// Title implements [Plan].
func (p Party) Title() string { return "Meeting the party " + p.Name }

// Failure implements [Plan].
func (Party) Failure() string { return "The party could not meet" }

func (p Party) prepare(ctx context.Context, l Launcher, g *Game, progress *Progress) (_ client.Config, err error) {
	p.Player, p.Logger = l.Player.Name, l.Player.Logger
	p.World = cmp.Or(p.World, party.Folder(l.Parties, p.Name))
	p.Start = func() (*server.Server, error) { return l.hostHere(ctx, p.World, p.Makes) }
	g.party, err = party.Open(p.Config)
	if err != nil {
		return l.Player, err
	}
	progress.party.Store(g.party)
	if p.Listening != nil {
		p.Listening(g.party.Port())
	}
	if err := g.party.Meet(ctx); err != nil {
		return l.Player, err
	}
	g.Server = g.party.Server()
	if p.Met != nil {
		p.Met(g.party.Host(), g.Server != nil)
	}
	return g.party.Route(l.Player), nil
}
