package relay

import "terrace.example/terrace/internal/net/transport"

func (s *service) serveDatagrams() {
	transport.ReceiveAll(s.socket, func(packet []byte, from transport.Remote) {
		packet, to := s.route(packet, from)
		if to.Addr.IsValid() {
			s.socket.Send(packet, to)
		}
	})
}

// route returns what a datagram becomes and where that goes, which is nowhere unless it passes
// between the ends of a circuit. No address in a datagram is ever sent to.
func (s *service) route(packet []byte, from transport.Remote) (_ []byte, to transport.Remote) {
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
		packet, to = appendAddress(packet[:headerSize], from.Addr), host
	case k == kindDown && from.Addr == host.Addr:
		to = c.guest.socket
	case k == kindOpen && from.Addr == host.Addr:
		private := addresses(body)
		packet, to = appendAddress(packet[:headerSize], from.Addr), c.guest.socket
		// Many routers drop a packet sent from inside to their own public address, so two ends behind the
		// same one try their LAN.
		oneRouter := c.guest.ip == from.Addr.Addr()
		if len(private) > 0 && private[0] != from.Addr && private[0].Addr().IsPrivate() && oneRouter {
			packet = appendAddress(packet, private[0])
		}
	}
	if !to.Addr.IsValid() || !c.host.budget.allow(len(packet)) || !s.budget.allow(len(packet)) {
		return nil, transport.Remote{}
	}
	return packet, to
}
