package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"terrace.example/terrace/internal/bots/swarm"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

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
