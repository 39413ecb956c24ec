package transport

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
)

// A payload that starts with a zero byte is the transport's own probe: that byte and a token. The
// server answers a probe from an address that it has not seen receive with a new token, and
// trusts the address when the token comes back from it. It answers a trusted one with zeros.
type probe [1 + 8]byte

var packets = sync.Pool{New: func() any { return new([MaxDatagram]byte) }}

// Hub is a server's datagram socket.
type Hub struct {
	conn   *net.UDPConn
	mu     sync.Mutex
	routes map[uint32]*Route
}

// NewHub takes over a socket. Call [Hub.Serve], and close the socket to end it.
func NewHub(conn *net.UDPConn) *Hub {
	// Room for a tick's input from a thousand players, if the system allows it.
	_ = conn.SetReadBuffer(4 << 20)
	return &Hub{conn: conn, routes: map[uint32]*Route{}}
}

// Route is the way to one client.
type Route struct {
	// ID is what the client puts in front of its datagrams.
	ID uint32

	hub     *Hub
	sealer  *Sealer
	receive func(payload []byte)
	trusted atomic.Pointer[netip.AddrPort]
	tested  netip.AddrPort
	token   probe
}

// Open adds a client. Its payloads go to receive, which must neither block nor keep them.
func (h *Hub) Open(sealer *Sealer, receive func(payload []byte)) *Route {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := &Route{hub: h, sealer: sealer, receive: receive}
	for id := make([]byte, idSize); r.ID == 0 || h.routes[r.ID] != nil; r.ID = binary.BigEndian.Uint32(id) {
		_, _ = rand.Read(id)
	}
	h.routes[r.ID] = r
	return r
}

// Close removes the client.
func (r *Route) Close() {
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	delete(r.hub.routes, r.ID)
}

// Serve reads datagrams until the socket closes.
func (h *Hub) Serve() {
	packet := make([]byte, MaxDatagram)
	for {
		n, from, err := h.conn.ReadFromUDPAddrPort(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err == nil {
			h.deliver(packet[:n], from)
		}
	}
}

func (h *Hub) deliver(packet []byte, from netip.AddrPort) {
	if len(packet) < idSize {
		return
	}
	h.mu.Lock()
	r := h.routes[binary.BigEndian.Uint32(packet)]
	h.mu.Unlock()
	if r == nil {
		return
	}
	payload, trusted := r.sealer.open(packet, idSize), r.trusted.Load()
	known := trusted != nil && *trusted == from
	switch {
	case len(payload) == len(probe{}) && payload[0] == 0:
		r.answer(probe(payload), from, known)
	case len(payload) > 0 && known:
		r.receive(payload)
	}
}

func (r *Route) answer(p probe, from netip.AddrPort, known bool) {
	var reply probe
	switch {
	case known:
	case from == r.tested && p == r.token:
		r.trusted.Store(new(from))
	default:
		if from != r.tested {
			r.tested = from
			_, _ = rand.Read(r.token[1:])
		}
		reply = r.token
	}
	r.sendTo(reply[:], from)
}

// Send sends a payload that does not start with a zero. It returns false if it has no way to.
func (r *Route) Send(payload []byte) bool {
	to := r.trusted.Load()
	if to != nil {
		r.sendTo(payload, *to)
	}
	return to != nil
}

func (r *Route) sendTo(payload []byte, to netip.AddrPort) {
	buffer := packets.Get().(*[MaxDatagram]byte)
	defer packets.Put(buffer)
	_, _ = r.hub.conn.WriteToUDPAddrPort(r.sealer.Seal(buffer[:0], payload), to) // a datagram may be lost
}

// Line is a client's datagram socket.
type Line struct {
	conn   net.Conn
	id     uint32
	sealer *Sealer
}

// NewLine takes over a connected socket. Call [Line.Serve], and close the socket to end it.
func NewLine(conn net.Conn, id uint32, sealer *Sealer) *Line { return &Line{conn, id, sealer} }

// Probe asks the server to show that datagrams pass both ways.
func (l *Line) Probe() { l.Send(make([]byte, len(probe{}))) }

// Send sends a payload that does not start with a zero.
func (l *Line) Send(payload []byte) {
	buffer := packets.Get().(*[MaxDatagram]byte)
	defer packets.Put(buffer)
	_, _ = l.conn.Write(l.sealer.Seal(binary.BigEndian.AppendUint32(buffer[:0], l.id), payload)) // a datagram may be lost
}

// Serve passes payloads to receive until the socket closes: an empty one when a probe succeeds.
func (l *Line) Serve(receive func(payload []byte)) {
	packet := make([]byte, MaxDatagram)
	for {
		n, err := l.conn.Read(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		switch payload := l.sealer.open(packet[:max(n, 0)], 0); {
		case len(payload) == 0:
		case payload[0] != 0:
			receive(payload)
		case len(payload) == len(probe{}) && probe(payload) == probe{}:
			receive(nil)
		default:
			l.Send(payload)
		}
	}
}
