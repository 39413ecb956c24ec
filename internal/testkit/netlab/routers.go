package netlab

import "fmt"

// NAT is how a home's router behaves.
type NAT struct{ masquerade, forward, input string }

const dropStrangers = "iifname $outside drop"

// The routers that people have.
var (
	// KeepsPorts gives a socket the same port on the outside, if that is free.
	KeepsPorts = NAT{masquerade: "masquerade", input: dropStrangers}
	// Careless is as KeepsPorts, but has no firewall of its own, so a stranger's datagram takes up the
	// port that it came to.
	Careless = NAT{masquerade: "masquerade"}
	// RandomPorts gives a socket another port for each place that it sends to.
	RandomPorts = NAT{masquerade: "masquerade fully-random", input: dropStrangers}
	// BlocksUDP passes only TCP.
	BlocksUDP = NAT{masquerade: "masquerade", forward: "meta l4proto udp drop", input: dropStrangers}
)

// Router returns a machine that forwards between switches, and is the gateway of those that are
// plugged into them later.
func (l *Lab) Router(switches ...*Switch) *Machine {
	l.t.Helper()
	router := l.Machine()
	router.shell("echo 1 >/proc/sys/net/ipv4/ip_forward")
	for _, s := range switches {
		l.plug(router, s)
		s.gateway = router.IP
	}
	return router
}

// Home returns a private network, and its router to a switch outside.
func (l *Lab) Home(outside *Switch, nat NAT) (*Switch, *Machine) {
	l.t.Helper()
	l.homes++
	inside := l.Switch(fmt.Sprintf("192.168.%d", l.homes))
	router := l.Router(inside)
	router.shell(fmt.Sprintf(`nft -f - <<'END'
define outside = %s
table ip home {
	chain out {
		type nat hook postrouting priority 100
		oifname $outside %s
	}
	chain through {
		type filter hook forward priority 0
		%s
		iifname $outside ct state != { established, related } drop
	}
	chain own {
		type filter hook input priority 0
		%s
	}
}
END`, l.plug(router, outside), nat.masquerade, nat.forward, nat.input))
	return inside, router
}
