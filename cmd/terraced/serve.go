package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/ops/ctl"
	"terrace.example/terrace/internal/ops/dashboard"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
)

type serve struct {
	World string `env:"TERRACE_WORLD" placeholder:"DIR" help:"${world}"`
	cli.NewWorld
	settingFlags
	Record      string `group:"Watching" placeholder:"FILE" help:"Record every command, for terraced replay."`
	Trace       string `group:"Watching" placeholder:"FILE" help:"Write the events as they happen."`
	TraceFormat string `group:"Watching" enum:"text,json" default:"text" placeholder:"text|json" help:"${trace_format}"`
	TestMode    bool   `help:"${test_mode}"`

	// fresh is set if the world had yet to be made when the command began.
	fresh bool
}

func (s *serve) Run(ctx context.Context) error {
	if s.TestMode && s.World == "" {
		dir, err := os.MkdirTemp("", "gauntlet-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		s.World = dir
	}
	s.World = cmp.Or(files.Expand(s.World), "world")
	s.fresh = !store.Exists(s.World)
	hangups := cli.Hangups()
	set, err := s.settings()
	if err != nil {
		return err
	}
	var status net.Listener
	if set.HTTP.Value != "" {
		status, err = dashboard.Listen(set.HTTP.Value)
		if err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	console := cli.OpenConsole(stop)
	defer console.Close()
	warnings := new(dashboard.Warnings)
	logging := cli.Logging{
		LogFormat: set.LogFormat, HealthInterval: set.HealthInterval.Duration(), Watch: warnings.Watch,
	}
	return logging.RunTo(console.Log, set.Cores.Number(), func(rt *runtime.Runtime, log *slog.Logger) error {
		config := launch.ServerConfig(rt, log, s.World, s.Recipe(), set, s.settings)
		config.Address = net.JoinHostPort(strings.Trim(set.Bind, "[]"), strconv.Itoa(set.Port))
		config.Store, config.NATS, config.Advertise = set.Store, set.NATS, set.Advertise
		config.Record, config.Trace = files.Expand(s.Record), files.Expand(s.Trace)
		config.TraceJSON = s.TraceFormat == "json"
		srv, err := launch.Host(ctx, config)
		if err != nil {
			return cli.UnlessStopped(ctx, err)
		}
		if err := openWeb(srv, set, s.World); err != nil {
			return errors.Join(err, srv.Close())
		}
		defer shareConsole(srv, s.World, log)()
		out := announcer{ctx, console.Out}
		_, _ = fmt.Fprintf(out, "LISTENING:%d\n", srv.Addr().(*net.TCPAddr).Port)
		log.Info("serving", "world", s.World, "generator", srv.Recipe().Generator,
			"generator_version", srv.Recipe().Version, "seed", srv.Recipe().Seed,
			"mode", srv.Mode().String(), "address", srv.Addr().String(), "cores", rt.Cores())
		if err := openUp(ctx, srv, set, s.World, out); err != nil {
			return errors.Join(err, srv.Close())
		}
		if status != nil {
			defer dashboard.Serve(status, dashboard.Config{
				Runtime: rt, World: srv, Warnings: warnings, Title: set.Title(s.World), Dir: s.World,
				Profiling: set.Profiling,
			}).Stop()
			log.Info("serving the status page", "url", "http://"+status.Addr().String()+"/")
		}
		go reloadOnHangup(ctx, srv, hangups)
		return attend(ctx, srv, console, log)
	})
}

// shareConsole lets ctl use the console, and returns what ends that. The server can do without.
func shareConsole(srv *server.Server, dir string, log *slog.Logger) (end func()) {
	socket, err := ctl.Listen(dir, srv.RemoteConsole, log)
	if errors.Is(err, fs.ErrNotExist) { // a world in a database needs no folder
		log.Info("terraced ctl will not work, as the world has no folder", "event", "no_ctl")
	} else if err != nil {
		log.Warn("terraced ctl will not work, as its socket cannot be made", "event", "no_ctl", "error", err.Error())
	}
	if err != nil {
		return func() {}
	}
	return socket.Close
}

func reloadOnHangup(ctx context.Context, srv *server.Server, hangups <-chan os.Signal) {
	for {
		select {
		case <-hangups:
			_, _ = srv.Execute("reload") // the log has its answer
		case <-ctx.Done():
			return
		}
	}
}

// attend runs the console until the server is to stop, and stops it. The end of standard input is no
// reason to: a service manager gives none.
func attend(ctx context.Context, srv *server.Server, console *cli.Console, log *slog.Logger) error {
	answered := make(chan error, 1)
	go func() { answered <- srv.Console(console.In, console.Out) }()
	select {
	case <-ctx.Done():
	case <-srv.Stopped():
	}
	cli.BeginEnding()
	err := srv.Close()
	if err == nil {
		log.Info("saved and stopped")
	}
	cli.AwaitOutput(func() {
		if lost := <-answered; lost != nil {
			log.Warn("the console's answers could not be written", "error", lost.Error())
		}
	})
	return err
}

// announcer writes a server's first lines. If nobody reads them, it gives up when the server is to stop.
type announcer struct {
	ctx context.Context
	out io.Writer
}

func (a announcer) Write(line []byte) (int, error) {
	kept, written := slices.Clone(line), make(chan error, 1)
	go func() {
		_, err := a.out.Write(kept)
		written <- err
	}()
	select {
	case err := <-written:
		return len(line), err
	case <-a.ctx.Done():
		return 0, a.ctx.Err()
	}
}
