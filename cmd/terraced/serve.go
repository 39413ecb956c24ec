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
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/internal/ops/ctl"
	"terrace.example/terrace/internal/ops/dashboard"
	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
)

// settingFlags are nil unless given, as they then override the environment and terrace.toml. Each has the
// name of its field in [config.Settings].
type settingFlags struct {
	Name           *string `placeholder:"TEXT" help:"${name}"`
	MOTD           *string `name:"motd" placeholder:"TEXT" help:"A greeting for each player."`
	Bind           *string `placeholder:"ADDR" help:"Address to listen on. The default is all of them."`
	Port           *int    `placeholder:"N" help:"Port, for TCP and UDP: 7878 by default; 0 picks a free one."`
	MaxPlayers     *int    `placeholder:"N" help:"How many may be online: 1024 by default."`
	MaxPerAddress  *int    `placeholder:"N" help:"${max_per_address}"`
	AllowList      *bool   `help:"Let in only the names that the allow command has listed."`
	MaxWatchers    *int    `placeholder:"N" help:"How many may look without joining: 32 by default; 0 allows none."`
	Watchers       *string `placeholder:"WHEN" help:"${watchers}"`
	MaxMobs        *int    `placeholder:"N" help:"How many creatures may roam in hills: 200 by default."`
	EntityRadius   *int    `placeholder:"METRES" help:"How far players and creatures are seen: 90 by default."`
	MaxView        *int    `placeholder:"METRES" help:"The farthest that players may see: no limit by default."`
	MaxFlySpeed    *int    `placeholder:"M/S" help:"The fastest that players may fly: 50 by default."`
	Cores          *string `placeholder:"N" help:"${cores}"`
	PvP            *bool   `group:"Community" name:"pvp" help:"Let players in survival hurt one another."`
	Difficulty     *string `group:"Community" placeholder:"LEVEL" help:"peaceful, easy, normal or hard."`
	ClaimBudget    *int    `group:"Community" placeholder:"N" help:"${claim_budget}"`
	Marks          *string `group:"Community" placeholder:"WHOM" help:"${marks}"`
	KeepHistory    *string `group:"Community" placeholder:"DURATION" help:"${keep_history}"`
	BackupEvery    *string `group:"Backups" placeholder:"DURATION" help:"${backup_every}"`
	BackupDir      *string `group:"Backups" placeholder:"DIR" help:"${backup_dir}"`
	BackupsKept    *int    `group:"Backups" placeholder:"N" help:"How many of the newest are kept: 7 by default."`
	LAN            *bool   `group:"Friends" name:"lan" help:"Announce the world on the local network."`
	Relay          *string `group:"Friends" placeholder:"ADDR" help:"Register with a relay, and print an invite."`
	Web            *string `group:"Friends" placeholder:"ADDR" help:"${web}"`
	WebURL         *string `group:"Friends" name:"web-url" placeholder:"URL" help:"${web_url}"`
	WebProxies     *string `group:"Friends" placeholder:"LIST" help:"${web_proxies}"`
	Store          *string `group:"Many worlds" placeholder:"URL" help:"${store}"`
	NATS           *string `group:"Many worlds" name:"nats" placeholder:"URL" help:"${nats}"`
	Advertise      *string `group:"Many worlds" placeholder:"ADDR" help:"${advertise}"`
	HTTP           *string `group:"Watching" name:"http" placeholder:"ADDR" help:"${http}"`
	Profiling      *bool   `group:"Watching" help:"Serve Go's profiler too, at /debug/pprof/."`
	LogFormat      *string `group:"Watching" placeholder:"text|json" help:"Format of the log on standard error."`
	HealthInterval *string `group:"Watching" placeholder:"DURATION" help:"${health_interval}"`
}

func (f settingFlags) override(set *config.Settings) {
	for field, flag := range reflect.ValueOf(f).Fields() {
		if flag.IsNil() {
			continue
		}
		setting := reflect.ValueOf(set).Elem().FieldByName(field.Name)
		if setting.Kind() == reflect.Struct { // a [config.Text]
			setting = setting.Field(0)
		}
		setting.Set(flag.Elem())
	}
}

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

func (s *serve) settings() (config.Settings, error) {
	set, err := config.Load(s.World)
	if err != nil {
		return set, err
	}
	if err := set.ReadEnvironment(os.Getenv); err != nil {
		return set, err
	}
	if s.TestMode {
		set.Bind = "127.0.0.1"
		if s.fresh {
			set.Seed.Value, set.Generator, set.GeneratorVersion = "42", "gauntlet", 0
		}
	}
	s.override(&set)
	if s.BackupDir != nil && *s.BackupDir != "" {
		set.BackupDir, _ = filepath.Abs(files.Expand(*s.BackupDir))
	}
	set.Mode = cmp.Or(s.Mode, set.Mode)
	_, err = set.Check()
	if err != nil {
		return set, err
	}
	return set, checkOpenings(set)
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
