package transport

import (
	"encoding/binary"
	"net"
	"sync/atomic"
)

// Line is a client's end of its datagrams. Of the ways that prove to work, it takes a direct one
// before one through a relay.
type Line struct {
	socket Seeker
	id     uint32
	sealer *Sealer
	way    atomic.Pointer[Remote]
	lost   atomic.Bool // the way has gone quiet, and any other will do
}

// NewLine takes over a socket. Call [Line.Serve] and [Line.Probe], and close the socket to end it.
func NewLine(socket Seeker, id uint32, sealer *Sealer) *Line {
	l := &Line{socket: socket, id: id, sealer: sealer}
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

func (l *Line) probe(way Remote) { l.sendBy(way, make([]byte, len(probe{}))) }

// Remote returns where Send sends to.
func (l *Line) Remote() Remote { return *l.way.Load() }

// Send sends a payload that does not start with a zero.
func (l *Line) Send(payload []byte) { l.sendBy(l.Remote(), payload) }

func (l *Line) sendBy(way Remote, payload []byte) {
	buffer := packets.Get().(*[MaxDatagram]byte)
	defer packets.Put(buffer)
	l.socket.Send(l.sealer.Seal(binary.BigEndian.AppendUint32(buffer[:0], l.id), payload), way)
}

// Serve passes payloads to receive until the socket closes: an empty one when a probe succeeds.
func (l *Line) Serve(receive func(payload []byte)) {
	ReceiveAll(l.socket, func(packet []byte, from Remote) {
		switch payload := l.sealer.open(packet, 0); {
		case len(payload) == 0:
		case payload[0] != 0:
			receive(payload)
		case len(payload) != len(probe{}) || probe(payload) != probe{}:
			l.sendBy(from, payload)
		default:
			lost := l.lost.Swap(false)
			if lost || from.Circuit == 0 && l.Remote().Circuit != 0 {
				l.way.Store(new(from))
				receive(nil)
			}
		}
	})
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
