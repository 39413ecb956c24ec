package relay

import (
	"net"
	"net/netip"
	"sync"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"

	"terrace.example/terrace/internal/net/transport"
)

// hostSocket is a host's datagrams, both through its relay and on punched paths. They share a socket,
// as the relay can only tell a guest of the mapping that it sees.
type hostSocket struct {
	transport.UDP
	// sending is held exclusively while the socket's hop limit is lowered.
	sending sync.RWMutex

	mu             sync.Mutex
	relay, private netip.AddrPort
	// knocked has each circuit, with the guest's address that was last knocked at.
	knocked map[transport.Token]netip.AddrPort
}

func newHostSocket() (*hostSocket, error) {
	conn, err := net.ListenUDP("udp", nil)
	return &hostSocket{UDP: transport.UDP{UDPConn: conn}, knocked: map[transport.Token]netip.AddrPort{}}, err
}

// bind shows the socket to the relay at the other end of a connection.
func (s *hostSocket) bind(conn net.Conn, token transport.Token) {
	relay := transport.Origin(conn.RemoteAddr()).Origin
	port := s.LocalAddr().(*net.UDPAddr).AddrPort().Port()
	s.mu.Lock()
	s.relay = relay
	s.private = netip.AddrPortFrom(transport.Origin(conn.LocalAddr()).Origin.Addr(), port)
	s.mu.Unlock()
	s.Send(header(nil, kindBind, token), transport.Remote{Addr: relay})
}

// expect lets a circuit's guest ask for a direct path, and returns what undoes that.
func (s *hostSocket) expect(circuit transport.Token) func() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.knocked[circuit] = netip.AddrPort{}
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.knocked, circuit)
	}
}

func (s *hostSocket) Send(packet []byte, to transport.Remote) {
	s.sending.RLock()
	defer s.sending.RUnlock()
	if to.Circuit != 0 {
		sendWrapped(s.UDP, kindDown, packet, to)
	} else {
		s.UDP.Send(packet, to)
	}
}

func (s *hostSocket) Receive(buffer []byte) ([]byte, transport.Remote, error) {
	for {
		packet, from, err := s.UDP.Receive(buffer)
		s.mu.Lock()
		relay := s.relay
		s.mu.Unlock()
		if err != nil || from.Addr != relay {
			return packet, from, err
		}
		switch k, circuit, body := split(packet); k {
		case kindUp:
			return body, transport.Remote{Addr: relay, Circuit: uint64(circuit)}, nil
		case kindSeek:
			if guest := addresses(body); len(guest) == 1 {
				s.open(circuit, guest[0])
			}
		}
	}
}

// A short knock passes the host's own router and dies on the way. If it reached the guest's before
// the guest had sent anything, that router might note the port as taken, and give the guest another.
const shortHops, usualHops = 2, 64

// open makes the host's router expect a guest, and then tells the guest to come. If the guest asks
// again it has tried by then, and the knock goes all the way, through however many routers.
func (s *hostSocket) open(circuit transport.Token, guest netip.AddrPort) {
	s.mu.Lock()
	last, known := s.knocked[circuit]
	if known {
		s.knocked[circuit] = guest
	}
	relay, private := s.relay, s.private
	s.mu.Unlock()
	if !known {
		return
	}
	knock, to := header(nil, kindKnock, circuit), transport.Remote{Addr: guest}
	if last == guest {
		s.Send(knock, to)
	} else {
		s.sending.Lock()
		s.limitHops(shortHops)
		s.UDP.Send(knock, to)
		s.limitHops(usualHops)
		s.sending.Unlock()
	}
	s.Send(appendAddress(header(nil, kindOpen, circuit), private), transport.Remote{Addr: relay})
}

// limitHops sets both families' limits. Systems differ in which one a socket for both obeys.
func (s *hostSocket) limitHops(hops int) {
	_ = ipv4.NewConn(s.UDPConn).SetTTL(hops)
	_ = ipv6.NewConn(s.UDPConn).SetHopLimit(hops)
}
