package host

import (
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
}

func (s *Session) ping(now runtime.Time) {
	s.pings.sent.Store(int64(now))
	s.Send(&protocol.Ping{Number: s.pings.number.Add(1)})
}

// Pong takes a ping that the client has sent back. Only the latest counts, and only once.
func (s *Session) Pong(m *protocol.Ping, now runtime.Time) {
	latest := s.pings.number.CompareAndSwap(m.Number, m.Number+1)
	if latest {
		s.pings.took.Store(int64(now.Sub(runtime.Time(s.pings.sent.Load()))))
	}
}

// RoundTrip returns how long the last ping took, or zero if none has come back.
func (s *Session) RoundTrip() time.Duration { return time.Duration(s.pings.took.Load()) }
