package gate

import (
	"net"
	"net/netip"
	"os"
	"strconv"

	"terrace.example/terrace/internal/net/transport"
)

// Sockets is what a server listens on from its start.
type Sockets struct {
	listener net.Listener
	udp      *net.UDPConn // nil for a listener that was made elsewhere
}

// Listen opens an address for both TCP and UDP.
func Listen(address string) (*Sockets, error) {
	listener, udp, err := transport.Listen(address)
	if err != nil {
		return nil, err
	}
	return &Sockets{listener, udp}, nil
}

// Adopt takes a listener that was made elsewhere. It has datagrams only if it is a [transport.Door].
func Adopt(listener net.Listener) *Sockets { return &Sockets{listener: listener} }

// Addr returns the listener's address.
func (s *Sockets) Addr() net.Addr { return s.listener.Addr() }

// Close closes the sockets.
func (s *Sockets) Close() {
	_ = s.listener.Close()
	if s.udp != nil {
		_ = s.udp.Close()
	}
}

// Addresses returns where players may reach a server that is bound to an address, and perhaps advertises
// another. An address with no host tells a client to try the host that it is using already.
func Addresses(bound, advertised string) []string {
	host, port, _ := net.SplitHostPort(bound)
	if advertised != "" {
		number, _ := strconv.Atoi(port)
		address, _ := transport.HostPort(advertised, number) // it was checked at the start
		return []string{address}
	}
	if ip, _ := netip.ParseAddr(host); host != "" && !ip.IsUnspecified() {
		return []string{bound}
	}
	name, _ := os.Hostname()
	return []string{":" + port, net.JoinHostPort(name, port)}
}
