package server

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"

	"terrace.example/terrace/internal/net/transport"
)

func (s *Server) listen() (err error) {
	s.listener = s.config.Listener
	if s.listener != nil {
		return nil
	}
	s.listener, s.udp, err = transport.Listen(s.config.Address)
	if err == nil {
		s.hub = transport.NewHub(s.udp)
	}
	return err
}

func (s *Server) closeSockets() {
	if s.listener != nil {
		_ = s.listener.Close()
	}
	if s.udp != nil {
		_ = s.udp.Close()
	}
}

// streamsEach is how many connections a player has.
const streamsEach = 2

func (s *Server) acceptOn(listener net.Listener) {
	transport.AcceptAll(listener, s.log, func(conn net.Conn) {
		release, ok := s.quota.Take(conn.RemoteAddr(), streamsEach*s.config.MaxPerAddress)
		switch {
		case !ok:
			s.bouncer.Refuse(&s.joined, conn, fmt.Sprintf("this server allows %d players from one address, and yours has that many", s.config.MaxPerAddress))
		case s.guests.enter(conn):
			s.joined.Go(func() {
				defer release()
				s.greet(conn)
			})
		default:
			release()
			_ = conn.Close()
		}
	})
}

// addresses returns where players may reach this server. One with no host means the host that they
// reached the last server on.
func (s *Server) addresses() []string {
	bound := s.config.Address
	if s.listener != nil {
		bound = s.Addr().String()
	}
	host, port, _ := net.SplitHostPort(bound)
	if s.config.Advertise != "" {
		number, _ := strconv.Atoi(port)
		address, _ := transport.HostPort(s.config.Advertise, number) // it was checked at the start
		return []string{address}
	}
	if ip, _ := netip.ParseAddr(host); host != "" && !ip.IsUnspecified() {
		return []string{bound}
	}
	name, _ := os.Hostname()
	return []string{":" + port, net.JoinHostPort(name, port)}
}
