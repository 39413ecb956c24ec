package launch

import (
	"cmp"
	"context"
	"errors"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/party"
	"terrace.example/terrace/internal/net/web"
	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// Game is a game that has started.
type Game struct {
	Client *client.Client
	// Server is nil unless the game is hosted here.
	Server *server.Server
	// Name is the player's.
	Name string
	View terrain.View

	party *party.Party
	// title and dir are a solo game's name and folder.
	title, dir string
}

// Solo reports whether the game is this player's own, though others may have joined.
func (g *Game) Solo() bool { return g.Server != nil && g.party == nil }

// Stopped reports whether a game that is hosted here has been stopped.
func (g *Game) Stopped() bool {
	if g.Server == nil {
		return false
	}
	select {
	case <-g.Server.Stopped():
		return true
	default:
		return false
	}
}

// Err returns why the game has ended, or nil. It does not wait, except for a moment when a party has just ended.
func (g *Game) Err() error {
	switch {
	case g.Stopped():
		return errors.New("the server has stopped")
	case g.party != nil:
		return cmp.Or(g.party.Err(), g.party.Explain(g.Client.Err()))
	}
	return g.Client.Err()
}

// Wait returns when the context or the game has ended. A game that is hosted here goes on whatever
// becomes of its host's own player.
func (g *Game) Wait(ctx context.Context) error {
	ended, over := g.Client.Done(), (<-chan struct{})(nil)
	if g.Server != nil {
		ended = g.Server.Stopped()
	} else if g.party != nil {
		over = g.party.Done()
	}
	select {
	case <-ctx.Done():
		return nil
	case <-ended:
	case <-over:
	}
	if g.Stopped() {
		return nil
	}
	return g.Err()
}

// Pause stops a solo game, or starts it again.
func (g *Game) Pause(on bool) {
	command := "resume"
	if on {
		command = "pause"
	}
	_, _ = g.Server.Execute(command) // it fails only as the server stops
}

// Difficulty reads a solo game's from its settings.
func (g *Game) Difficulty() (game.Difficulty, error) {
	set, err := config.Load(g.dir)
	return set.GameDifficulty(), err
}

// SetDifficulty changes a solo game's, now and for good.
func (g *Game) SetDifficulty(difficulty game.Difficulty) error {
	if err := config.Set(g.dir, "difficulty", difficulty.String()); err != nil {
		return err
	}
	_, err := g.Server.Execute("reload settings")
	return err
}

// OpenLAN lets those on the local network into a solo game. It serves the page for browsers too, if the program has it.
func (g *Game) OpenLAN() error {
	if _, err := g.Server.OpenLAN(g.title); err != nil || !web.HasPage() {
		return err
	}
	// A browser keeps a player's key by the page's address, so the port should be the same each evening.
	const usualAddress, anyFree = ":7877", ":0"
	_, err := g.Server.OpenWeb(server.Web{Address: usualAddress, Title: g.title})
	if err != nil {
		_, err = g.Server.OpenWeb(server.Web{Address: anyFree, Title: g.title})
	}
	return err
}

// Close leaves the game, and saves it if it is hosted here. No task may call it.
func (g *Game) Close() error {
	if g.Client != nil {
		g.Client.Close()
	}
	switch {
	case g.party != nil:
		return g.party.Close()
	case g.Server != nil:
		return g.Server.Close()
	}
	return nil
}
