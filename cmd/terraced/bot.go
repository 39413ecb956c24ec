package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/runtime"
)

type botCommand struct {
	Address string `arg:"" optional:"" name:"addr" help:"The server, as HOST or HOST:PORT, or an invite."`
	cli.Player
	cli.Logging
	View   int    `default:"128" placeholder:"METRES" help:"How far it sees: 128 by default."`
	Stdio  bool   `xor:"brain" help:"${bot_stdio}"`
	Brain  string `xor:"brain" placeholder:"COMMAND" help:"Start a program that speaks those lines."`
	Schema bool   `help:"Print the JSON Schema of the lines, and exit."`
}

func (b *botCommand) Run(ctx context.Context) error {
	if b.Schema {
		schema, err := bot.Schema()
		fmt.Printf("%s\n", schema)
		return err
	}
	if b.Address == "" {
		return errors.New("give the server's address, as in: terraced bot localhost --name ada")
	}
	return b.Logging.Run(func(rt *runtime.Runtime, log *slog.Logger) error {
		config, err := b.Config(rt, log, b.Address, b.View)
		if err != nil {
			return err
		}
		body, brain := bot.New(config.Name), bot.Rover(rand.Uint64())
		config.OnChat = body.Hear
		if b.Stdio {
			brain = bot.Lines(os.Stdin, os.Stdout)
		} else if b.Brain != "" {
			brain = bot.Child(b.Brain, log)
		}
		c, err := client.Join(ctx, config)
		if err != nil {
			return err
		}
		defer c.Close()
		return body.Play(ctx, rt, c, brain)
	})
}
