package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/internal/cli"
	"terrace.example/terrace/internal/dashboard"
	"terrace.example/terrace/internal/settings"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
)

// serve's flags are nil unless given, as they then override the world's terrace.toml.
type serve struct {
	World string `default:"world" placeholder:"DIR" help:"The world's folder, created if need be: ./world by default."`
	cli.NewWorld
	Bind           *string `placeholder:"ADDR" help:"Address to listen on. The default is all of them."`
	Port           *int    `placeholder:"N" help:"Port, for TCP and UDP: 7878 by default; 0 picks a free one."`
	MaxPlayers     *int    `placeholder:"N" help:"How many may be online: 1024 by default."`
	MaxMobs        *int    `placeholder:"N" help:"How many creatures may roam in hills: 200 by default."`
	EntityRadius   *int    `placeholder:"METRES" help:"How far players and creatures are seen: 90 by default."`
	MOTD           *string `name:"motd" placeholder:"TEXT" help:"A greeting for each player."`
	HTTP           *string `name:"http" placeholder:"ADDR" help:"Serve the status page, /metrics and /healthz. A bare port is on loopback."`
	Profiling      *bool   `help:"Serve Go's profiler too, at /debug/pprof/."`
	LogFormat      *string `placeholder:"text|json" help:"Format of the log on standard error."`
	HealthInterval *string `placeholder:"DURATION" help:"Time between the health lines of the task queues: 1m by default; 0 prints none."`
}

func override[T any](setting, flag *T) {
	if flag != nil {
		*setting = *flag
	}
}

func (s *serve) settings() (settings.Settings, error) {
	set, err := settings.Load(s.World)
	if err != nil {
		return set, err
	}
	override(&set.Bind, s.Bind)
	override(&set.Port, s.Port)
	override(&set.MaxPlayers, s.MaxPlayers)
	override(&set.MaxMobs, s.MaxMobs)
	override(&set.EntityRadius, s.EntityRadius)
	override(&set.MOTD, s.MOTD)
	override(&set.HTTP.Value, s.HTTP)
	override(&set.Profiling, s.Profiling)
	override(&set.LogFormat, s.LogFormat)
	override(&set.HealthInterval.Value, s.HealthInterval)
	_, err = set.Check()
	return set, err
}

func (s *serve) Run(ctx context.Context) error {
	s.World = cli.Expand(s.World)
	set, err := s.settings()
	if err != nil {
		return err
	}
	var web net.Listener
	if set.HTTP.Value != "" {
		if web, err = dashboard.Listen(set.HTTP.Value); err != nil {
			return err
		}
	}
	return cli.Logging{LogFormat: set.LogFormat, HealthInterval: set.Health()}.Run(func(rt *runtime.Runtime, log *slog.Logger) error {
		srv, err := server.Start(server.Config{
			Runtime: rt, Logger: log, World: s.World, Recipe: set.Recipe(s.Recipe()),
			Address:    net.JoinHostPort(strings.Trim(set.Bind, "[]"), strconv.Itoa(set.Port)),
			MaxPlayers: set.MaxPlayers, MaxMobs: set.Mobs(), EntityRadius: set.EntityRadius, MOTD: set.MOTD,
		})
		if err != nil {
			return err
		}
		fmt.Printf("LISTENING:%d\n", srv.Addr().(*net.TCPAddr).Port)
		log.Info("serving", "world", s.World, "generator", srv.Recipe().Generator, "seed", srv.Recipe().Seed, "address", srv.Addr().String())
		if err := settings.WriteDefaults(s.World); err != nil {
			log.Warn("cannot write terrace.toml", "error", err.Error())
		}
		if web != nil {
			defer dashboard.Serve(web, rt, srv, set.Profiling).Stop()
			log.Info("serving the status page", "url", "http://"+web.Addr().String()+"/")
		}
		// The end of standard input is no reason to stop: a service manager gives none.
		console := make(chan error, 1)
		go func() { console <- srv.Console(os.Stdin, os.Stdout) }()
		select {
		case <-ctx.Done():
		case <-srv.Stopped():
		}
		if err = srv.Close(); err == nil {
			log.Info("saved and stopped")
		}
		select {
		case lost := <-console:
			if lost != nil {
				log.Warn("the console's answers could not be written", "error", lost.Error())
			}
		case <-time.After(time.Second): // nobody is reading the answers
		}
		return err
	})
}
