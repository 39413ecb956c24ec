package party

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/server"
)

const (
	// defaultPort follows the game's and the relay's.
	defaultPort = 7880
	// maxPeers is the size of a party. More players can join its game by any peer's address.
	maxPeers = 16
	// maxName is the characters in a party's name.
	maxName = 60
)

// Config describes a peer. Name, Player, World and Start are required.
type Config struct {
	// Name is the party's. Its letter case and spacing do not matter.
	Name string
	// Player is how the others are told of this peer.
	Player string
	// World is the folder where this peer has the party's world, or would make it.
	World string
	// Start starts a server on World, if this peer is to host.
	Start  func() (*server.Server, error)
	Logger *slog.Logger

	// LAN, Peers and Relay are the ways to find the others.
	LAN   bool
	Peers []string
	Relay string
	// Bind and Port are where to listen. With no Port it is the default, or a free one if that is taken.
	Bind string
	Port *int

	// Expect is how many peers must be there before a host is chosen, this one included. The default
	// is two, or one for a peer that holds the world.
	Expect int
	// NewWorld lets the party go on without the peer that holds its world.
	NewWorld bool

	// network is this machine's, unless a test has given another.
	network network
}

func (c *Config) check() (err error) {
	c.Name = strings.Join(strings.Fields(c.Name), " ")
	switch {
	case c.Name == "" || utf8.RuneCountInString(c.Name) > maxName || names.Printable(c.Name) != c.Name:
		return fmt.Errorf("%.70q cannot be a party's name; use 1 to %d ordinary characters", c.Name, maxName)
	case c.Expect < 0 || c.Expect > maxPeers:
		return fmt.Errorf("a party cannot expect %d peers; it has from 1 to %d", c.Expect, maxPeers)
	case c.Port != nil && (*c.Port < 0 || *c.Port > 65535):
		return fmt.Errorf("the port is %d; it must be from 0 to 65535", *c.Port)
	case len(c.Peers) > maxTargets/2:
		return fmt.Errorf("%d addresses of peers are too many; the limit is %d", len(c.Peers), maxTargets/2)
	case c.World == "" || c.Start == nil:
		return errors.New("party: Config needs a World and a Start")
	}
	if c.Logger == nil {
		c.Logger = slog.New(slog.DiscardHandler)
	}
	if c.network == nil {
		c.network = system{}
	}
	peers := make([]string, len(c.Peers))
	for i, typed := range c.Peers {
		peers[i], err = transport.HostPort(typed, defaultPort)
		if err != nil {
			return fmt.Errorf("cannot use the peer: %w", err)
		}
	}
	c.Peers = peers
	c.Player, err = names.Check(c.Player)
	return err
}

// room returns a hash that all spellings of a party's name share. It is sent in place of the name.
func room(name string) string {
	sum := sha256.Sum256([]byte("terrace party " + names.Account(strings.Join(strings.Fields(name), " "))))
	return hex.EncodeToString(sum[:16])
}

// Folder returns a party's own folder in dir. Any name gives one that every system accepts.
func Folder(dir, name string) string {
	return filepath.Join(dir, files.Slug("party "+names.Account(name))+"-"+room(name)[:8])
}
