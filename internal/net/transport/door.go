package transport

import (
	"net"
	"sync"
)

// Hatch is a listener whose connections are made elsewhere, and handed in.
type Hatch struct {
	addr   net.Addr
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

// NewHatch returns a hatch that gives addr as its address.
func NewHatch(addr net.Addr) *Hatch {
	return &Hatch{addr: addr, conns: make(chan net.Conn), closed: make(chan struct{})}
}

// Pass waits until a connection is accepted. It closes the connection if the hatch closes first.
func (h *Hatch) Pass(conn net.Conn) {
	select {
	case h.conns <- conn:
	case <-h.closed:
		_ = conn.Close()
	}
}

// Accept implements [net.Listener].
func (h *Hatch) Accept() (net.Conn, error) {
	select {
	case conn := <-h.conns:
		return conn, nil
	case <-h.closed:
		return nil, net.ErrClosed
	}
}

// Close implements [net.Listener].
func (h *Hatch) Close() error {
	h.once.Do(func() { close(h.closed) })
	return nil
}

// Addr implements [net.Listener].
func (h *Hatch) Addr() net.Addr { return h.addr }

// Door is a listener that brings sockets for the datagrams of those who come through it. Closing
// it closes them.
type Door interface {
	net.Listener
	Sockets() []Socket
}

// NewDoor returns a door made of a listener and sockets.
func NewDoor(listener net.Listener, sockets ...Socket) Door { return door{listener, sockets} }

type door struct {
	net.Listener
	sockets []Socket
}

func (d door) Sockets() []Socket { return d.sockets }

func (d door) Close() error {
	for _, socket := range d.sockets {
		_ = socket.Close()
	}
	return d.Listener.Close()
}
