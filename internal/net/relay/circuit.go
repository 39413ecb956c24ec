package relay

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"net"
	"time"

	"terrace.example/terrace/internal/net/transport"
)

// circuit is one stream between a guest and its host.
type circuit struct {
	host  *registration
	guest end // guarded by the service's mutex
}

// lastWords is how long circuits outlast their host's registration, so that its goodbyes arrive.
const lastWords = 2 * time.Second

// serveGuest carries a stream until it ends, or returns why it cannot.
func (s *service) serveGuest(ctx context.Context, guest net.Conn, key ed25519.PublicKey) (refusal string) {
	c := &circuit{guest: endOf(guest.RemoteAddr())}
	c.host, refusal = s.reserve(key)
	if c.host == nil {
		return refusal
	}
	var token transport.Token
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		c.host.streams--
		delete(s.circuits, token)
	}()
	host, err := s.calls.Await(c.host.life, func(call transport.Token) {
		token = call
		transport.SendJSON(c.host.stream, notice{Call: call, From: transport.Origin(guest.RemoteAddr()).Origin})
	})
	if err != nil {
		return "the host does not answer the relay; try again, or ask whether its game is running"
	}
	s.mu.Lock()
	s.circuits[token] = c
	s.mu.Unlock()
	transport.Grant(guest, token.String())
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.host.life, func() {
		select {
		case <-time.After(lastWords):
			cancel()
			_ = guest.Close()
			_ = host.Close()
		case <-ctx.Done():
		}
	})()
	transport.Splice(guest, host, func(bytes int) error {
		return errors.Join(c.host.budget.wait(ctx, bytes), s.budget.wait(ctx, bytes))
	})
	return ""
}

// streamsEach is how many a guest has: control, and terrain.
const streamsEach = 2

func (s *service) reserve(key ed25519.PublicKey) (_ *registration, refusal string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch r := s.hosts[string(key)]; {
	case r == nil:
		return nil, "the relay has no host with that invite; " +
			"check that the game is running, and that the invite is copied exactly"
	case r.streams >= streamsEach*s.Guests:
		return nil, fmt.Sprintf("the relay allows a host %d guests, and this one has that many", s.Guests)
	default:
		r.streams++
		return r, ""
	}
}
