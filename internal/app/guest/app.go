// Package guest is what a visitor to a server's web page sees: the first screen, their identity, and why they are not
// in the game. It joins the one server that the page came from, and hands the game to package hud.
//
//	app := guest.New(ctx, guest.Config{Window: window, Page: tab, Runtime: rt, Logger: log})
//	defer app.Close()
//	window.Show(app)
//
// It reaches the browser only through a [page.Page], so its tests need none. All that it imports is in every visitor's
// download.
package guest

import (
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"time"

	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/app/ui"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/internal/view/page"
	"terrace.example/terrace/runtime"
)

// Config describes an App.
type Config struct {
	Window  display.Window
	Page    page.Page
	Runtime *runtime.Runtime
	Logger  *slog.Logger
	// Now is the clock. The default is the system's.
	Now func() time.Time
}

// App is the whole interface of the web page. It is a [display.App].
type App struct {
	*screen.Deck
	config  Config
	page    page.Page
	storage storage
	maps    *chart.Shelf
	key     ed25519.PrivateKey
	// about is the latest that the server has said of itself.
	about page.About
	// playing is nil between games.
	playing *playing
	// connecting is the screen of the latest attempt to join.
	connecting *screen.Screen
	// groundShown is set while the game has terrain on screen.
	groundShown bool
}

// New returns an app that shows the first screen, or has begun what the page's link asks for. It ends with its context.
func New(ctx context.Context, config Config) *App {
	a := &App{config: config, page: config.Page, storage: storage{page: config.Page}, maps: chart.InPage(config.Page)}
	settings, problems := a.storage.loadPrefs()
	asked, wrong := readLink(a.page.Link().Query(), &settings)
	a.Deck = screen.New(ctx, screen.Config{
		Window: config.Window, Logger: config.Logger, Now: config.Now, InPage: true, HasTouch: a.page.HasTouch,
		Prefs: settings, SavePrefs: a.storage.savePrefs, PicturePath: a.pictureName,
	})
	var lost error
	a.key, lost = a.storage.loadKey()
	a.Warn(errors.Join(append(problems, lost)...))
	a.showWelcome()
	switch {
	case wrong != nil:
		a.showWrongLink(wrong)
	case asked.watching || asked.name != "":
		a.join(&asked)
	}
	return a
}

// Update implements [display.App].
func (a *App) Update() {
	if a.playing != nil {
		a.follow(a.playing)
	}
	a.Deck.Update()
}

// Draw implements [display.App].
func (a *App) Draw(f display.Frame) *ui.Canvas {
	a.groundShown = a.playing != nil && f.Terrain
	return a.Deck.Draw(f)
}

// Joining reports whether it is waiting for the server to let it in.
func (a *App) Joining() bool { return a.connecting != nil && a.Top() == a.connecting }

// Close leaves any game, saves the settings, and waits for all the work in the background. No task may call it.
func (a *App) Close() {
	a.Quit()
	a.endGame()
	a.Deck.Close()
}

// pictureName names a screenshot for the present time.
//
//nolint:unparam // the desktop's can fail
func (a *App) pictureName() (string, error) {
	return a.Now().Format("terrace_2006-01-02_15.04.05") + ".png", nil
}
