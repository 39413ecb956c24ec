package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/net/relay"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/ops/cli"
	"terrace.example/terrace/runtime"
)

type relayCommand struct {
	Bind           string `placeholder:"ADDR" help:"Address to listen on. The default is all of them."`
	Port           uint16 `default:"7879" placeholder:"N" help:"${relay_port}"`
	MaxConnections int    `default:"4096" placeholder:"N" help:"${relay_max_connections}"`
	MaxPerAddress  int    `default:"128" placeholder:"N" help:"${relay_max_per_address}"`
	MaxGuests      int    `default:"128" placeholder:"N" help:"Guests of one host: 128 by default."`
	HostBandwidth  int    `default:"4000" placeholder:"KB/S" help:"${relay_host_bandwidth}"`
	Bandwidth      int    `default:"40000" placeholder:"KB/S" help:"Traffic in all: 40000 KB/s by default."`
	cli.Logging
}

// maxLimit keeps a limit in kilobytes within any int when it is in bytes.
const maxLimit = 2_000_000

func (r *relayCommand) Run(ctx context.Context) error {
	for _, limit := range []int{r.MaxConnections, r.MaxPerAddress, r.MaxGuests, r.HostBandwidth, r.Bandwidth} {
		if limit < 1 || limit > maxLimit {
			return fmt.Errorf("a limit of %d is out of range; choose from 1 to %d", limit, maxLimit)
		}
	}
	listener, udp, err := transport.Listen(net.JoinHostPort(strings.Trim(r.Bind, "[]"), strconv.Itoa(int(r.Port))))
	if err != nil {
		return err
	}
	cli.PrintListening(listener.Addr().(*net.TCPAddr).Port)
	r.HealthInterval = 0 // a relay has no tasks
	return r.Logging.Run(func(_ *runtime.Runtime, log *slog.Logger) error {
		log.Info("relaying", "address", listener.Addr().String())
		return relay.Serve(ctx, listener, transport.Answering(udp), relay.Limits{
			Connections: r.MaxConnections, PerAddress: r.MaxPerAddress, Guests: r.MaxGuests,
			HostRate: 1000 * r.HostBandwidth, Rate: 1000 * r.Bandwidth,
		}, log)
	})
}
