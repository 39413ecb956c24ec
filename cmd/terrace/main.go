// Command terrace is the game's window.
package main

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/cli"
	"terrace.example/terrace/internal/render"
	"terrace.example/terrace/internal/settings"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
)

var started = time.Now()

type grammar struct {
	cli.Root
	Play play `cmd:"" default:"1" help:"Play alone, in a world on this machine."`
	Join join `cmd:"" help:"Join a server."`
}

func main() { cli.Main("terrace", "Walk, dig and build in an endless world.", new(grammar)) }

// windowFlags is what play and join share.
type windowFlags struct {
	cli.Player
	cli.Logging
	View       int            `default:"4096" placeholder:"METRES" help:"How far you see: 4096 by default, and up to 16384."`
	Size       cli.Size       `default:"1280x720" placeholder:"WxH" help:"Size of the window: 1280x720 by default."`
	Screenshot string         `placeholder:"FILE.png" group:"Pictures" help:"Wait until all in view is drawn, draw for two seconds more, save, print JSON and exit."`
	At         *cli.Position  `placeholder:"X,Y,Z" group:"Pictures" help:"Start here, flying."`
	Look       *cli.Direction `placeholder:"YAW,PITCH" group:"Pictures" help:"Start looking this way: yaw 0 is -Z and 90 is +X; pitch 90 is up."`
	Time       *cli.TimeOfDay `placeholder:"HH:MM" group:"Pictures" help:"Show this time of day."`
	NoHUD      bool           `name:"no-hud" group:"Pictures" help:"Hide the interface."`
	DebugView  string         `enum:",holes,lod" default:"" placeholder:"holes|lod" group:"Pictures" help:"Draw on magenta so that cracks show, or tint by level."`
}

type play struct {
	World string `placeholder:"DIR" help:"The world's folder. The default is among your own files."`
	cli.NewWorld
	windowFlags
}

func (p *play) Run(ctx context.Context) error {
	return p.Logging.Run(func(rt *runtime.Runtime, log *slog.Logger) (err error) {
		config, err := p.Config(rt, log, "", p.View)
		if err != nil {
			return err
		}
		world := cmp.Or(cli.Expand(p.World), cli.DataPath("worlds", "default"))
		var srv *server.Server
		defer func() {
			if srv != nil {
				err = errors.Join(err, srv.Close())
			}
		}()
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		return p.show(ctx, config, func() (string, error) {
			set, err := settings.Load(world)
			if err != nil {
				return "", err
			}
			srv, err = server.Start(server.Config{
				Runtime: rt, Logger: log, World: world, Recipe: set.Recipe(p.Recipe()), Operator: config.Key.Public().(ed25519.PublicKey),
				MaxMobs: set.Mobs(), EntityRadius: set.EntityRadius,
			})
			if err != nil {
				return "", err
			}
			log.Info("playing", "world", world, "seed", srv.Recipe().Seed, "address", srv.Addr().String())
			go func() {
				<-srv.Stopped()
				stop()
			}()
			return srv.Addr().String(), settings.WriteDefaults(world)
		})
	})
}

type join struct {
	Address string `arg:"" name:"addr" help:"The server, as HOST or HOST:PORT."`
	windowFlags
}

func (j *join) Run(ctx context.Context) error {
	return j.Logging.Run(func(rt *runtime.Runtime, log *slog.Logger) error {
		config, err := j.Config(rt, log, "", j.View)
		if err != nil {
			return err
		}
		return j.show(ctx, config, func() (string, error) { return j.Address, nil })
	})
}

func (f *windowFlags) options(config client.Config) render.Options {
	options := render.Options{
		Width: f.Size.Width, Height: f.Size.Height, View: config.View, NoHUD: f.NoHUD, Debug: f.DebugView,
		Screenshot: cli.Expand(f.Screenshot), Started: started, Logger: config.Logger,
	}
	if f.Look != nil {
		options.Look = &f.Look.Look
	}
	if f.Time != nil {
		options.Time = &f.Time.Tick
	}
	return options
}

// show opens the window while it finds and joins the server, so that terrain is on its way as the
// driver starts.
func (f *windowFlags) show(ctx context.Context, config client.Config, find func() (address string, err error)) error {
	window, err := render.New(f.options(config))
	if err != nil {
		return err
	}
	if config.Meshes, config.OnChat = true, window.Chat; f.At != nil {
		config.At = &f.At.Vec
	}
	var c *client.Client
	joined := make(chan error)
	go func() {
		var err error
		if config.Address, err = find(); err == nil {
			c, err = client.Join(ctx, config)
		}
		joined <- err
	}()
	defer window.Close()
	if err = errors.Join(window.Open(), <-joined); c != nil {
		defer c.Close()
	}
	if err != nil {
		return err
	}
	report, err := window.Play(ctx, config.Runtime, c)
	if err != nil || f.Screenshot == "" {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(report)
}
