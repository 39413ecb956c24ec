package menus

import (
	"errors"
	"time"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/net/identity"
)

// unattendedWait is how long a failure is shown if nobody has touched the keyboard or the mouse. The program then
// exits, so that a script that started it gets the exit status.
const unattendedWait = 10 * time.Second

// failureScreen says why there is no game, and offers to try again.
type failureScreen struct {
	*App
	plan        launch.Plan
	title, text string
	// again and look are the label and the look of the button that tries again.
	again string
	look  ui.Look
	// prepare runs in the background before the next try.
	prepare func() error
	shown   time.Time
	scroll  ui.Scroll
}

func (a *App) fail(title string, err error, plan launch.Plan) {
	a.failure = err
	if a.config.Unattended {
		a.Quit()
		return
	}
	a.log.Error(err.Error(), "event", "game_failed")
	f := &failureScreen{
		App: a, plan: plan, title: title, text: screen.Sentence(err), shown: a.Now(),
		again: "Try again", look: ui.Primary, prepare: func() error { return nil },
	}
	if changed, ok := errors.AsType[*identity.ChangedError](err); ok {
		f.title = "This server's key has changed"
		f.text = "This is not the server that you met at " + changed.Address + " before. " +
			"Its host may have made a new world, or somebody may be posing as it.\n\n" +
			"Known key:  " + changed.Known + "\nNew key:  " + changed.Offered + "\n\n" +
			"Accept it only if the host confirms the change."
		f.again, f.look = "Accept the new key and join", ui.Danger
		f.prepare = changed.Accept
	}
	a.Push(&screen.Screen{Focus: "Back", Draw: f.draw})
}

func (f *failureScreen) draw() {
	if !f.Attended() && f.Since(f.shown) > unattendedWait {
		f.Quit()
	}
	foot := f.Say(f.title, f.text, &f.scroll)
	if f.UI.Button(foot.Part(0, 2), "Back", ui.Plain) || f.Escaped() {
		f.failure = nil
		f.Pop()
	} else if f.UI.Button(foot.Part(1, 2), f.again, f.look) {
		f.Pop()
		f.tryAgain()
	}
}

func (f *failureScreen) tryAgain() {
	f.Background(func() func() {
		err := f.prepare()
		return func() {
			f.Warn(err)
			if err == nil && f.playing == nil {
				f.start(f.plan)
			}
		}
	})
}
