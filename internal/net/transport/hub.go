package transport

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"net"
	"slices"
	"sync"
	"sync/atomic"
)

// A payload that starts with a zero byte is the transport's own probe: that byte and a token. The
// server answers anything from an address that it has not seen receive with a token, and trusts
// the address when the token comes back from it. It answers a trusted one's probe with zeros.
type probe [1 + 8]byte

var packets = sync.Pool{New: func() any { return new([MaxDatagram]byte) }}

// Hub is a server's end of its clients' datagrams.
type Hub struct {
	own    Socket
	secret [16]byte
	mu     sync.Mutex
	routes map[uint32]*Route
}

// NewHub takes over a socket. Call [Hub.Serve], and close the socket to end it.
func NewHub(conn *net.UDPConn) *Hub {
	h := &Hub{own: Answering(conn), routes: map[uint32]*Route{}}
	_, _ = rand.Read(h.secret[:])
	return h
}

// way is how a client's datagrams come.
type way struct {
	socket Socket
	remote Remote
}

// maxWays is how many a client may have proved at once: through a relay, punched, and on a LAN.
const maxWays = 3

// Route is the way to one client.
type Route struct {
	// ID is what the client puts in front of its datagrams.
	ID uint32

	hub     *Hub
	sealer  *Sealer
	receive func(payload []byte)
	// latest is the proven way that the client used last, so the choice among them is the client's.
	latest atomic.Pointer[way]

	mu     sync.Mutex // each socket has a reader
	proven []way      // the newest first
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

// Serve reads datagrams until the hub's own socket closes.
func (h *Hub) Serve() { h.ServeOn(h.own) }

// ServeOn reads datagrams from a socket until it closes.
func (h *Hub) ServeOn(socket Socket) {
	ReceiveAll(socket, func(packet []byte, from Remote) { h.deliver(packet, way{socket, from}) })
}

func (h *Hub) deliver(packet []byte, from way) {
	if len(packet) < idSize {
		return
	}
	h.mu.Lock()
	r := h.routes[binary.BigEndian.Uint32(packet)]
	h.mu.Unlock()
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch payload := r.sealer.open(packet, idSize); {
	case len(payload) == 0:
	case !slices.Contains(r.proven, from):
		r.challenge(payload, from)
	case payload[0] == 0:
		r.sendBy(from, make([]byte, len(probe{})))
	default:
		if latest := r.latest.Load(); latest == nil || *latest != from {
			r.latest.Store(new(from))
		}
		r.receive(payload)
	}
}

// challenge answers a way that is not proven. The token is computed, so that any number of ways can
// be tried at once.
func (r *Route) challenge(payload []byte, from way) {
	text := binary.BigEndian.AppendUint32(slices.Clone(r.hub.secret[:]), r.ID)
	sum := sha256.Sum256(from.remote.Addr.AppendTo(binary.BigEndian.AppendUint64(text, from.remote.Circuit)))
	var reply probe
	copy(reply[1:], sum[:])
	if string(payload) == string(reply[:]) {
		reply = probe{}
		r.proven = slices.Insert(r.proven[:min(len(r.proven), maxWays-1)], 0, from)
		r.latest.CompareAndSwap(nil, new(from))
	}
	r.sendBy(from, reply[:])
}

// Send sends a payload that does not start with a zero. It returns false if it has no way to.
func (r *Route) Send(payload []byte) bool {
	to := r.latest.Load()
	if to != nil {
		r.sendBy(*to, payload)
	}
	return to != nil
}

// Remote returns where Send sends to.
func (r *Route) Remote() Remote {
	if to := r.latest.Load(); to != nil {
		return to.remote
	}
	return Remote{}
}

func (r *Route) sendBy(to way, payload []byte) {
	buffer := packets.Get().(*[MaxDatagram]byte)
	defer packets.Put(buffer)
	to.socket.Send(r.sealer.Seal(buffer[:0], payload), to.remote)
}
