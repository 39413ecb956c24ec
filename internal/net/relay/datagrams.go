package relay

import (
	"net/netip"

	"terrace.example/terrace/internal/net/transport"
)

func (s *service) serveDatagrams() {
	transport.ReceiveAll(s.socket, func(packet []byte, from transport.Remote) {
		packet, to := s.route(packet, from.Addr)
		if to.IsValid() {
			s.socket.Send(packet, transport.Remote{Addr: to})
		}
	})
}

// route returns what a datagram becomes and where that goes, which is nowhere unless it passes
// between the ends of a circuit. No address in a datagram is ever sent to.
func (s *service) route(packet []byte, from netip.AddrPort) (_ []byte, to netip.AddrPort) {
	k, token, body := split(packet)
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.tokens[token]; r != nil && k == kindBind {
		r.end.move(from)
	}
	c := s.circuits[token]
	if c == nil {
		return nil, to
	}
	fromGuest := false
	if k == kindUp || k == kindSeek {
		fromGuest = c.guest.move(from)
	}
	switch host := c.host.end.socket; {
	case k == kindUp && fromGuest:
		to = host
	case k == kindSeek && fromGuest:
		packet, to = appendAddress(packet[:headerSize], from), host
	case k == kindDown && from == host:
		to = c.guest.socket
	case k == kindOpen && from == host:
		private := addresses(body)
		packet, to = appendAddress(packet[:headerSize], from), c.guest.socket
		// Many routers drop a packet sent from inside to their own public address, so two ends behind the
		// same one try their LAN.
		if len(private) > 0 && private[0] != from && private[0].Addr().IsPrivate() && c.guest.ip == from.Addr() {
			packet = appendAddress(packet, private[0])
		}
	}
	if !to.IsValid() || !c.host.budget.allow(len(packet)) || !s.budget.allow(len(packet)) {
		return nil, netip.AddrPort{}
	}
	return packet, to
}
