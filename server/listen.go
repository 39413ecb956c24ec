package server

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"syscall"
	"time"

	"terrace.example/terrace/internal/transport"
)

func (s *Server) listen() error {
	if s.listener = s.config.Listener; s.listener != nil {
		return nil
	}
	// A free TCP port may be taken for UDP; then another is tried.
	for tries := 1; ; tries++ {
		listener, err := net.Listen("tcp", s.config.Address)
		if err == nil {
			at := listener.Addr().(*net.TCPAddr)
			if s.udp, err = net.ListenUDP("udp", &net.UDPAddr{IP: at.IP, Port: at.Port, Zone: at.Zone}); err == nil {
				s.listener, s.hub = listener, transport.NewHub(s.udp)
				return nil
			}
			_ = listener.Close()
		}
		switch busy := errors.Is(err, syscall.EADDRINUSE); {
		case busy && strings.HasSuffix(s.config.Address, ":0") && tries < 10:
		case busy:
			return fmt.Errorf("the address %s is in use; stop whatever has it, or choose another port", s.config.Address)
		default:
			return fmt.Errorf("cannot listen on %s: %w", s.config.Address, err)
		}
	}
}

func (s *Server) closeSockets() {
	if _ = s.listener.Close(); s.udp != nil {
		_ = s.udp.Close()
	}
}

// acceptPause keeps a shortage of file descriptors from becoming a busy loop.
const acceptPause = 100 * time.Millisecond

func (s *Server) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case err == nil && s.guests.enter(conn):
			s.joined.Go(func() { s.greet(conn) })
		case err == nil:
			_ = conn.Close()
		case errors.Is(err, net.ErrClosed) || s.stopping.Err() != nil:
			return
		default:
			s.log.Warn("cannot accept a connection", "error", err.Error())
			time.Sleep(acceptPause)
		}
	}
}

// maxStrangers bounds the connections that have not yet said who they are: both streams of a
// thousand players at once.
const maxStrangers = 2048

// guests is the connections that the lane does not know of, and the sessions by ticket.
type guests struct {
	mu        sync.Mutex
	strangers map[net.Conn]bool
	tickets   map[uint64]*session
	closed    bool
}

func (g *guests) enter(conn net.Conn) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed || len(g.strangers) >= maxStrangers {
		return false
	}
	if g.strangers == nil {
		g.strangers, g.tickets = map[net.Conn]bool{}, map[uint64]*session{}
	}
	g.strangers[conn] = true
	return true
}

func (g *guests) introduce(conn net.Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.strangers, conn)
}

// register lists a session under its ticket, and returns a function that undoes that.
func (g *guests) register(p *session) func() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tickets[p.ticket] = p
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.tickets, p.ticket)
	}
}

func (g *guests) session(ticket uint64) *session {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.tickets[ticket]
}

func (g *guests) sessions() []*session {
	g.mu.Lock()
	defer g.mu.Unlock()
	all := make([]*session, 0, len(g.tickets))
	for _, p := range g.tickets {
		all = append(all, p)
	}
	return all
}

func (g *guests) close() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.closed = true
	for conn := range g.strangers {
		_ = conn.Close()
	}
}

type doors struct{}
