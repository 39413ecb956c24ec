// Package screens is all that a player reads, clicks or presses: the menus, and the controls and
// displays of a game. It needs no window.
//
//	app := screens.New(ctx, config)
//	defer app.Close()
//	for !app.Done() {
//		app.Handle(event) // for each
//		app.Update()
//		canvas := app.Draw(frame)
//	}
//
// One thread makes all of those calls, and none waits for a disk or a socket.
package screens

import (
	"context"
	"log/slog"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// Window is what the screens ask of the window that shows them.
type Window interface {
	ui.Clipboard
	// Expect is told of a game that has been joined, before [App.Client] gives it, and from another goroutine.
	Expect(rt *runtime.Runtime, c *client.Client)
	// KeyLabel returns what is printed on a key, in the player's layout.
	KeyLabel(key ui.Key) string
	// Eye returns where the player looks from.
	Eye(self client.Self) [3]float64
	// Swing swings the player's arm.
	Swing()
	Sound(sound Sound)
}

// Sound is one that the interface makes.
type Sound uint8

// The sounds.
const (
	Click Sound = iota
	Crafted
	Chime
)

// Config describes an App.
type Config struct {
	Window   Window
	Launcher launch.Launcher
	Files    Files
	// Prefs is the settings to start with, and Problems what was wrong with their file. Only those
	// that the player then changes are saved.
	Prefs    prefs.Prefs
	Problems []error
	Version  string
	// First, if set, is a game to start without going through the menus.
	First launch.Plan
	// Look and Time, if set, replace the player's direction at the start and the world's time of day.
	Look  *protocol.Look
	Time  *protocol.Tick
	NoHUD bool
	// Unattended is for taking a picture: there are no hints, and any failure ends the app.
	Unattended bool
}

// Files is where the player's own things are.
type Files struct{ Settings, Recent, Worlds, Screenshots string }

// App is the state of the whole interface.
type App struct {
	config Config
	log    *slog.Logger
	ui     *ui.UI
	stack  []*screen
	play   *play // nil between games

	prefs, saved prefs.Prefs
	saving       bool

	life    context.Context
	end     context.CancelFunc
	working int // goroutines whose results are still to come
	results chan func()
	// idle is closed once the latest game has closed, or has failed to start.
	idle chan struct{}
	// failure is what the program exits with.
	failure error
	// attended is set once somebody has touched the keyboard or the mouse.
	attended bool
	// spent is set while the last event is a key that did something, so that it is not also typed.
	spent                       bool
	wantsPicture, savingPicture bool
	zoom                        float32
	toast                       toast
}

// screen is a layer of the interface. Only the top one is drawn.
type screen struct {
	draw func()
	// focus is the control that has the keyboard when it comes to the top.
	focus string
	// leave, if set, is called when it is taken off.
	leave func()
	// pauses is set on the game's menu.
	pauses bool
}

// New returns an app that shows the main menu, or has begun to start the first game. It ends with
// its context.
func New(ctx context.Context, config Config) *App {
	a := &App{
		config: config, log: config.Launcher.Player.Logger, ui: ui.New(config.Window),
		prefs: config.Prefs, saved: config.Prefs, results: make(chan func()), idle: make(chan struct{}), zoom: 1,
	}
	close(a.idle)
	a.life, a.end = context.WithCancel(ctx)
	a.ui.OnClick = func() { config.Window.Sound(Click) }
	for _, problem := range config.Problems {
		a.log.Warn("a setting was ignored", "cause", problem.Error())
	}
	a.showMain()
	if config.First != nil {
		a.start(config.First)
	} else if len(config.Problems) > 0 {
		a.showProblems()
	}
	return a
}

// background runs work on a goroutine, and then what it returns on the app's thread.
func (a *App) background(work func() (then func())) {
	a.working++
	go func() { a.results <- work() }()
}

func (a *App) finish(then func()) {
	a.working--
	then()
}

// Update takes in what has finished since the last frame, and lets the game act.
func (a *App) Update() {
	for more := true; more; {
		select {
		case then := <-a.results:
			a.finish(then)
		default:
			more = false
		}
	}
	if a.play != nil {
		a.play.update()
	}
	if !a.ui.Dragging() {
		a.savePrefs()
	}
}

// Done reports whether the player has quit.
func (a *App) Done() bool { return a.life.Err() != nil }

// Close leaves any game and saves the settings. It returns a failure that the player did not move
// on from, or one in closing. No task may call it.
func (a *App) Close() error {
	a.end()
	a.savePrefs()
	if a.play != nil {
		a.leave()
	}
	for a.working > 0 {
		a.finish(<-a.results)
	}
	return a.failure
}

// Prefs returns the settings as they are now.
func (a *App) Prefs() prefs.Prefs { return a.prefs }

// savePrefs saves any change, one save at a time.
func (a *App) savePrefs() {
	if a.saving || a.prefs == a.saved {
		return
	}
	before, after := a.saved, a.prefs
	a.saving, a.saved = true, after
	a.background(func() func() {
		err := prefs.Save(a.config.Files.Settings, before, after)
		return func() {
			a.saving = false
			a.warn(err)
			a.savePrefs()
		}
	})
}

func (a *App) push(s *screen) {
	if a.play != nil {
		a.play.letGo()
	}
	a.stack = append(a.stack, s)
	a.ui.Focus(s.focus)
}

func (a *App) pop() { a.popTo(len(a.stack) - 1) }

// popTo leaves a number of screens.
func (a *App) popTo(depth int) {
	for len(a.stack) > depth {
		top := a.top()
		a.stack = a.stack[:len(a.stack)-1]
		if top.leave != nil {
			top.leave()
		}
	}
	if top := a.top(); top != nil {
		a.ui.Focus(top.focus)
	}
}

func (a *App) top() *screen {
	if len(a.stack) == 0 {
		return nil
	}
	return a.stack[len(a.stack)-1]
}

// toast is a sentence at the top of the window, for a few seconds.
type toast struct {
	text  string
	style ui.Style
	until time.Time
}

func (a *App) tell(text string) { a.toast = toast{text, ui.Body, time.Now().Add(4 * time.Second)} }

// warn tells of a failure, if there was one, that needs no answer.
func (a *App) warn(err error) {
	if err != nil {
		a.log.Warn(err.Error())
		a.toast = toast{sentence(err), ui.Body.In(ui.Alarm), time.Now().Add(10 * time.Second)}
	}
}

func (a *App) drawToast() {
	if u := a.ui; time.Now().Before(a.toast.until) {
		for i, line := range u.Wrap(a.toast.text, u.Bounds().W*0.8, ui.Body) {
			u.Tag(u.Bounds().W/2, margin+float32(i)*ui.Body.Leading(), line, a.toast.style.At(ui.Middle))
		}
	}
}
