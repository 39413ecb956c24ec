package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"time"

	"terrace.example/terrace/internal/atlas"
	"terrace.example/terrace/internal/replica"
	"terrace.example/terrace/internal/sim"
	"terrace.example/terrace/internal/store"
	"terrace.example/terrace/internal/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Server is a running world.
type Server struct {
	config   Config
	rt       *runtime.Runtime
	log      *slog.Logger
	store    store.Store
	atlas    *atlas.Atlas
	identity transport.Identity
	spawn    store.Place
	commands []command
	// admission is held to change an account, and shared while one is read and its player let in.
	admission sync.RWMutex

	listener net.Listener
	udp      *net.UDPConn
	hub      *transport.Hub
	guests   guests
	doors    doors
	orders   chan order
	saver    saver
	gauges   gauges
	refresh  runtime.Handle

	stopping context.Context
	stop     context.CancelFunc
	joined   sync.WaitGroup
	closing  func() error

	// The lane owns everything from here on.
	lane     *runtime.Lane
	world    *sim.World
	sessions map[protocol.EntityID]*session
	accounts map[string]*session
	loads    map[terrain.CellPos]*groundLoad
	comings  map[string]bool // names that have joined or left since rosters were last sent
	ticking  ticking
	commits  commits
	frame    []byte
}

// Start opens the world and begins to accept players.
func Start(config Config) (*Server, error) {
	config = config.withDefaults()
	if config.Runtime == nil || config.World == "" {
		return nil, errors.New("server: Config needs a Runtime and a World")
	}
	if config.EntityRadius < 1 || config.EntityRadius > replica.MaxRadius {
		return nil, fmt.Errorf("an entity radius of %d m is out of range; choose from 1 to %d", config.EntityRadius, replica.MaxRadius)
	}
	s := &Server{
		config: config, rt: config.Runtime, log: config.Logger, lane: config.Runtime.NewLane(), orders: make(chan order, maxOrders),
		sessions: map[protocol.EntityID]*session{}, accounts: map[string]*session{}, loads: map[terrain.CellPos]*groundLoad{},
		comings: map[string]bool{},
	}
	// The port comes first, so that a busy one changes nothing on disk.
	if err := s.listen(); err != nil {
		return nil, err
	}
	if err := s.openWorld(); err != nil {
		s.closeSockets()
		return nil, err
	}
	s.stopping, s.stop = context.WithCancel(context.Background())
	s.closing = sync.OnceValue(s.close)
	s.commands = s.commandTable()
	s.startSaving()
	s.startTicking()
	s.refresh = s.rt.Every(refreshPeriod, runtime.Task{Name: "resend changed cells", Tier: tierTerrain, Run: s.resendChanged})
	s.atlas.KeepFolding()
	s.joined.Go(s.accept)
	s.joined.Go(s.serveOrders)
	if s.hub != nil {
		s.joined.Go(s.hub.Serve)
	}
	s.joined.Go(func() {
		select {
		case <-s.rt.Failed():
			s.stop()
		case <-s.stopping.Done():
		}
	})
	return s, nil
}

// Addr returns the address that the server listens on.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }

// Recipe returns what the world was made from.
func (s *Server) Recipe() terrain.Recipe { return s.store.Info().Recipe }

// Stopped is closed when the server wants to be closed: after the stop command, or a task's panic.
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
		p.drop("the server is stopping")
	}
	for _, load := range s.loads {
		load.ticket.Cancel()
	}
	s.closeSockets()
	s.guests.close()
	s.joined.Wait()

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
