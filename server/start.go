package server

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/server/internal/backup"
	"terrace.example/terrace/server/internal/console"
	"terrace.example/terrace/server/internal/gate"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/server/internal/travel"
)

// Start opens the world and begins to accept players.
func Start(config Config) (*Server, error) { return StartContext(context.Background(), config) }

// StartContext is [Start] with a way to give up. If another node has the world in PostgreSQL, both wait
// as a standby until it has gone.
func StartContext(ctx context.Context, config Config) (*Server, error) {
	config = config.withDefaults()
	if err := config.check(); err != nil {
		return nil, err
	}
	network, err := travel.Connect(config.NATS, config.Logger)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, network: network, reloading: make(chan struct{}, 1)}
	s.stopping, s.stop = context.WithCancel(context.Background())
	s.closing = sync.OnceValue(s.close)
	err = s.acquire(ctx)
	if err == nil {
		unlink := context.AfterFunc(ctx, s.stop)
		err = s.openWorld()
		unlink()
	}
	if err != nil {
		return nil, errors.Join(err, s.abandon())
	}
	s.startParts()
	return s, nil
}

// abandon closes whatever a failed start had opened.
func (s *Server) abandon() error {
	s.stop()
	s.network.Close()
	if s.sockets != nil {
		s.sockets.Close()
	}
	if s.store != nil {
		return s.store.Close()
	}
	return nil
}

// A standby that shares its owner's port can have it only once the owner has gone, which may be a moment
// after the owner has let go of the world.
const portPatience, portPause = 5 * time.Second, 100 * time.Millisecond

// acquire gets the port and then the store, so that a busy port leaves the world untouched.
func (s *Server) acquire(ctx context.Context) error {
	err := s.listen()
	ownerHasPort := errors.Is(err, transport.ErrInUse) && s.config.location().Served(ctx)
	if err != nil && !ownerHasPort {
		return err
	}
	if err := s.openStore(ctx); err != nil {
		return err
	}
	until := time.Now().Add(portPatience)
	for errors.Is(err, transport.ErrInUse) && time.Now().Before(until) {
		time.Sleep(portPause)
		err = s.listen()
	}
	return err
}

func (s *Server) listen() (err error) {
	if s.config.Listener != nil {
		s.sockets = gate.Adopt(s.config.Listener)
		return nil
	}
	s.sockets, err = gate.Listen(s.config.Address)
	return err
}

// addresses returns where players may reach this server, or will once it has its port.
func (s *Server) addresses() []string {
	bound := s.config.Address
	if s.sockets != nil {
		bound = s.Addr().String()
	}
	return gate.Addresses(bound, s.config.Advertise)
}

// openStore returns when this server owns the world.
func (s *Server) openStore(ctx context.Context) error {
	location := s.config.location()
	waiting := func(why string) {
		s.config.Logger.Info("waiting as a standby", "event", "standby", "world", location.Name(), "reason", why)
	}
	away := func(why string) {
		s.config.Logger.Warn("waiting for the database", "event", "store_away", "world", location.Name(), "reason", why)
	}
	standby := &store.Standby{Addresses: s.addresses(), Waiting: waiting, Away: away}
	world, err := location.Open(ctx, s.config.Recipe, standby)
	if err != nil {
		return err
	}
	s.store = world
	if s.config.wrapStore != nil {
		s.store = s.config.wrapStore(world)
	}
	return nil
}

func (s *Server) openWorld() error {
	key, err := s.store.Key()
	if err != nil {
		return err
	}
	s.identity, err = transport.NewIdentity(key)
	if err != nil {
		return err
	}
	if err := s.chooseMode(); err != nil {
		return err
	}
	c := &s.config
	s.host, err = host.Open(s.stopping, host.Config{
		Runtime: c.Runtime, Store: s.store, Log: c.Logger, Dir: c.World,
		Settings: c.settings(), Mode: c.Mode, EntityRadius: c.EntityRadius,
		MaxView: c.MaxView, MaxFlySpeed: c.MaxFlySpeed,
		Record: c.Record, Trace: c.Trace, TraceJSON: c.TraceJSON,
		Standbys: c.Store != "",
		OnChat:   s.network.Say,
	})
	return err
}

// chooseMode takes the mode from the world, or gives the world the configuration's.
func (s *Server) chooseMode() error {
	c, saved := &s.config, s.store.Info().Mode
	if c.KeepMode && saved != "" {
		return c.Mode.UnmarshalText([]byte(saved))
	}
	if saved == c.Mode.String() {
		return nil
	}
	if err := s.store.SaveMode(c.Mode.String()); err != nil { // a world whose disk is full may still be played in
		c.Logger.Warn("the world's mode could not be saved", "error", err.Error())
	}
	return nil
}

// startParts starts everything that stands on the host. The gate is last, as a player needs all the rest.
func (s *Server) startParts() {
	c := &s.config
	commands := &s.commands
	commands.Set(console.NewTable(s.host.ModCommands(), c.Logger))
	s.accounts = gate.NewAccounts(s.host, s.store, c.policy(),
		gate.Hooks{Usages: commands.Usages, Changed: s.network.ShareAccount})
	s.backups = &backup.Maker{From: c.location(), Flush: s.host.Flush, Log: c.Logger}

	s.network.Join(s.stopping, travel.Home{
		World: cluster.World{Name: c.location().Name(), Addresses: s.addresses(), Key: s.identity.Key},
		Host:  s.host, Store: s.store, Accounts: s.accounts,
	})
	s.console = console.Start(s.stopping, console.Config{
		Table: commands, Runtime: c.Runtime, Host: s.host, Store: s.store, Dir: c.World, Log: c.Logger,
		Server: controls{s}, Accounts: s.accounts, Network: s.network,
	})
	s.scheduleChores(*c)
	s.gate = gate.Open(s.stopping, s.sockets, gate.Config{
		Runtime: c.Runtime, Host: s.host, Store: s.store, Accounts: s.accounts, Identity: s.identity, Log: c.Logger,
		Cost: commands.Cost, Command: s.console.Offer, Tools: s.console, Joined: s.network.DeliverParcels,
	})
	s.running.Go(s.stopOnFailure)
}

// stopOnFailure stops the server when a task panics, or the store is lost: another node has taken the world
// over, or the database has lost what was saved.
func (s *Server) stopOnFailure() {
	select {
	case <-s.config.Runtime.Failed():
	case <-s.store.Lost():
	case <-s.stopping.Done():
	}
	s.stop()
}

// controls is the server as its console sees it.
type controls struct{ server *Server }

func (c controls) StatusJSON() ([]byte, error) { return json.Marshal(c.server.Status()) }
func (c controls) BackUp(dir string) error     { return c.server.backups.Make(c.server.stopping, dir) }
func (c controls) Stop()                       { c.server.stop() }

func (c controls) Reload(withMods bool) (string, error) { return c.server.reload(withMods) }
