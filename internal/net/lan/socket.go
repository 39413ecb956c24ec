package lan

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"

	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

const (
	mdnsPort = 5353
	// maxPacket is the most that the RFC allows.
	maxPacket = 9000
	// hops is what the RFC asks for; multicast to these groups is never routed anyway.
	hops = 255
)

// groups is the multicast address of each IP family.
var groups = [...]netip.AddrPort{
	netip.MustParseAddrPort("224.0.0.251:5353"),
	netip.MustParseAddrPort("[ff02::fb]:5353"),
}

// ErrNoNetwork means that there is nowhere to announce or to listen.
var ErrNoNetwork = errors.New("this machine is on no local network; connect it to one")

// network is one interface, in one IP family.
type network struct {
	index  int
	family int // of groups
}

// attachment is a network with what this machine has on it.
type attachment struct {
	network
	face     net.Interface
	prefixes []netip.Prefix
}

// multicaster is what the sockets of the two families have in common.
type multicaster interface {
	JoinGroup(*net.Interface, net.Addr) error
	SetMulticastInterface(*net.Interface) error
	SetMulticastLoopback(bool) error
}

// socket is the mDNS port in both families. Other programs on the machine share it.
type socket struct {
	only    netip.Addr // if valid, the one address whose network is used
	conns   [len(groups)]*net.UDPConn
	options [len(groups)]multicaster
	readers sync.WaitGroup

	mu       sync.Mutex
	attached []attachment
}

// heard is a message from a neighbour.
type heard struct {
	dnsmessage.Message
	from netip.AddrPort
	on   attachment
}

func openSocket(only netip.Addr) (*socket, error) {
	s := &socket{only: only}
	var failures [len(groups)]error
	for family, name := range []string{"udp4", "udp6"} {
		// Given a group, Go binds every address, and lets others bind the port too.
		conn, err := net.ListenUDP(name, net.UDPAddrFromAddrPort(groups[family]))
		failures[family] = err
		if err != nil {
			continue
		}
		s.conns[family] = conn
		if family == 0 {
			options := ipv4.NewPacketConn(conn)
			_ = options.SetMulticastTTL(hops)
			s.options[family] = options
		} else {
			options := ipv6.NewPacketConn(conn)
			_ = options.SetMulticastHopLimit(hops)
			s.options[family] = options
		}
		_ = s.options[family].SetMulticastLoopback(true) // games on this machine count too
	}
	if failures[0] != nil && failures[1] != nil {
		return nil, fmt.Errorf("cannot use the mDNS port: %w", failures[0])
	}
	return s, nil
}

// attach joins the groups on every network that the machine is on now, and returns those.
func (s *socket) attach() (attached []attachment) {
	faces, _ := net.Interfaces()
	for _, face := range faces {
		if face.Flags&net.FlagUp == 0 || face.Flags&net.FlagMulticast == 0 {
			continue
		}
		for family, prefixes := range s.prefixes(face) {
			if len(prefixes) > 0 && s.conns[family] != nil {
				group := net.UDPAddrFromAddrPort(groups[family])
				_ = s.options[family].JoinGroup(&face, group) // it may have joined already
				attached = append(attached, attachment{network{face.Index, family}, face, prefixes})
			}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.attached = attached
	return attached
}

func (s *socket) prefixes(face net.Interface) (byFamily [len(groups)][]netip.Prefix) {
	addrs, _ := face.Addrs()
	for _, addr := range addrs {
		switch prefix, err := netip.ParsePrefix(addr.String()); {
		case err != nil || s.only.IsValid() && prefix.Addr() != s.only:
		case prefix.Addr().Is4():
			byFamily[0] = append(byFamily[0], prefix)
		default:
			byFamily[1] = append(byFamily[1], prefix)
		}
	}
	return byFamily
}

// neighbour returns the network that an address is on. Whatever comes from further away is ignored,
// so that nobody on the internet can have answers sent to a third party.
func (s *socket) neighbour(ip netip.Addr) (attachment, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range s.attached {
		on := slices.ContainsFunc(a.prefixes, func(p netip.Prefix) bool { return p.Contains(ip) })
		if on || a.family == 1 && ip.Zone() == a.face.Name {
			return a, true
		}
	}
	return attachment{}, false
}

// listen passes on what neighbours send, one message at a time, until the socket closes.
func (s *socket) listen(hear func(heard)) {
	var turn sync.Mutex
	for _, conn := range s.conns {
		if conn == nil {
			continue
		}
		s.readers.Go(func() {
			for buffer := make([]byte, maxPacket); ; {
				n, from, err := conn.ReadFromUDPAddrPort(buffer)
				if errors.Is(err, net.ErrClosed) {
					return
				}
				on, near := s.neighbour(from.Addr())
				if err != nil || !near {
					continue
				}
				h := heard{from: from, on: on}
				if err := h.Unpack(buffer[:n]); err == nil && h.OpCode == 0 && h.RCode == 0 {
					turn.Lock()
					hear(h)
					turn.Unlock()
				}
			}
		})
	}
}

func (s *socket) multicast(message dnsmessage.Message, on attachment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.options[on.family].SetMulticastInterface(&on.face); err == nil {
		s.send(message, on, groups[on.family])
	}
}

func (s *socket) send(message dnsmessage.Message, on attachment, to netip.AddrPort) {
	if packet, err := message.Pack(); err == nil {
		_, _ = s.conns[on.family].WriteToUDPAddrPort(packet, to) // a datagram may be lost
	}
}

func (s *socket) close() {
	for _, conn := range s.conns {
		if conn != nil {
			_ = conn.Close()
		}
	}
	s.readers.Wait()
}
