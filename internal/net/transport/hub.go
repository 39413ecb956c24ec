package transport

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"net"
	"slices"
	"sync"
)

// A payload that starts with a zero byte is the transport's own probe: that byte and a token. The
// server answers anything from an address that it has not seen receive with a token, and trusts
// the address when the token comes back from it. It answers a trusted one's probe with zeros.
type probe [1 + 8]byte

// routineBit is set in the ID at the front of a client's datagram if nothing waits for its answer.
const routineBit = 1 << 31

// letter is the memory for sending one datagram.
type letter struct {
	buffer [MaxDatagram]byte
	batch  [1]datagram
}

var letters = sync.Pool{New: func() any { return new(letter) }}

func (l *letter) send(socket batcher, packet []byte, to Remote) {
	l.batch[0] = datagram{packet, to}
	socket.send(l.batch[:])
}

// Hub is a server's end of its clients' datagrams.
type Hub struct {
	own        batcher
	tray       *tray // nil if routine datagrams come with the rest
	afterBatch func()
	secret     [16]byte
	mu         sync.Mutex
	routes     map[uint32]*Route
}

// NewHub takes over a socket. It calls afterBatch each time that it has passed some payloads to their routes.
// Call [Hub.Serve], and close the socket to end it.
func NewHub(conn *net.UDPConn, afterBatch func()) *Hub {
	h := &Hub{own: batcherOf(Answering(conn)), afterBatch: afterBatch, routes: map[uint32]*Route{}}
	h.tray = openTray(h.own)
	_, _ = rand.Read(h.secret[:])
	return h
}

// way is how a client's datagrams come.
type way struct {
	socket batcher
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

	mu sync.Mutex // each socket has a reader, and any goroutine may send
	// latest is the proven way that the client used last, so the choice among them is the client's. It has
	// no socket until one is proven.
	latest way
	proven []way // the newest first
}

// Open adds a client. Its payloads go to receive, which must neither block nor keep them.
func (h *Hub) Open(sealer *Sealer, receive func(payload []byte)) *Route {
	h.mu.Lock()
	defer h.mu.Unlock()
	r := &Route{hub: h, sealer: sealer, receive: receive}
	for r.ID == 0 || h.routes[r.ID] != nil {
		var id [idSize]byte
		_, _ = rand.Read(id[:])
		r.ID = binary.BigEndian.Uint32(id[:]) &^ routineBit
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

// Serve reads datagrams until the hub's own socket closes. If [Hub.Defers], it reads only the urgent ones.
func (h *Hub) Serve() {
	h.serve(h.own)
	if h.Defers() {
		h.tray.close()
	}
}

// ServeOn reads datagrams from a socket until it closes.
func (h *Hub) ServeOn(socket Socket) { h.serve(batcherOf(socket)) }

func (h *Hub) serve(socket batcher) {
	socket.receiveAll(func(batch []datagram) { h.deliverAll(batch, socket) })
}

// Defers reports whether routine datagrams wait for [Hub.Collect], so that none of them wakes a thread.
func (h *Hub) Defers() bool { return h.tray != nil }

// Collect reads a batch of the routine datagrams without waiting. It returns how many, and whether there may be
// more. One goroutine at a time may call it, on a hub that defers.
func (h *Hub) Collect() (read int, more bool) {
	more = h.tray.collect(func(batch []datagram) {
		read = len(batch)
		h.deliverAll(batch, h.own)
	})
	return read, more
}

// Routes returns the number of clients.
func (h *Hub) Routes() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.routes)
}

func (h *Hub) deliverAll(batch []datagram, socket batcher) {
	for _, d := range batch {
		h.deliver(d.packet, way{socket, d.remote})
	}
	h.afterBatch()
}

func (h *Hub) deliver(packet []byte, from way) {
	if len(packet) < idSize {
		return
	}
	h.mu.Lock()
	r := h.routes[binary.BigEndian.Uint32(packet)&^routineBit]
	h.mu.Unlock()
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch payload := r.sealer.open(packet, idSize); {
	case len(payload) == 0:
	case from != r.latest && !slices.Contains(r.proven, from):
		r.challenge(payload, from)
	case payload[0] == 0:
		r.sendBy(from, make([]byte, len(probe{})))
	default:
		r.latest = from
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
		r.latest = cmp.Or(r.latest, from)
	}
	r.sendBy(from, reply[:])
}

// Remote returns where an [Outbox] sends to.
func (r *Route) Remote() Remote { return r.way().remote }

func (r *Route) way() way {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.latest
}

func (r *Route) sendBy(to way, payload []byte) {
	l := letters.Get().(*letter)
	defer letters.Put(l)
	l.send(to.socket, r.sealer.Seal(l.buffer[:0], payload), to.remote)
}
