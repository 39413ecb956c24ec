package transport

import (
	"encoding/binary"
	"net"
	"sync/atomic"
)

// Line is a client's end of its datagrams. Of the ways that prove to work, it takes a direct one
// before one through a relay.
type Line struct {
	socket  Seeker
	batches closableBatcher
	id      uint32
	sealer  *Sealer
	way     atomic.Pointer[Remote]
	lost    atomic.Bool // the way has gone quiet, and any other will do
}

// NewLine takes over a socket. Call [Line.Serve] and [Line.Probe], and [Line.Close] to end it.
func NewLine(socket Seeker, id uint32, sealer *Sealer) *Line {
	l := &Line{socket: socket, batches: takeOver(socket), id: id, sealer: sealer}
	l.way.Store(new(Remote))
	l.lost.Store(true)
	socket.OnFound(l.probe)
	return l
}

// Probe asks the server to show, on each way, that datagrams pass in both directions. It is for
// when none are arriving.
func (l *Line) Probe() {
	l.lost.Store(true)
	l.Improve()
}

// Improve is as Probe, but gives up a way that works only for a better one.
func (l *Line) Improve() {
	for _, way := range l.socket.Seek() {
		l.probe(way)
	}
}

func (l *Line) probe(way Remote) { l.sendBy(way, l.id, make([]byte, len(probe{}))) }

// Remote returns where Send sends to.
func (l *Line) Remote() Remote { return *l.way.Load() }

// Send sends a payload that does not start with a zero.
func (l *Line) Send(payload []byte) { l.sendBy(l.Remote(), l.id, payload) }

// SendRoutine is Send for a payload that the server may leave unread for some milliseconds.
func (l *Line) SendRoutine(payload []byte) { l.sendBy(l.Remote(), l.id|routineBit, payload) }

func (l *Line) sendBy(way Remote, id uint32, payload []byte) {
	out := letters.Get().(*letter)
	defer letters.Put(out)
	out.send(l.batches, l.sealer.Seal(binary.BigEndian.AppendUint32(out.buffer[:0], id), payload), way)
}

// Close closes the socket.
func (l *Line) Close() { _ = l.batches.Close() }

// Serve passes payloads to receive until the line closes: an empty one when a probe succeeds. Receive
// must not block, as other lines may wait for it.
func (l *Line) Serve(receive func(payload []byte)) {
	l.batches.receiveAll(func(batch []datagram) {
		for _, d := range batch {
			l.deliver(d.packet, d.remote, receive)
		}
	})
}

func (l *Line) deliver(packet []byte, from Remote, receive func(payload []byte)) {
	switch payload := l.sealer.open(packet, 0); {
	case len(payload) == 0:
	case payload[0] != 0:
		receive(payload)
	case len(payload) != len(probe{}) || probe(payload) != probe{}:
		l.sendBy(from, l.id, payload)
	default:
		lost := l.lost.Swap(false)
		if lost || from.Circuit == 0 && l.Remote().Circuit != 0 {
			l.way.Store(new(from))
			receive(nil)
		}
	}
}

// Path names the way that input and snapshots take, given the stream's far end and, if datagrams
// pass, theirs.
func Path(stream net.Addr, datagrams *Remote) string {
	broker := Origin(stream).Broker
	switch {
	case datagrams == nil:
		return string(broker) + " TLS"
	case datagrams.Circuit == 0 && broker == Relayed:
		broker = Direct
	}
	return string(broker) + " UDP"
}
