package main

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/app/hud"
	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/app/menus"
	"terrace.example/terrace/internal/app/prefs"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/view/desktop"
	"terrace.example/terrace/runtime"
)

// windowHelp is the help that is too long for a flag's tag.
var windowHelp = kong.Vars{
	"view_help":       "How far you see, up to 16384. The default is your setting, which starts at 4096.",
	"screenshot_help": "Wait until all in view is drawn, draw for two seconds more, save, print JSON and exit.",
	"look_help":       "Start looking this way: yaw 0 is -Z and 90 is +X; pitch 90 is up.",
	"debug":           "Draw on magenta so that cracks show, or tint by level.",
}

// windowFlags is what every command shares.
type windowFlags struct {
	cli.Player
	cli.Logging
	View       int            `default:"4096" placeholder:"METRES" help:"${view_help}"`
	Size       cli.Size       `default:"1280x720" placeholder:"WxH" help:"Size of the window: 1280x720 by default."`
	Screenshot string         `placeholder:"FILE.png" group:"Pictures" help:"${screenshot_help}"`
	At         *cli.Position  `placeholder:"X,Y,Z" group:"Pictures" help:"Start here, flying."`
	Look       *cli.Direction `placeholder:"YAW,PITCH" group:"Pictures" help:"${look_help}"`
	Time       *cli.TimeOfDay `placeholder:"HH:MM" group:"Pictures" help:"Show this time of day."`
	NoHUD      bool           `name:"no-hud" group:"Pictures" help:"Hide the interface."`
	DebugView  string         `enum:",holes,lod" default:"" placeholder:"holes|lod" group:"Pictures" help:"${debug}"`
}

// configure returns the app's configuration. A flag wins over a setting. With --screenshot the settings' file is not
// read, so that the picture is the same for everyone.
func (f *windowFlags) configure(typed *kong.Context, player client.Config) menus.Config {
	config := menus.Config{
		Launcher: launch.Launcher{Player: player, Parties: cli.DataPath("parties")}, Version: cli.Version(),
		Files: menus.Files{
			Settings: filepath.Join(xdg.ConfigHome, "terrace", "settings.toml"), Recent: cli.DataPath("recent.txt"),
			Worlds: cli.DataPath("worlds"), Screenshots: cli.DataPath("screenshots"),
		},
		Prefs: prefs.Default(), Shot: hud.Shot{Hidden: f.NoHUD, Unattended: f.Screenshot != ""},
	}
	if !config.Unattended {
		config.Prefs, config.Problems = prefs.Load(config.Files.Settings)
	}
	for _, given := range typed.Path {
		switch p := &config.Prefs; {
		case given.Flag == nil:
		case given.Flag.Name == "view":
			p.View = f.View
		case given.Flag.Name == "detail":
			p.Detail = f.Detail
		case given.Flag.Name == "name":
			p.Name = f.Name
		case given.Flag.Name == "size":
			p.FullScreen = false
		}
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

// show opens the window while the first game starts, so that terrain is on its way as the driver loads.
func (f *windowFlags) show(ctx context.Context, typed *kong.Context, first launch.Plan) error {
	if first == nil && f.Screenshot != "" {
		return errors.New("--screenshot needs a world; give it after play or join")
	}
	return f.Run(func(rt *runtime.Runtime, log *slog.Logger) error {
		player, err := f.Config(rt, log, "", f.View)
		if err != nil {
			return err
		}
		window, err := desktop.New(rt, desktop.Options{
			Width: f.Size.Width, Height: f.Size.Height, Debug: f.DebugView,
			Screenshot: files.Expand(f.Screenshot), Started: started, Logger: log,
		})
		if err != nil {
			return err
		}
		config := f.configure(typed, player)
		config.Window, config.First = window, first
		app := menus.New(ctx, config)
		var report *desktop.Report
		err = window.Open()
		if err == nil {
			report, err = window.Show(app)
		}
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
