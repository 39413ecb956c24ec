package client

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// The defaults of a [Config]'s view.
const (
	DefaultView   = 128
	DefaultDetail = 12
)

// Config describes a client. Runtime, Address and Name are required.
type Config struct {
	// Runtime runs the client's tasks, and must outlast it. Many clients may share one.
	Runtime *runtime.Runtime
	// Address is the server's host, with or without a port.
	Address string
	Name    string
	// Key is the player's identity. The default is a new one.
	Key ed25519.PrivateKey
	// Trust, if set, may refuse a server's key. It is given the address in its usual form.
	Trust func(address string, remote net.Addr, key ed25519.PublicKey) error
	// Dial replaces the network. It is asked for "tcp" and "udp", and may refuse the second.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// Rejoin is how long to keep trying after the connection is lost. Zero means not at all.
	Rejoin time.Duration
	// Logger defaults to discarding.
	Logger *slog.Logger

	View terrain.View
	// At, if set, is where to start, in flight.
	At *protocol.Vec
	// Meshes asks for the cells to be meshed, for [Client.Scene].
	Meshes bool
	// OnChat receives each line, in a task. From is empty if the server speaks.
	OnChat func(protocol.Chat)

	// NoUDP sends everything over TLS.
	NoUDP bool
	// Lag delays every message, and Loss drops that fraction of input and snapshots, each way.
	Lag  time.Duration
	Loss float64
}

// maxLag leaves room in the steps that a client may run ahead.
const maxLag = 750 * time.Millisecond

func (c Config) resolve() (_ Config, err error) {
	c.View = terrain.View{Metres: cmp.Or(c.View.Metres, DefaultView), Detail: cmp.Or(c.View.Detail, DefaultDetail)}
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	if c.Dial == nil {
		c.Dial = new(net.Dialer).DialContext
	}
	switch {
	case c.Runtime == nil:
		return c, errors.New("client: Config needs a Runtime")
	case c.Lag < 0 || c.Lag > maxLag:
		return c, fmt.Errorf("a lag of %v is out of range; choose from 0 to %v", c.Lag, maxLag)
	case !(c.Loss >= 0 && c.Loss < 1):
		return c, fmt.Errorf("a loss of %v is out of range; give a fraction below 1, such as 0.1", c.Loss)
	case c.Key == nil:
		if _, c.Key, err = ed25519.GenerateKey(nil); err != nil {
			return c, err
		}
	}
	var badName, badAddress error
	c.Name, badName = protocol.CheckName(c.Name)
	c.Address, badAddress = hostPort(c.Address)
	return c, errors.Join(badName, badAddress, c.View.Check())
}

// hostPort reads an address in any usual spelling: host, host:port, :port, a bare port, IPv6 with
// or without brackets, or any of those as a terrace:// URL.
func hostPort(address string) (string, error) {
	text := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(address), "terrace://"), "/")
	host, port, err := net.SplitHostPort(text)
	if _, notNumber := strconv.Atoi(text); notNumber == nil {
		host, port = "", text
	} else if err != nil {
		host, port = strings.Trim(text, "[]"), strconv.Itoa(protocol.DefaultPort)
	}
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 || text == "" || strings.ContainsAny(host, " /[]") {
		return "", fmt.Errorf("%.60q is not an address; write HOST or HOST:PORT, such as example.org:%d", address, protocol.DefaultPort)
	}
	return net.JoinHostPort(cmp.Or(host, "localhost"), port), nil
}

// The tiers of the client's tasks. Tier 1 is the window's.
const (
	tierInput   runtime.Tier = 0
	tierTerrain              = runtime.Background
)
