package menus

import (
	"context"
	"errors"

	"terrace.example/terrace/internal/app/hud"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/protocol"
)

// playing is a game that has started.
type playing struct {
	plan launch.Plan
	game *launch.Game
	// finished is to be closed once the game has closed.
	finished chan struct{}
}

// start shows progress until a game has begun, has failed to begin, or is cancelled. The game's chat opens with any
// news.
func (a *App) start(plan launch.Plan, news ...string) {
	launcher, chat, progress := a.config.Launcher, hud.NewChat(a.Deck), new(launch.Progress)
	launcher.Player.Name = a.name()
	launcher.Player.View = a.View()
	launcher.Player.OnChat = chat.Add
	launcher.Player.Prose = true
	ctx, cancel := context.WithCancel(a.Context())
	ready, finished := a.idle, make(chan struct{})
	a.idle = finished
	a.failure = nil
	a.Push(&screen.Screen{Focus: "Cancel", Leave: cancel, Draw: func() { a.drawProgress(plan, progress) }})
	a.Background(func() func() {
		<-ready // a world must have closed before it can open again
		game, err := launcher.Start(ctx, plan, progress)
		if err != nil {
			return func() {
				if ctx.Err() == nil {
					a.Pop()
					a.fail(plan.Failure(), err, plan)
				}
				close(finished)
			}
		}
		a.Window.Expect(game.Client)
		unsaved := a.remember(plan)
		return func() {
			a.Warn(unsaved)
			started := &playing{plan, game, finished}
			if ctx.Err() != nil {
				a.closeGame(started, func() {})
				return
			}
			for _, line := range news {
				chat.Add(protocol.Chat{Text: line})
			}
			a.enter(started, chat)
		}
	})
}

// remember adds a server that has been joined to the recent ones.
func (a *App) remember(plan launch.Plan) error {
	if remote, ok := plan.(launch.Remote); ok && !a.config.Unattended {
		return prefs.Remember(a.config.Files.Recent, remote.Address)
	}
	return nil
}

// enter hands the window to a game.
func (a *App) enter(p *playing, chat *hud.Chat) {
	config := hud.Config{
		Client: p.game.Client, Runtime: a.config.Launcher.Player.Runtime, Chat: chat,
		Name: p.game.Name, View: p.game.View, Leave: a.leave, Shot: a.config.Shot, Builds: a.config.Files.Builds,
		Maps: a.maps,
	}
	if p.game.Solo() {
		config.Host = ownWorld{a, p.game}
	}
	a.playing = p
	hud.Start(a.Deck, config)
	// The place and the direction that flags give are for the first game alone.
	a.config.Launcher.Player.At, a.config.Look = nil, nil
}

// leaveIfEnded leaves a game that has ended by itself, and says why.
func (a *App) leaveIfEnded() {
	p := a.playing
	err := p.game.Err()
	if err == nil {
		return
	}
	a.leave()
	if p.game.Stopped() && a.config.First != nil {
		a.Quit() // the stop command ends a program that was started for this one game
	} else {
		a.fail("The game has ended", err, p.plan)
	}
}

// leave ends the game, and shows the main menu.
func (a *App) leave() {
	a.Clear()
	savePicture := a.photograph()
	a.closeGame(a.playing, savePicture)
	a.playing, a.Game = nil, nil
	a.showMain()
}

// closeGame closes a game in the background, after some work that needs its folder.
func (a *App) closeGame(p *playing, first func()) {
	a.Background(func() func() {
		first()
		err := p.game.Close()
		close(p.finished)
		return func() {
			a.Warn(err)
			if a.Done() {
				a.failure = errors.Join(a.failure, err)
			}
		}
	})
}

func (a *App) drawProgress(plan launch.Plan, progress *launch.Progress) {
	u := a.UI
	bar, foot := a.WaitingPage(plan.Title(), words.Capital(progress.Stage())+"…")
	a.Sweep(bar)
	if party, ok := plan.(launch.Party); ok && progress.AwaitsHolder() {
		if u.Button(foot.Part(1, 2), "Start a new world instead", ui.Plain) {
			party.NewWorld = true
			a.Pop()
			a.start(party)
			return
		}
		foot = foot.Part(0, 2)
	}
	a.Back(foot, "Cancel")
}
