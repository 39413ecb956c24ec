package relay

import (
	"context"
	"crypto/ed25519"
	"errors"
	"net"
	"net/netip"
	"os"

	"terrace.example/terrace/internal/net/transport"
)

// maxParty is the most hosts that are told of one another.
const maxParty = 32

// registration is a host, as its relay knows it.
type registration struct {
	stream *transport.Stream
	token  transport.Token
	budget budget
	life   context.Context

	// The service's mutex guards these.
	end     end
	party   string
	streams int
}

// end is where a host's or a guest's datagrams come from, and go to.
type end struct {
	ip     netip.Addr // that of its connection, which cannot be forged
	socket transport.Remote
}

func endOf(remote net.Addr) end { return end{ip: transport.Origin(remote).Origin.Addr()} }

// move notes the end's socket if that is on the end's own machine, and reports whether it is.
func (e *end) move(to transport.Remote) bool {
	if to.Addr.Addr() == e.ip {
		e.socket = to
	}
	return to.Addr.Addr() == e.ip
}

func (s *service) serveHost(conn net.Conn) {
	transport.Grant(conn, "")
	stream, err := transport.Accept(conn, s.identity, version)
	if err != nil {
		return
	}
	defer stream.Wait()
	defer stream.Close()
	life, cancel := context.WithCancel(context.Background())
	defer cancel()
	r := &registration{
		stream: stream, token: transport.NewToken(), budget: newBudget(s.HostRate), life: life,
		end: endOf(conn.RemoteAddr()),
	}
	log := s.log.With("host", short(stream.Peer), "address", conn.RemoteAddr().String())
	unregister := s.register(r)
	defer unregister()
	log.Info("a host registered", "event", "registered")
	for {
		asked, err := transport.ReceiveJSON[renewal](stream, maxFrame)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			log.Info("a registration lapsed", "event", "lapsed")
			return
		}
		if err != nil {
			log.Info("a host left", "event", "left")
			return
		}
		stream.Expect(lapse)
		transport.SendJSON(stream, notice{Token: r.token, Party: s.renew(r, asked.Party)})
		// Renewals cost a search, so a host that floods them is read slowly.
		if err := r.budget.bulk.WaitN(life, minBurst); err != nil {
			return
		}
	}
}

// register lists a host in the place of any other with its key, and returns what undoes that.
func (s *service) register(r *registration) func() {
	key := string(r.stream.Peer)
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.hosts[key]; old != nil {
		transport.SendJSON(old.stream, notice{Refusal: "another server has registered with this world's key"})
		old.stream.Close()
	}
	s.hosts[key], s.tokens[r.token] = r, r
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.tokens, r.token)
		if s.hosts[key] == r {
			delete(s.hosts, key)
		}
	}
}

// renew returns the others of a host's party.
func (s *service) renew(r *registration, party string) (others []ed25519.PublicKey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r.party = party
	if party == "" {
		return nil
	}
	for _, other := range s.hosts {
		if other != r && other.party == party && len(others) < maxParty {
			others = append(others, other.stream.Peer)
		}
	}
	return others
}
