package host

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/binary"
	"net"
	"sync/atomic"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server/internal/feed"
)

// maxInputs is how many Input messages are read in a beat's time. A key that changes at every step needs 7.
const maxInputs = 16

// NotReading is why a client whose stream has filled up is dropped.
const NotReading = "the client stopped reading what the server sends"

// Session is the half of a connected player that any goroutine may use. [Player] is the other. A watcher has only
// this half, with no name.
type Session struct {
	Name, Account string
	// Address is the household that the client plays from, if that is known.
	Address string
	// Prose is set if a person reads the answers to commands.
	Prose bool
	// Unlisted is set if it was let in while there was no allow list. Set it before the player joins.
	Unlisted bool
	// Ticket is what the client shows to attach its terrain stream.
	Ticket uint64
	Feed   *feed.Feed
	// Route is the way for datagrams, or nil if the server takes none. Set it before the player joins.
	Route *transport.Route

	control     *transport.Stream
	inputs      atomic.Int32 // how many came in inputPeriod
	inputPeriod atomic.Int64
	byUDP       atomic.Bool // the latest input came as a datagram
	joined      atomic.Bool
	standing    atomic.Pointer[Standing]
	pings       pings
	reason      atomic.Pointer[string] // why it was dropped
	ended       chan struct{}
	// hello and offered are set as it is welcomed. After that only a reload uses them.
	hello   *protocol.Hello
	offered *offer
	// waitingInputs is how many of its datagrams wait for the lane. The lock of the host's inputs guards it.
	waitingInputs int
	// player is set while the session is in the world. The lane owns it.
	player *Player
}

// NewSession returns the session of a client that is not in the world yet.
func (h *Host) NewSession(control *transport.Stream, name string) *Session {
	return newSession(control, name, h.feeds.New(name))
}

func newSession(control *transport.Stream, name string, cells *feed.Feed) *Session {
	var ticket [8]byte
	_, _ = rand.Read(ticket[:])
	s := &Session{
		Name: name, Account: names.Account(name), Address: transport.Household(control.RemoteAddr()),
		Ticket: binary.LittleEndian.Uint64(ticket[:]), Feed: cells, control: control, ended: make(chan struct{}),
	}
	s.standing.Store(new(Standing))
	return s
}

// Key returns the one that the client has proved.
func (s *Session) Key() ed25519.PublicKey { return s.control.Peer }

// RemoteAddr returns where the client's control stream comes from.
func (s *Session) RemoteAddr() net.Addr { return s.control.RemoteAddr() }

// Standing returns what the player's account allows.
func (s *Session) Standing() Standing { return *s.standing.Load() }

// Privileges returns what the player may do.
func (s *Session) Privileges() protocol.Privileges { return s.Standing().Privileges }

// Path names the way that input and snapshots take.
func (s *Session) Path() string {
	var datagrams *transport.Remote
	if s.byUDP.Load() {
		datagrams = new(s.Route.Remote())
	}
	return transport.Path(s.RemoteAddr(), datagrams)
}

// CountInput counts an Input message, and reports whether the allowance covers it. That is renewed by the
// clock, so a late beat holds no input up.
func (s *Session) CountInput(now runtime.Time) bool {
	period := int64(now.Sub(0) / protocol.TickPeriod)
	if s.inputPeriod.Load() != period {
		s.inputPeriod.Store(period)
		s.inputs.Store(0)
	}
	return s.inputs.Add(1) <= maxInputs
}

// Drop ends the session, and tells the player why. Only the first reason counts.
func (s *Session) Drop(reason string) { s.Dismiss(reason, false) }

// Dismiss is [Session.Drop], and may also ask the client to rejoin.
func (s *Session) Dismiss(reason string, rejoin bool) {
	first := s.reason.CompareAndSwap(nil, &reason)
	if !first {
		return
	}
	s.control.Send(protocol.Encode(nil, &protocol.Goodbye{Reason: names.Printable(reason), Rejoin: rejoin}))
	s.control.Close()
	s.Feed.Close()
	close(s.ended)
}

// Ended is closed once the session has been dropped.
func (s *Session) Ended() <-chan struct{} { return s.ended }

// Dropped reports whether the session has ended.
func (s *Session) Dropped() bool { return s.reason.Load() != nil }

// Playing reports whether the session has joined the world, and has not ended.
func (s *Session) Playing() bool { return s.joined.Load() && !s.Dropped() }

// Send queues a message on the control stream. It never blocks: a client that is too far behind is dropped.
func (s *Session) Send(m protocol.Message) { s.send(protocol.Encode(nil, m)) }

func (s *Session) send(frame []byte) {
	queued := s.control.Send(frame)
	if !queued {
		s.Drop(NotReading)
	}
}

// sendLossy sends by the way that the client's input comes.
func (s *Session) sendLossy(outbox *transport.Outbox, frame []byte) {
	added := s.byUDP.Load() && outbox.Add(s.Route, frame)
	if !added {
		s.send(frame)
	}
}
