// Package menus is the screens before and between games: the main menu, the player's worlds, opening another
// game's world, joining a server and meeting a party. It starts each game with package launch, and hands it to package
// hud.
//
//	app := menus.New(ctx, config)
//	report, err := window.Show(app)
//	app.Stop()
//	window.Close()
//	err = errors.Join(err, app.Close())
package menus

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"terrace.example/terrace/internal/app/chart"
	"terrace.example/terrace/internal/app/hud"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/app/screen"
	"terrace.example/terrace/internal/view/display"
)

// Config describes an App.
type Config struct {
	Window   display.Window
	Launcher launch.Launcher
	Files    Files
	// Prefs is the settings to start with. Only those that the player then changes are saved.
	Prefs prefs.Prefs
	// Problems is what was wrong with the settings' file.
	Problems []error
	Version  string
	// First, if set, is a game to start without going through the menus.
	First launch.Plan
	// Shot composes a picture. If it is unattended, any failure ends the app.
	hud.Shot
	// Now is the clock. The default is the system's.
	Now func() time.Time
}

// Files is where the player's own things are.
type Files struct{ Settings, Recent, Worlds, Screenshots, Builds, Maps string }

// App is the whole interface of the desktop game. It is a [display.App].
type App struct {
	*screen.Deck
	config Config
	log    *slog.Logger
	// maps is nil if none are kept.
	maps *chart.Shelf
	// playing is nil between games.
	playing *playing
	// idle is closed once the latest game has closed or has failed to start, and the latest conversion has ended.
	idle chan struct{}
	// pictureSaved is closed once the picture of the latest world is on the disk. picturesLoaded numbers those shown.
	pictureSaved   chan struct{}
	picturesLoaded int32
	// failure is what the program exits with.
	failure error
	// convertWorld is [launch.ConvertWorld], unless a test has wrapped it.
	convertWorld func(context.Context, launch.Conversion) (launch.Converted, error)
}

// New returns an app that shows the main menu, or has begun to start the first game. It ends with its context.
func New(ctx context.Context, config Config) *App {
	a := &App{config: config, log: config.Launcher.Player.Logger, idle: make(chan struct{})}
	a.convertWorld = launch.ConvertWorld
	close(a.idle)
	a.pictureSaved = a.idle
	a.Deck = screen.New(ctx, screen.Config{
		Window: config.Window, Logger: a.log, Prefs: config.Prefs, Now: config.Now,
		SavePrefs: a.savePrefs, PicturePath: a.picturePath,
	})
	for _, problem := range config.Problems {
		a.log.Warn("a setting was ignored", "cause", problem.Error())
	}
	if config.Files.Maps != "" {
		a.maps = chart.InFolder(config.Files.Maps)
	}
	a.showMain()
	if config.First != nil {
		a.start(config.First)
	} else if len(config.Problems) > 0 {
		a.showProblems()
	}
	return a
}

// Update implements [display.App].
func (a *App) Update() {
	if a.playing != nil {
		a.leaveIfEnded()
	}
	a.Deck.Update()
}

// Stop quits, and begins to leave any game. Call it before the window closes, so that the world gets its picture.
func (a *App) Stop() {
	a.Quit()
	if a.playing != nil {
		a.leave()
	}
}

// Close leaves any game and saves the settings. It returns the failure that was still on screen, if there was one,
// and any failure to close the game. No task may call it.
func (a *App) Close() error {
	a.Stop()
	a.Deck.Close()
	return a.failure
}

// name returns the player's name.
func (a *App) name() string { return cmp.Or(a.Prefs.Name, a.config.Launcher.Player.Name) }

func (a *App) newNameField() *screen.NameField { return a.NewNameField(a.config.Launcher.Player.Name) }

func (a *App) savePrefs(before, after prefs.Prefs) error {
	return prefs.Save(a.config.Files.Settings, before, after)
}

// picturePath names a screenshot for the present time, and makes its folder.
func (a *App) picturePath() (string, error) {
	dir := a.config.Files.Screenshots
	return filepath.Join(dir, a.Now().Format("2006-01-02_15.04.05.000")+".png"), os.MkdirAll(dir, 0o750)
}
