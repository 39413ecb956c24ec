package host

import (
	"sync"
	"sync/atomic"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// pingBeats is how often each player's round trip is timed.
const pingBeats = 10 * protocol.TicksPerSecond

// pings times a session's round trips on its control stream, so it works on every path.
type pings struct {
	number atomic.Uint32
	sent   atomic.Int64
	took   atomic.Int64
	// receipt is the latest that has been asked for.
	receipt atomic.Pointer[receipt]
}

// receipt is a ping that shows when the client has taken in all that was sent before it.
type receipt struct {
	number uint32
	then   func()
}

// firstReceipt is a number that the pings for timing never reach.
const firstReceipt = 1 << 31

// askReceipt has then called, on the reader of the control stream, once the client has taken in all that has been sent
// there. It takes the place of any earlier receipt. One goroutine at a time may call it.
func (s *Session) askReceipt(then func()) {
	next := &receipt{firstReceipt, sync.OnceFunc(then)}
	if last := s.pings.receipt.Load(); last != nil {
		next.number = last.number + 1
	}
	s.pings.receipt.Store(next)
	s.Send(&protocol.Ping{Number: next.number})
}

func (s *Session) ping(now runtime.Time) {
	s.pings.sent.Store(int64(now))
	s.Send(&protocol.Ping{Number: s.pings.number.Add(1)})
}

// Pong takes a ping that the client has sent back. Only the latest counts, and only once.
func (s *Session) Pong(m *protocol.Ping, now runtime.Time) {
	if r := s.pings.receipt.Load(); r != nil && r.number == m.Number {
		r.then()
		return
	}
	latest := s.pings.number.CompareAndSwap(m.Number, m.Number+1)
	if latest {
		s.pings.took.Store(int64(now.Sub(runtime.Time(s.pings.sent.Load()))))
	}
}

// RoundTrip returns how long the last ping took, or zero if none has come back.
func (s *Session) RoundTrip() time.Duration { return time.Duration(s.pings.took.Load()) }
