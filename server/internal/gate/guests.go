package gate

import (
	"net"
	"sync"
)

// maxStrangers bounds the connections that have not yet said who they are: both streams of a
// thousand players at once.
const maxStrangers = 2048

// guests is the connections that have not said who they are, and by ticket those that have.
type guests struct {
	mu        sync.Mutex
	strangers map[net.Conn]bool
	tickets   map[uint64]*connection
	closed    bool
}

// enter lists a stranger, and reports whether there was room.
func (g *guests) enter(conn net.Conn) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed || len(g.strangers) >= maxStrangers {
		return false
	}
	if g.strangers == nil {
		g.strangers, g.tickets = map[net.Conn]bool{}, map[uint64]*connection{}
	}
	g.strangers[conn] = true
	return true
}

// introduce takes a connection off the list of strangers.
func (g *guests) introduce(conn net.Conn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.strangers, conn)
}

// register lists a connection under its ticket, and returns a function that undoes that.
func (g *guests) register(c *connection) func() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tickets[c.session.Ticket] = c
	return func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.tickets, c.session.Ticket)
	}
}

func (g *guests) withTicket(ticket uint64) *connection {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.tickets[ticket]
}

func (g *guests) connections() []*connection {
	g.mu.Lock()
	defer g.mu.Unlock()
	all := make([]*connection, 0, len(g.tickets))
	for _, c := range g.tickets {
		all = append(all, c)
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
