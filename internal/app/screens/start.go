package screens

import (
	"context"
	"errors"
	"time"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/net/identity"
	"terrace.example/terrace/terrain"
)

// unattendedWait is how long the failure of a game from the command line is shown if nobody is
// there, so that a script gets its exit status.
const unattendedWait = 10 * time.Second

func (a *App) view() terrain.View { return terrain.View{Metres: a.prefs.View, Detail: a.prefs.Detail} }

// start shows progress until a game has begun, has failed to, or is called off.
func (a *App) start(plan launch.Plan) {
	launcher, talk, progress := a.config.Launcher, new(chat), new(launch.Progress)
	launcher.Player.Name, launcher.Player.View, launcher.Player.OnChat = a.name(), a.view(), talk.add
	ctx, cancel := context.WithCancel(a.life)
	// A world must have closed before it can open again.
	ready, finished := a.idle, make(chan struct{})
	a.idle, a.failure = finished, nil
	a.push(&screen{focus: "Cancel", leave: cancel, draw: func() { a.drawProgress(plan, progress) }})
	a.background(func() func() {
		<-ready
		game, err := launcher.Start(ctx, plan, progress)
		if err == nil {
			a.config.Window.Expect(launcher.Player.Runtime, game.Client)
		}
		var unsaved error
		if remote, ok := plan.(launch.Remote); ok && err == nil && !a.config.Unattended {
			unsaved = prefs.Remember(a.config.Files.Recent, remote.Address)
		}
		return func() {
			a.warn(unsaved)
			switch {
			case ctx.Err() != nil && err == nil:
				a.closeGame(game, finished)
			case err == nil:
				a.popTo(0)
				a.play = newPlay(a, plan, game, talk, finished)
			case ctx.Err() == nil:
				a.pop()
				a.fail(plan.Failure(), err, plan)
				fallthrough
			default:
				close(finished)
			}
		}
	})
}

func (a *App) closeGame(game *launch.Game, finished chan struct{}) {
	a.background(func() func() {
		err := game.Close()
		close(finished)
		return func() {
			a.warn(err)
			if a.Done() {
				a.failure = errors.Join(a.failure, err)
			}
		}
	})
}

// leave ends the game, and shows the main menu.
func (a *App) leave() {
	a.popTo(0)
	a.closeGame(a.play.game, a.play.finished)
	a.play = nil
	a.showMain()
}

func (a *App) drawProgress(plan launch.Plan, progress *launch.Progress) {
	const sweep = 1500 // milliseconds
	u, stage := a.ui, capital(progress.Stage())+"…"
	body, foot := a.page(plan.Title(), narrow, 2*ui.Body.Leading()+2*ui.Gap+6)
	bar := body.CutBottom(6, 0)
	u.Paragraph(&body, stage, ui.Body.In(ui.Dim))
	u.Box(bar, 3, ui.Well)
	u.Clip(bar, func() {
		along := float32(time.Now().UnixMilli()%sweep) / sweep
		u.Box(ui.Rect{X: bar.X + bar.W*(1.3*along-0.3), Y: bar.Y, W: 0.3 * bar.W, H: bar.H}, 3, ui.Green)
	})
	if party, ok := plan.(launch.Party); ok && progress.AwaitsHolder() {
		if u.Button(foot.Column(1, 2), "Start a new world instead", ui.Plain) {
			party.NewWorld = true
			a.pop()
			a.start(party)
			return
		}
		foot = foot.Column(0, 2)
	}
	a.back(foot, "Cancel")
}

// fail says in words why there is no game, and offers to try again.
func (a *App) fail(title string, err error, plan launch.Plan) {
	a.failure = err
	if a.config.Unattended {
		a.end()
		return
	}
	a.log.Error(err.Error(), "event", "game_failed")
	text, again, look, accept := sentence(err), "Try again", ui.Primary, func() error { return nil }
	var changed *identity.ChangedError
	if errors.As(err, &changed) {
		title, again, look, accept = "This server's key has changed", "Accept the new key and join", ui.Danger, changed.Accept
		text = "This is not the server that you met at " + changed.Address + " before. Its host may have made a new world, or somebody may be posing as it.\n\n" +
			"Known key:  " + changed.Known + "\nNew key:  " + changed.Offered + "\n\nAccept it only if the host confirms the change."
	}
	var scroll ui.Scroll
	shown := time.Now()
	a.push(&screen{focus: "Back", draw: func() {
		if !a.attended && time.Since(shown) > unattendedWait {
			a.end()
		}
		foot := a.say(title, text, ui.Body, &scroll)
		if a.ui.Button(foot.Column(0, 2), "Back", ui.Plain) || a.escaped() {
			a.failure = nil
			a.pop()
		} else if a.ui.Button(foot.Column(1, 2), again, look) {
			a.pop()
			a.background(func() func() {
				err := accept()
				return func() {
					a.warn(err)
					if err == nil && a.play == nil {
						a.start(plan)
					}
				}
			})
		}
	}})
}
