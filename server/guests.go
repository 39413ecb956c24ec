package server

import (
	"net"
	"sync"
)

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
