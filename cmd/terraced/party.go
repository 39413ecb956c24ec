package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/cli"
	"terrace.example/terrace/internal/party"
	"terrace.example/terrace/internal/settings"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
)

// partyCommand is a peer whose player stands still. If it hosts, it has the server's console.
type partyCommand struct {
	party.Flags
	cli.NewWorld
	cli.Player
	cli.Logging
}

// standingView is all that a player who never moves needs.
const standingView = 32

func (c *partyCommand) Run(ctx context.Context) error {
	return c.Logging.Run(func(rt *runtime.Runtime, log *slog.Logger) (err error) {
		player, err := c.Player.Config(rt, log, "", standingView)
		if err != nil {
			return err
		}
		if c.Name == "" { // servers' logins are mostly the same few
			player.Name = fmt.Sprintf("%.16s-%s", player.Name, strings.ToLower(rand.Text()[:4]))
		}
		c.World = cli.Expand(c.World)
		config := c.Flags.Config(cli.DataPath("parties"))
		config.Player, config.Logger = player.Name, log
		config.Start = func() (*server.Server, error) { return c.start(rt, log, config.World) }
		p, err := party.Open(config)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, p.Close()) }()
		printListening(p.Port())
		if err = p.Meet(ctx); err == nil {
			err = c.play(ctx, p, player)
		}
		if ctx.Err() != nil {
			return nil
		}
		return err
	})
}

func (c *partyCommand) start(rt *runtime.Runtime, log *slog.Logger, world string) (*server.Server, error) {
	set, err := settings.Load(world)
	if err != nil {
		return nil, err
	}
	srv, err := server.Start(server.Config{
		Runtime: rt, Logger: log, World: world, Recipe: set.Recipe(c.Recipe()),
		MaxPlayers: set.MaxPlayers, MaxMobs: set.Mobs(), EntityRadius: set.EntityRadius, MOTD: set.MOTD,
	})
	if err != nil {
		return nil, err
	}
	if err := settings.WriteDefaults(world); err != nil {
		log.Warn("cannot write terrace.toml", "error", err.Error())
	}
	return srv, nil
}

func (c *partyCommand) play(ctx context.Context, p *party.Party, config client.Config) error {
	player, err := client.Join(ctx, p.Route(config))
	if err != nil {
		return p.Explain(err)
	}
	defer player.Close()
	if srv := p.Server(); srv != nil {
		fmt.Printf("hosting: %s\n", p.Host())
		go func() { _ = srv.Console(os.Stdin, os.Stdout) }()
		select { // the game goes on, whatever becomes of its host's own player
		case <-ctx.Done():
		case <-srv.Stopped():
		}
		return nil
	}
	fmt.Printf("joined: %s\n", p.Host())
	select {
	case <-ctx.Done():
		return nil
	case <-p.Done():
		return p.Err()
	case <-player.Done():
		return p.Explain(player.Err())
	}
}
