package server

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// The defaults of a [Config].
const (
	DefaultMaxPlayers    = 1024
	DefaultMaxPerAddress = 64
	DefaultMaxWatchers   = 32
	DefaultMaxMobs       = 200
	DefaultEntityRadius  = 90
	DefaultBackupsKept   = 7
	DefaultClaimBudget   = 128 * 128
)

// freeOnLoopback is where a server listens unless it is told.
const freeOnLoopback = "127.0.0.1:0"

// Marks says whom players see on the map and on the horizon, at any distance.
type Marks uint8

// With MarkAuto, everyone is marked if there is an allow list or an operator, and otherwise friends are.
const (
	MarkAuto Marks = iota
	MarkFriends
	MarkEveryone
	MarkNobody
)

// Config describes a server. Runtime and World are required.
type Config struct {
	// Runtime runs the server's tasks, and must outlast it. On a manual clock, something else must
	// keep stepping it while Start, Execute or Close is called.
	Runtime *runtime.Runtime
	// World is the world's folder. It is created if need be.
	World string
	// Store, if set, is the URL of a PostgreSQL database that keeps the world, under the name of its
	// folder. The folder then holds only mods.
	Store string
	// NATS, if set, is the URL of a NATS server that joins this world to others.
	NATS string
	// Advertise is the address at which players reach this server, when another sends them here. The
	// default is the one that it listens on, or this machine's name.
	Advertise string
	// Recipe is for a new world. Whatever it sets must agree with an existing one.
	Recipe terrain.Recipe
	// Address is the host and port to listen on, by TCP and UDP. The default is a free port on
	// loopback.
	Address string
	// Listener, if set, takes the place of Address. There are then no datagrams.
	Listener net.Listener
	// Logger defaults to discarding.
	Logger *slog.Logger

	// MaxPlayers is how many may be online.
	MaxPlayers int
	// MaxPerAddress is how many may connect from one address, or one IPv6 /64. Loopback is exempt, but
	// not for browsers.
	MaxPerAddress int
	// MaxWatchers is how many may look at the world without joining it. A negative number means none. They are let in
	// only while the server serves its web page and has no allow list, unless AlwaysWatchable is set.
	MaxWatchers     int
	AlwaysWatchable bool
	// MaxMobs is how many creatures may appear in hills. A negative number means none.
	MaxMobs int
	// EntityRadius is how far players see one another and creatures, in metres, up to 256.
	EntityRadius int
	// MaxView is the farthest that players may see, in metres, from 32 up. MaxFlySpeed is the fastest that they
	// may fly, in metres a second. Both spare the server making terrain. Zero means no limit but the game's.
	MaxView, MaxFlySpeed int
	// MOTD greets each player.
	MOTD string
	// Mode is the kind of game.
	Mode game.Mode
	// KeepMode puts the mode that the world last had, if any, in the place of Mode.
	KeepMode bool
	// AllowList lets in only the names that the allow command has listed.
	AllowList bool
	// Operator is the key of a player who has every privilege, as one who plays alone does.
	Operator ed25519.PublicKey

	// Ranks is by name. One called "default" is everyone's, in the place of the build privilege.
	Ranks map[string]protocol.Rank
	// PvP lets players in survival hurt one another, outside areas.
	PvP        bool
	Difficulty game.Difficulty
	// ClaimBudget is how many square metres each player may claim. A negative number means none.
	ClaimBudget int
	Marks       Marks
	// KeepHistory, unless it is zero, is how long edits can be looked up and rolled back.
	KeepHistory time.Duration

	// Reload, if set, gives the reload command the configuration as it is now, and its answer. The server takes up
	// MOTD, MaxPlayers, MaxPerAddress, MaxMobs, AllowList, the six fields above, and those of watchers and backups.
	// Without it, the command reads only the mods again.
	Reload func() (next Config, answer string, err error)

	// Record, if set, is a file to record every command to, for a replay, and Trace one for the events
	// alone. The files of the last five starts are kept, with ".previous" to ".previous.5" after the name.
	Record, Trace string
	// TraceJSON makes the trace JSON lines.
	TraceJSON bool

	// BackupEvery, unless it is zero, is the time between backups into BackupDir, which by default is
	// "backups" in the world's folder. The newest BackupsKept are kept.
	BackupEvery time.Duration
	BackupDir   string
	BackupsKept int

	// wrapStore lets tests make the store slow or faulty.
	wrapStore func(store.Store) store.Store
}

func (c Config) withDefaults() Config {
	c.Address = cmp.Or(c.Address, freeOnLoopback)
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	c.MaxPlayers = cmp.Or(c.MaxPlayers, DefaultMaxPlayers)
	c.MaxPerAddress = cmp.Or(c.MaxPerAddress, DefaultMaxPerAddress)
	c.MaxWatchers = cmp.Or(c.MaxWatchers, DefaultMaxWatchers)
	c.MaxMobs = cmp.Or(c.MaxMobs, DefaultMaxMobs)
	c.EntityRadius = cmp.Or(c.EntityRadius, DefaultEntityRadius)
	c.ClaimBudget = cmp.Or(c.ClaimBudget, DefaultClaimBudget)
	c.BackupsKept = cmp.Or(c.BackupsKept, DefaultBackupsKept)
	return c
}

func (c Config) check() error {
	if c.Runtime == nil || c.World == "" {
		return errors.New("server: Config needs a Runtime and a World")
	}
	if c.EntityRadius < 1 || c.EntityRadius > snapshot.MaxRadius {
		return fmt.Errorf("an entity radius of %d m is out of range; choose from 1 to %d",
			c.EntityRadius, snapshot.MaxRadius)
	}
	if c.MaxView != 0 && (c.MaxView < terrain.CellSize || c.MaxView > terrain.MaxView) {
		return fmt.Errorf("a largest view of %d m is out of range; choose from %d to %d",
			c.MaxView, terrain.CellSize, terrain.MaxView)
	}
	if c.MaxFlySpeed < 0 || c.MaxFlySpeed > move.MaxFlySpeed {
		return fmt.Errorf("a flying speed of %d m/s is out of range; choose from 1 to %d",
			c.MaxFlySpeed, move.MaxFlySpeed)
	}
	if _, err := transport.HostPort(c.Advertise, protocol.DefaultPort); err != nil && c.Advertise != "" {
		return fmt.Errorf("cannot advertise it: %w", err)
	}
	return nil
}

func (c Config) location() store.Location { return store.Location{Dir: c.World, URL: c.Store} }
