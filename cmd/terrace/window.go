package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/hud"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/menus"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/ops/values"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/view/desktop"
	"terrace.example/terrace/internal/view/display"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// windowHelp is the help that is too long for a flag's tag.
var windowHelp = kong.Vars{
	"view_help": fmt.Sprintf(
		"How far you see, up to %d. The default is your setting, which starts at 4096.", terrain.MaxView),
	"quality_help":    "How much work goes into the picture. The default is your setting, or what suits your graphics.",
	"size_help":       "Size of the window. The default is its last size, and at first or for a screenshot 1280x720.",
	"detail":          "your setting, or what suits your graphics,",
	"fly_help":        "After the screenshot, fly ahead at 50 m/s for this long, and add frame times to the JSON.",
	"screenshot_help": "Wait until all in view is drawn, draw for two seconds more, save, print JSON and exit.",
	"look_help":       "Start looking this way: yaw 0 is -Z and 90 is +X; pitch 90 is up.",
	"debug":           "Draw on magenta so that cracks show, or tint by level.",
}

// gcPercent is how far the heap may grow between collections. Most of it is blocks, quads and heights, which hold no
// pointers, so a collection is quick.
const gcPercent = 12

// windowFlags is what every command shares.
type windowFlags struct {
	cli.Player
	cli.Logging
	View       int               `default:"4096" placeholder:"METRES" help:"${view_help}"`
	Quality    *string           `enum:"low,medium,high" placeholder:"low|medium|high" help:"${quality_help}"`
	Size       values.Size       `default:"1280x720" placeholder:"WxH" help:"${size_help}"`
	Screenshot string            `placeholder:"FILE.png" group:"Pictures" help:"${screenshot_help}"`
	Fly        time.Duration     `placeholder:"DURATION" group:"Pictures" help:"${fly_help}"`
	At         *values.Position  `placeholder:"X,Y,Z" group:"Pictures" help:"Start here, flying."`
	Look       *values.Direction `placeholder:"YAW,PITCH" group:"Pictures" help:"${look_help}"`
	Time       *values.TimeOfDay `placeholder:"HH:MM" group:"Pictures" help:"Show this time of day."`
	NoHUD      bool              `name:"no-hud" group:"Pictures" help:"Hide the interface."`
	DebugView  string            `enum:",holes,lod" default:"" placeholder:"holes|lod" group:"Pictures" help:"${debug}"`
}

// given reports whether a flag was typed.
func given(typed *kong.Context, name string) bool {
	return slices.ContainsFunc(typed.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == name })
}

// configure returns the app's configuration. A flag wins over a setting. With --screenshot the settings' file is not
// read, so that the picture is the same for everyone.
func (f *windowFlags) configure(typed *kong.Context, player client.Config) menus.Config {
	config := menus.Config{
		Launcher: launch.Launcher{Player: player, Parties: cli.DataPath("parties")}, Version: cli.Version(),
		Files: menus.Files{
			Settings: filepath.Join(xdg.ConfigHome, "terrace", "settings.toml"), Recent: cli.DataPath("recent.txt"),
			Worlds: cli.DataPath("worlds"), Screenshots: cli.DataPath("screenshots"), Builds: cli.DataPath("builds"),
			Maps: cli.DataPath("maps"),
		},
		Prefs: prefs.Default(), Shot: hud.Shot{Hidden: f.NoHUD, Unattended: f.Screenshot != ""},
	}
	p := &config.Prefs
	if config.Unattended {
		p.Quality, p.Detail, p.RenderScale = display.High.String(), f.Detail, prefs.RenderScales.Most
	} else {
		*p, config.Problems = prefs.Load(config.Files.Settings)
	}
	if given(typed, "view") {
		p.View = f.View
	}
	if given(typed, "detail") {
		p.Detail = f.Detail
	}
	if given(typed, "name") {
		p.Name = f.Name
	}
	if given(typed, "size") {
		p.FullScreen = false
	}
	if f.Quality != nil {
		p.Quality = *f.Quality
	}
	if f.At != nil {
		config.Launcher.Player.At = &f.At.Vec
	}
	if f.Look != nil {
		config.Look = &f.Look.Look
	}
	if f.Time != nil {
		config.Time = &f.Time.Tick
	}
	return config
}

// check refuses flags that make no sense together.
func (f *windowFlags) check(first launch.Plan) error {
	switch {
	case first == nil && f.Screenshot != "":
		return errors.New("--screenshot needs a world; give it after play or join")
	case f.Fly != 0 && f.Screenshot == "":
		return errors.New("--fly adds to the report of a screenshot; give --screenshot too")
	case f.Fly < 0 || f.Fly > desktop.LongestFlight:
		return fmt.Errorf("--fly %v is out of range; choose up to %v", f.Fly, desktop.LongestFlight)
	}
	return nil
}

// options returns the window's options. A window whose size is given neither takes the last one's place nor keeps its
// own.
func (f *windowFlags) options(typed *kong.Context, log *slog.Logger) desktop.Options {
	options := desktop.Options{
		Width: f.Size.Width, Height: f.Size.Height, Debug: f.DebugView,
		Screenshot: files.Expand(f.Screenshot), Started: started, Logger: log,
	}
	if f.Screenshot == "" && !given(typed, "size") {
		options.PlaceFile = cli.DataPath("window.txt")
	}
	return options
}

// show opens the window while the first game starts, so that terrain is on its way as the driver loads.
func (f *windowFlags) show(ctx context.Context, typed *kong.Context, first launch.Plan) error {
	if err := f.check(first); err != nil {
		return err
	}
	debug.SetGCPercent(gcPercent)
	return f.Run(func(rt *runtime.Runtime, log *slog.Logger) error {
		player, err := f.Config(rt, log, "", f.View)
		if err != nil {
			return err
		}
		var app *menus.App
		options := f.options(typed, log)
		options.Flight = desktop.Flight{Duration: f.Fly, TakeOff: func() error { return app.Game.FlyAhead() }}
		window, err := desktop.New(rt, options)
		if err != nil {
			return err
		}
		config := f.configure(typed, player)
		config.Window, config.First = window, first
		app = menus.New(ctx, config)
		var report *desktop.Report
		err = window.Open()
		if err == nil {
			report, err = window.Show(app)
		}
		app.Stop()
		window.Close()
		err = errors.Join(err, app.Close())
		switch {
		case err != nil || f.Screenshot == "":
			return err
		case report == nil:
			return errors.New("stopped before the screenshot was saved")
		}
		return json.NewEncoder(os.Stdout).Encode(report)
	})
}
