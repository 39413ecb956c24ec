package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"terrace.example/terrace/internal/net/lan"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/protocol"
)

type discoverCommand struct {
	Wait time.Duration `default:"2s" placeholder:"DURATION" help:"How long to listen: 2s by default."`
	cli.Output
}

func (d *discoverCommand) Run(ctx context.Context) error {
	if d.Wait <= 0 {
		return errors.New("--wait must be more than zero, such as 2s")
	}
	games, err := lan.Discover(ctx, d.Wait)
	return d.Print(discovered{games}, err)
}

type discovered struct {
	Games []lan.Game `json:"games"`
}

func (d discovered) Describe(w io.Writer) {
	if len(d.Games) == 0 {
		_, _ = fmt.Fprintln(w, "No games were heard. A host opens one with --lan, or from the game's menu.")
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "ADDRESS\tPLAYERS\tPING\tNAME")
	for _, game := range d.Games {
		ping := fmt.Sprintf("%.1f ms", game.PingMS)
		if game.PingMS < 0 {
			ping = "no answer"
		}
		if game.Version != protocol.Version {
			game.Name += fmt.Sprintf(" (needs protocol %d)", game.Version)
		}
		_, _ = fmt.Fprintf(table, "%s\t%d/%d\t%s\t%s\n", game.Address, game.Players, game.MaxPlayers, ping, game.Name)
	}
	_ = table.Flush()
}
