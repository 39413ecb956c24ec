package screen

import (
	"context"
	"log/slog"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
)

// Config describes a Deck.
type Config struct {
	Window display.Window
	Logger *slog.Logger
	// Prefs is the settings to start with. SavePrefs stores a change to them, and is called in the background.
	Prefs     prefs.Prefs
	SavePrefs func(before, after prefs.Prefs) error
	// PicturePath returns the file for a new screenshot, and is called in the background.
	PicturePath func() (string, error)
	// InPage says that the window is a web page, which has other default keys, and neither vsync nor quitting.
	InPage bool
	// HasTouch, if set, reports whether the player is using a touch screen.
	HasTouch func() bool
	// Now is the clock. The default is the system's.
	Now func() time.Time
}

// Screen is a layer of the interface. Only the top one is drawn.
type Screen struct {
	// Draw lays it out, and acts on the event of the pass.
	Draw func()
	// Focus is the control that gets the keyboard whenever the screen comes to the top.
	Focus string
	// RightClicks says that it has a use for them, so that a long touch stands for one.
	RightClicks bool
	// Touched, if set, is told of every finger, before one stands in for the mouse.
	Touched func(e ui.Event)
	// Leave, if set, is called when the screen closes.
	Leave func()
	// Dropped, if set, takes a file or a folder that is dropped on the screen between games.
	Dropped func(path string)
}

// Game is a game in progress. It lies under the screens, and has the keyboard and the mouse while none is open.
type Game interface {
	Update()
	Draw(f display.Frame)
	Handle(e ui.Event)
	// Turn takes how far the mouse has moved.
	Turn(right, down float64)
	// LetGo releases every key, because a screen is opening and will get the real releases.
	LetGo()
	ShowMenu()
	// FlyAhead holds the controls for flying straight on at full speed. It fails if the player may not fly.
	FlyAhead() error
	Client() *client.Client
	Sight() display.Sight
}

// Deck is the screens that are open, one over another. It must have a screen or a game at all times.
type Deck struct {
	UI     *ui.UI
	Window display.Window
	// Prefs is the settings in force. A change to them takes effect at once, and is saved.
	Prefs prefs.Prefs
	// Game is nil between games.
	Game Game

	config   Config
	screens  []*Screen
	toast    toast
	zoom     float32
	pointing pointing

	life context.Context
	end  context.CancelFunc
	// working counts the goroutines whose results are still to come.
	working int
	results chan func()

	savedPrefs                  prefs.Prefs
	savingPrefs                 bool
	wantsPicture, savingPicture bool

	keysChecked bool
	attended    bool
	skipTyped   bool
}

// New returns a deck with no screens. It ends with its context.
func New(ctx context.Context, config Config) *Deck {
	if config.Now == nil {
		config.Now = time.Now
	}
	d := &Deck{
		UI: ui.New(config.Window), Window: config.Window, Prefs: config.Prefs,
		config: config, zoom: 1, results: make(chan func()), savedPrefs: config.Prefs,
	}
	d.life, d.end = context.WithCancel(ctx)
	d.UI.MaySlim = config.InPage
	d.UI.OnClick = func() { config.Window.Sound(display.Click) }
	return d
}

// Now returns the time on the deck's clock. Any goroutine may call it.
func (d *Deck) Now() time.Time { return d.config.Now() }

// Since returns how long ago a time was, on the deck's clock.
func (d *Deck) Since(t time.Time) time.Duration { return d.Now().Sub(t) }

// InPage reports whether the window is a web page.
func (d *Deck) InPage() bool { return d.config.InPage }

// Context returns a context that ends when the player quits.
func (d *Deck) Context() context.Context { return d.life }

// Quit asks the window to close.
func (d *Deck) Quit() { d.end() }

// Done implements [display.App].
func (d *Deck) Done() bool { return d.life.Err() != nil }

// Close quits, saves the settings, and waits for all the work in the background. No task may call it.
func (d *Deck) Close() {
	d.Quit()
	d.savePrefs()
	for d.working > 0 {
		d.finish(<-d.results)
	}
}

// Push opens a screen over the others.
func (d *Deck) Push(s *Screen) {
	if d.Game != nil {
		d.Game.LetGo()
	}
	d.screens = append(d.screens, s)
	d.UI.Focus(s.Focus)
}

// Pop closes the top screen, if there is one.
func (d *Deck) Pop() {
	top := d.Top()
	if top == nil {
		return
	}
	d.screens = d.screens[:len(d.screens)-1]
	if top.Leave != nil {
		top.Leave()
	}
	if under := d.Top(); under != nil {
		d.UI.Focus(under.Focus)
	}
}

// Clear closes every screen, from the top down.
func (d *Deck) Clear() {
	for d.Top() != nil {
		d.Pop()
	}
}

// Top returns the screen that is drawn, or nil if none is open.
func (d *Deck) Top() *Screen {
	if len(d.screens) == 0 {
		return nil
	}
	return d.screens[len(d.screens)-1]
}
