package relay

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"

	"terrace.example/terrace/internal/net/transport"
)

// Dial opens a stream to the invite's host, with dial reaching the relay. The result is a
// [transport.Carrier]. It is for the caller to check that the key at the other end is the invite's.
func (i Invite) Dial(
	ctx context.Context, dial func(ctx context.Context, network, address string) (net.Conn, error),
) (net.Conn, error) {
	conn, err := dial(ctx, "tcp", i.Relay)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the relay: %w", transport.Explain(err))
	}
	answer, err := transport.Request(ctx, conn, request(verbJoin, spelling.EncodeToString(i.Key))...)
	if err != nil {
		return nil, err
	}
	circuit := uint64(transport.ParseToken(answer))
	relay := transport.Remote{Addr: transport.Origin(conn.RemoteAddr()).Origin, Circuit: circuit}
	seeker := func() (transport.Seeker, error) {
		socket, err := net.ListenUDP("udp", nil)
		return &guestSocket{UDP: transport.UDP{UDPConn: socket}, relay: relay, found: func(transport.Remote) {}}, err
	}
	return &transport.Brokered{Conn: conn, Far: transport.Via{Broker: transport.Relayed}, Seeker: seeker}, nil
}

// guestSocket is a guest's datagrams, both through the relay and straight to the host.
type guestSocket struct {
	transport.UDP
	relay transport.Remote
	found func(transport.Remote)

	mu     sync.Mutex
	direct []transport.Remote // where the host may be, the newest first
}

// maxDirect is the addresses that the relay gives, and one that the host is heard from.
const maxDirect = maxAddresses + 1

func (s *guestSocket) OnFound(found func(transport.Remote)) { s.found = found }

func (s *guestSocket) Seek() []transport.Remote {
	s.UDP.Send(header(nil, kindSeek, transport.Token(s.relay.Circuit)), s.relay)
	s.mu.Lock()
	defer s.mu.Unlock()
	return append(slices.Clone(s.direct), s.relay)
}

func (s *guestSocket) Send(packet []byte, to transport.Remote) {
	if to.Circuit != 0 {
		sendWrapped(s.UDP, kindUp, packet, to)
	} else {
		s.UDP.Send(packet, to)
	}
}

func (s *guestSocket) Receive(buffer []byte) ([]byte, transport.Remote, error) {
	for {
		packet, from, err := s.UDP.Receive(buffer)
		k, circuit, body := split(packet)
		ours := uint64(circuit) == s.relay.Circuit
		switch {
		case err == nil && ours && k == kindKnock:
			// A host whose router picks ports at random can still reach a guest that has no router.
			s.learn(from.Addr)
		case err != nil || from.Addr != s.relay.Addr:
			return packet, from, err
		case ours && k == kindDown:
			return body, s.relay, nil
		case ours && k == kindOpen:
			for _, at := range addresses(body) {
				s.learn(at)
			}
		}
	}
}

func (s *guestSocket) learn(at netip.AddrPort) {
	way := transport.Remote{Addr: at}
	s.mu.Lock()
	if !slices.Contains(s.direct, way) {
		s.direct = slices.Insert(s.direct[:min(len(s.direct), maxDirect-1)], 0, way)
	}
	s.mu.Unlock()
	s.found(way)
}
