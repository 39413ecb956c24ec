package transport

import (
	"net"
	"net/netip"
)

// Broker is what stands between two ends that cannot reach each other.
type Broker string

// The brokers, as the log names the paths through them.
const (
	Direct    Broker = "direct"
	Relayed   Broker = "relayed"
	Forwarded Broker = "forwarded"
	// Web is the server's own door for browsers, and any proxy before it.
	Web Broker = "web"
)

// Via is the far end of a connection that a broker carries. It is never loopback, whatever the
// broker's own address or word.
type Via struct {
	// Origin is the far end's address as the broker saw it, if it said.
	Origin netip.AddrPort
	Broker Broker
}

// Network names the broker.
func (v Via) Network() string { return string(v.Broker) }

func (v Via) String() string {
	if !v.Origin.IsValid() {
		return string(v.Broker)
	}
	if v.Origin.Port() == 0 {
		return v.Origin.Addr().String() + " " + string(v.Broker)
	}
	return v.Origin.String() + " " + string(v.Broker)
}

// Origin returns where a connection comes from, and by way of what. The address is not valid if
// the connection is not over IP.
func Origin(remote net.Addr) Via {
	switch remote := remote.(type) {
	case Via:
		return remote
	case *net.TCPAddr:
		return Via{unmapped(remote.AddrPort()), Direct}
	}
	return Via{Broker: Direct}
}

// unmapped gives an IPv4 address one form, whichever family of socket it came to.
func unmapped(at netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}
