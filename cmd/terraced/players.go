package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/bots/swarm"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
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

type swarmCommand struct {
	Address  string        `arg:"" name:"addr" help:"The server, as HOST or HOST:PORT."`
	Players  int           `required:"" placeholder:"N" help:"How many join."`
	Duration time.Duration `required:"" placeholder:"D" help:"How long they play once all have joined, such as 30s."`
	Pattern  string        `enum:"wander,explore" default:"wander" help:"${swarm_pattern}"`
	Area     float64       `default:"512" placeholder:"METRES" help:"${swarm_area}"`
	View     int           `default:"128" placeholder:"METRES" help:"How far each sees: 128 by default."`
	cli.Link
	cli.Logging
	cli.Output
}

// maxSwarm is more than one address has ports for.
const maxSwarm = 20_000

func (s *swarmCommand) Run(ctx context.Context) error {
	switch {
	case s.Players < 1 || s.Players > maxSwarm:
		return fmt.Errorf("--players must be from 1 to %d", maxSwarm)
	case s.Duration <= 0:
		return errors.New("--duration must be more than zero, such as 30s")
	case !(s.Area >= 0 && s.Area <= terrain.Edge):
		return fmt.Errorf("--area must be from 0 to %d", terrain.Edge)
	}
	return s.Logging.Run(func(rt *runtime.Runtime, log *slog.Logger) error {
		config, err := s.Config(rt, log, s.Address, s.View)
		if err != nil {
			return err
		}
		return s.Print(swarm.Run(ctx, swarm.Options{
			Client: config, Players: s.Players, Duration: s.Duration, Explore: s.Pattern == "explore", Area: s.Area,
		}))
	})
}
