package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"terrace.example/terrace/internal/app/launch"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/runtime"
)

// partyCommand is a peer whose player stands still. If it hosts, it has the server's console.
type partyCommand struct {
	cli.Party
	cli.Player
	cli.Logging
}

// idleView is all that a player who never moves needs, in metres.
const idleView = 32

func (c *partyCommand) Run(ctx context.Context) error {
	return c.Logging.Run(func(rt *runtime.Runtime, log *slog.Logger) error {
		player, err := c.Config(rt, log, "", idleView)
		if err != nil {
			return err
		}
		if c.Name == "" { // the default is the login name, which many servers share
			player.Name = fmt.Sprintf("%.16s-%s", player.Name, strings.ToLower(rand.Text()[:4]))
		}
		launcher := launch.Launcher{Player: player, Parties: cli.DataPath("parties")}
		game, err := launcher.Start(ctx, c.Plan(), new(launch.Progress))
		if err != nil {
			return cli.UnlessStopped(ctx, err)
		}
		if game.Server != nil {
			go func() { _ = game.Server.Console(os.Stdin, os.Stdout) }()
		}
		return errors.Join(game.Wait(ctx), game.Close())
	})
}
