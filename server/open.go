package server

import (
	"context"
	"crypto/ed25519"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"terrace.example/terrace/internal/net/lan"
	"terrace.example/terrace/internal/net/relay"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
)

// doors is the ways in that were opened after the start.
type doors struct {
	// opening is held while one is opened or they are closed, which may take a moment; mu never is.
	opening      sync.Mutex
	listeners    []net.Listener
	announcement *lan.Announcement
	closed       bool

	mu    sync.Mutex
	port  int
	relay *relay.Host
}

// Key returns the key that the server proves to its players.
func (s *Server) Key() ed25519.PublicKey { return s.identity.Key }

// Serve accepts players from one more listener, and closes it with the server. It does not block.
func (s *Server) Serve(listener net.Listener) {
	s.doors.opening.Lock()
	defer s.doors.opening.Unlock()
	s.serve(listener)
}

func (s *Server) serve(listener net.Listener) {
	if s.doors.closed {
		_ = listener.Close()
		return
	}
	if s.doors.listeners == nil {
		s.joined.Go(s.logPaths)
	}
	s.doors.listeners = append(s.doors.listeners, listener)
	s.joined.Go(func() { s.acceptOn(listener) })
	if door, ok := listener.(transport.Door); ok && s.hub != nil {
		for _, socket := range door.Sockets() {
			s.joined.Go(func() { s.hub.ServeOn(socket) })
		}
	}
}

// OpenLAN announces the world on the local network under a name, by mDNS, and returns the port. A
// server that listens only on loopback starts to listen on every address too.
func (s *Server) OpenLAN(name string) (port int, err error) {
	d := &s.doors
	d.opening.Lock()
	defer d.opening.Unlock()
	at := transport.Origin(s.Addr()).Origin
	switch {
	case d.closed:
		return 0, errStopping
	case d.announcement != nil:
		return s.Openings().Port, nil
	case !at.IsValid():
		return 0, errors.New("the server does not listen on a network")
	}
	var door net.Listener
	if at.Addr().IsLoopback() {
		listener, udp, err := transport.ListenPreferring("", protocol.DefaultPort)
		if err != nil {
			return 0, err
		}
		door, at = transport.NewDoor(listener, transport.UDP{UDPConn: udp}), transport.Origin(listener.Addr()).Origin
	}
	d.announcement, err = lan.AnnounceGame(name, at, s.config.MaxPlayers, func() int { return len(s.Players()) })
	switch {
	case err != nil && door != nil:
		return 0, errors.Join(err, door.Close())
	case err != nil:
		return 0, err
	case door != nil:
		s.serve(door)
	}
	s.log.Info("announcing the world on the local network", "event", "announced", "port", at.Port())
	if d.announcement.Unheard {
		s.log.Warn(lan.ErrNoNetwork.Error())
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.port = int(at.Port())
	return d.port, nil
}

// firstAttempt bounds the wait for a relay that says nothing.
const firstAttempt = 5 * time.Second

// OpenRelay registers the world with a relay, in the place of any other, and returns an invite that
// works as a client's address. It waits for the first attempt, but fails only for a bad address: the
// server keeps trying, and [Server.Openings] says how that goes.
func (s *Server) OpenRelay(ctx context.Context, address string) (invite string, err error) {
	host, err := s.register(address)
	if err != nil {
		return "", err
	}
	select {
	case <-host.Tried():
	case <-time.After(firstAttempt):
	case <-ctx.Done():
	case <-s.stopping.Done():
	}
	return host.Invite().String(), nil
}

func (s *Server) register(address string) (*relay.Host, error) {
	d := &s.doors
	d.opening.Lock()
	defer d.opening.Unlock()
	usual, _ := transport.HostPort(address, relay.DefaultPort)
	old := d.relay
	if d.closed {
		return nil, errStopping
	} else if old != nil && old.Invite().Relay == usual {
		return old, nil
	}
	host, err := relay.Register(relay.HostConfig{Relay: address, Identity: s.identity, Logger: s.log})
	if err != nil {
		return nil, err
	}
	s.serve(host)
	if old != nil {
		_ = old.Close()
		d.listeners = slices.DeleteFunc(d.listeners, func(l net.Listener) bool { return l == old })
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.relay = host
	return host, nil
}

// Openings is how others can find a server.
type Openings struct {
	// Port is the one that is announced on the local network, or zero.
	Port int
	// Invite is empty without a relay. RelayErr is why it does not work just now, or nil.
	Invite   string
	RelayErr error
}

// Openings returns what [Server.OpenLAN] and [Server.OpenRelay] have done. It never blocks for long.
func (s *Server) Openings() Openings {
	d := &s.doors
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.relay == nil {
		return Openings{Port: d.port}
	}
	return Openings{Port: d.port, Invite: d.relay.Invite().String(), RelayErr: d.relay.Err()}
}

func (d *doors) close() {
	d.opening.Lock()
	defer d.opening.Unlock()
	d.closed = true
	if d.announcement != nil {
		d.announcement.Close()
	}
	for _, listener := range d.listeners {
		_ = listener.Close()
	}
}

// logPaths says how the input and snapshots of each guest with a broker travel, whenever that has
// changed and then held for a second.
func (s *Server) logPaths() {
	type paths struct{ seen, logged string }
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for known := map[*session]paths{}; ; {
		if _, ok := receiveOrStop(s, ticker.C); !ok {
			return
		}
		before := known
		known = map[*session]paths{}
		for _, p := range s.guests.sessions() {
			if transport.Origin(p.control.RemoteAddr()).Broker == transport.Direct {
				continue
			}
			var datagrams *transport.Remote
			if p.byUDP.Load() {
				datagrams = new(p.route.Remote())
			}
			now := paths{transport.Path(p.control.RemoteAddr(), datagrams), before[p].logged}
			if now.seen == before[p].seen && now.seen != now.logged {
				now.logged = now.seen
				s.log.Info("input and snapshots have a new path", "event", "path", "name", p.name, "path", now.seen)
			}
			known[p] = now
		}
	}
}
