package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/net/tables"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Server is a running world.
type Server struct {
	config    Config
	rt        *runtime.Runtime
	log       *slog.Logger
	store     store.Store
	atlas     *cells.Cache
	identity  transport.Identity
	spawn     spot
	commands  []command
	catalogue *game.Catalogue
	offer     *tables.Offer
	network   networking
	supplies  chan *sim.Supply
	backingUp sync.Mutex
	// admission is held to change an account, and shared while one is read and its player let in.
	admission sync.RWMutex

	listener net.Listener
	udp      *net.UDPConn
	hub      *transport.Hub
	quota    transport.Quota
	bouncer  transport.Bouncer
	guests   guests
	doors    doors
	orders   chan order
	setting  setting
	saver    saver
	gauges   gauges
	refresh  runtime.Handle

	stopping context.Context
	stop     context.CancelFunc
	joined   sync.WaitGroup
	closing  func() error

	// The lane owns everything from here on.
	lane      *runtime.Lane
	world     *sim.World
	sessions  map[protocol.EntityID]*session
	accounts  map[string]*session
	loads     map[terrain.CellPos]*groundLoad
	comings   map[string]bool                // names that have joined or left since rosters were last sent
	arriving  map[string]bool                // accounts whose things are being read
	followers map[terrain.CellPos][]*session // for the command under way
	unflushed []*session
	standbys  []string
	mods      modding
	recording recording
	ticking   ticking
	commits   commits
	frame     []byte
}

// Start opens the world and begins to accept players.
func Start(config Config) (*Server, error) { return StartContext(context.Background(), config) }

// StartContext is [Start] with a way to give up. If another node has the world in PostgreSQL, both wait
// as a standby until it has gone.
func StartContext(ctx context.Context, config Config) (*Server, error) {
	config = config.withDefaults()
	if config.Runtime == nil || config.World == "" {
		return nil, errors.New("server: Config needs a Runtime and a World")
	}
	if config.EntityRadius < 1 || config.EntityRadius > snapshot.MaxRadius {
		return nil, fmt.Errorf("an entity radius of %d m is out of range; choose from 1 to %d", config.EntityRadius, snapshot.MaxRadius)
	}
	if _, err := transport.HostPort(config.Advertise, protocol.DefaultPort); err != nil && config.Advertise != "" {
		return nil, fmt.Errorf("cannot advertise it: %w", err)
	}
	s := &Server{
		config: config, rt: config.Runtime, log: config.Logger, lane: config.Runtime.NewLane(), orders: make(chan order, maxOrders),
		sessions: map[protocol.EntityID]*session{}, accounts: map[string]*session{}, loads: map[terrain.CellPos]*groundLoad{},
		comings: map[string]bool{}, arriving: map[string]bool{}, followers: map[terrain.CellPos][]*session{}, supplies: make(chan *sim.Supply, maxSupplies),
	}
	s.stopping, s.stop = context.WithCancel(context.Background())
	s.setting.init()
	s.closing = sync.OnceValue(s.close)
	if err := s.open(ctx); err != nil {
		s.stop()
		s.closeSockets()
		s.network.close()
		return nil, err
	}
	s.commands = s.commandTable()
	s.refresh = s.rt.Every(refreshPeriod, runtime.Task{Name: "resend changed cells", Tier: tierTerrain, Run: s.resendChanged})
	s.atlas.KeepFolding()
	s.joined.Go(func() { s.acceptOn(s.listener) })
	s.joined.Go(s.serveOrders)
	s.joined.Go(s.serveSupplies)
	if s.hub != nil {
		s.joined.Go(s.hub.Serve)
	}
	if config.BackupEvery > 0 {
		s.joined.Go(s.keepBackingUp)
	}
	if config.Store != "" {
		s.joined.Go(s.watchStandbys)
	}
	if s.network.node != nil {
		s.joinNetwork()
	}
	s.joined.Go(func() {
		select {
		case <-s.rt.Failed():
		case <-s.store.Lost():
		case <-s.stopping.Done():
		}
		s.stop()
	})
	return s, nil
}

func (s *Server) open(ctx context.Context) error {
	if err := s.connectNetwork(); err != nil {
		return err
	}
	if err := s.acquire(ctx); err != nil {
		return err
	}
	if err := s.openWorld(); err != nil {
		return errors.Join(err, s.store.Close())
	}
	return nil
}

// pause waits, and reports whether the server is still running.
func (s *Server) pause(d time.Duration) bool {
	select {
	case <-time.After(d):
		return s.stopping.Err() == nil
	case <-s.stopping.Done():
		return false
	}
}

// Addr returns the address that the server listens on.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Recipe returns what the world was made from.
func (s *Server) Recipe() terrain.Recipe { return s.store.Info().Recipe }

// Stopped is closed when the server wants to be closed: after the stop command, a task's panic, or
// another node taking the world over.
func (s *Server) Stopped() <-chan struct{} { return s.stopping.Done() }

// Close tells the players, saves, and returns when everything has ended.
func (s *Server) Close() error { return s.closing() }

func (s *Server) close() error {
	s.stop()
	s.refresh.Cancel()
	s.lane.Close()
	s.lane.Wait()
	// The lane's state is ours now. After a panic the simulation is not to be trusted, so players
	// keep their places from the last tick.
	for _, p := range s.sessions {
		if !s.failed() {
			p.notePlace()
		}
		s.saver.keep(p.account, p.place)
		p.dismiss(errStopping.Error(), len(s.standbys) > 0 || s.lost())
	}
	for _, load := range s.loads {
		load.ticket.Cancel()
	}
	s.closeSockets()
	s.doors.close()
	s.guests.close()
	s.network.close()
	s.joined.Wait()
	world := s.world
	if s.failed() {
		world = nil
	}
	if err := s.recording.close(world); err != nil {
		s.log.Error("the recording may be incomplete", "event", "recording_failed", "error", err.Error())
	}

	// Edits that were never confirmed are left out: each may rest on one that was not saved.
	err := s.saveState()
	if err == nil && !s.failed() {
		if folding := s.atlas.FoldAll(); folding != nil {
			s.log.Warn("the last edits are saved, and will be folded at the next start", "error", folding.Error())
		}
	}
	s.atlas.Close()
	return errors.Join(err, s.store.Close())
}

func (s *Server) failed() bool {
	select {
	case <-s.rt.Failed():
		return true
	default:
		return false
	}
}

// dueOnLane is the deadline of every task that comes to the lane from outside. Being the same for
// all, it keeps those of a tier in order.
const dueOnLane = 50 * time.Millisecond

func (s *Server) onLane(name string, tier runtime.Tier, run func()) bool {
	return s.rt.Submit(runtime.Task{Name: name, Tier: tier, Lane: s.lane, Deadline: s.rt.After(dueOnLane), Run: func(*runtime.Turn) { run() }}).Accepted()
}

var errStopping = errors.New("the server is stopping")

// ask runs start on the lane, and waits until that, or something after it, answers.
func ask[T any](s *Server, name string, start func(answer func(T))) (T, error) {
	answers := make(chan T, 1)
	s.onLane(name, tierInput, func() { start(func(value T) { answers <- value }) })
	result, ok := receiveOrStop(s, answers)
	if !ok {
		return result, errStopping
	}
	return result, nil
}
