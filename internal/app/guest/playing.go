package guest

import (
	"net/url"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/hud"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/terrain"
)

const (
	// groundTime is how long the progress waits for ground. There may be none in view.
	groundTime = 20 * time.Second
	// steadyTime is how long a connection must last for the pauses between tries to start afresh.
	steadyTime = 30 * time.Second
)

// playing is one connection of a visit.
type playing struct {
	*visit
	client *client.Client
	route  *route
	view   terrain.View
	// linked is when the address last followed a watcher's camera.
	began, linked time.Time
	// loading is the screen that shows until there is ground.
	loading *screen.Screen
}

// enter hands the window to a game.
func (a *App) enter(p *playing) {
	game := hud.Config{
		Client: p.client, Runtime: a.config.Runtime, Chat: p.chat, Name: p.name, View: p.view,
		Leave: a.leave, Shot: p.shot, Watching: p.watching,
	}
	if !a.storage.forgetful.Load() { // the first screen has said so
		game.Maps = a.maps
	}
	if a.about.Watchable {
		game.Share = a.shareView
	}
	hud.Start(a.Deck, game)
	a.playing, a.groundShown = p, false
	p.began = a.Now()
	p.entered = true
	p.at, p.shot.Look = nil, nil // the server knows where a player was
	if !p.watching {
		a.Prefs.Name = p.name
	}
	a.changeLink(func(query url.Values) { query.Del(reloadedWord) })
	p.loading = &screen.Screen{Draw: func() {
		if !a.groundShown {
			a.drawProgress(p.visit, "Loading the ground…")
		}
	}}
	a.Push(p.loading)
}

// follow acts on what has become of a game since the last frame.
func (a *App) follow(p *playing) {
	if a.Top() == p.loading && (a.groundShown || a.Since(p.began) > groundTime) {
		a.Pop()
	}
	if p.watching && a.Since(p.linked) >= linkEvery {
		a.followCamera(p)
	}
	err := p.client.Err()
	if address := p.route.elsewhere.Load(); address != nil {
		err = sentAway(*address)
	}
	if err == nil {
		return
	}
	if a.Since(p.began) > steadyTime {
		p.failures = 0
	}
	a.fail(p.visit, err)
}

// leave ends the visit, and shows the first screen.
func (a *App) leave() {
	a.endGame()
	a.leaveLink()
	a.showWelcome()
}

// endGame closes every screen, and the game if there is one.
func (a *App) endGame() {
	a.Clear()
	if a.playing != nil {
		a.closeClient(a.playing.client)
	}
	a.playing, a.Game = nil, nil
}

func (a *App) closeClient(c *client.Client) {
	a.Background(func() func() {
		c.Close()
		return func() {}
	})
}
