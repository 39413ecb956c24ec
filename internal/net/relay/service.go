package relay

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"sync"

	"terrace.example/terrace/internal/net/transport"
)

// Limits is what a relay allows.
type Limits struct {
	// Connections counts all that are open: one for a host, and four for a guest, as each of its two
	// streams has two legs.
	Connections int
	// PerAddress is the connections from one address. Loopback is exempt, and so are a host's legs.
	PerAddress int
	// Guests is for each host.
	Guests int
	// HostRate is the bytes a second between one host and all its guests, and Rate for all hosts.
	HostRate, Rate int
}

// service is a running relay.
type service struct {
	Limits
	log      *slog.Logger
	identity transport.Identity
	socket   transport.Socket
	budget   budget
	calls    transport.Calls

	mu       sync.Mutex
	hosts    map[string]*registration // by key
	tokens   map[transport.Token]*registration
	circuits map[transport.Token]*circuit
}

// Serve relays on a listener and a socket with the same address. When ctx ends it closes both, and
// returns once it has closed every connection.
func Serve(ctx context.Context, listener net.Listener, socket transport.Socket, limits Limits, log *slog.Logger) error {
	identity, err := transport.Ephemeral()
	if err != nil {
		return err
	}
	s := &service{
		Limits: limits, log: log, identity: identity, socket: socket, budget: newBudget(limits.Rate),
		hosts:    map[string]*registration{},
		tokens:   map[transport.Token]*registration{},
		circuits: map[transport.Token]*circuit{},
	}
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	var datagrams sync.WaitGroup
	datagrams.Go(s.serveDatagrams)
	gate := transport.Gate{Name: "the relay", Connections: s.Connections, PerAddress: s.PerAddress, Logger: log}
	gate.Serve(ctx, listener, func(conn net.Conn, vouch func()) { s.serve(ctx, conn, vouch) })
	datagrams.Wait()
	return nil
}

func (s *service) serve(ctx context.Context, conn net.Conn, vouch func()) {
	words := append(strings.Fields(transport.ReadRequest(conn, keyword)), "", "", "", "")
	var refusal string
	switch theirs, verb, argument := words[1], words[2], words[3]; {
	case words[0] != keyword:
		refusal = "this is a Terrace relay, which has no world of its own; join with the invite that the host was given"
	case theirs != strconv.Itoa(version):
		refusal = fmt.Sprintf("the relay speaks version %d and you speak %.8q; upgrade the older one", version, theirs)
	case verb == verbHost:
		s.serveHost(conn)
	case verb == verbJoin:
		refusal = s.serveGuest(ctx, conn, parseKey(argument))
	case verb == verbAnswer:
		// The limit on guests bounds a host's legs. If PerAddress counted them too, it would be reached first.
		vouch()
		s.calls.Answer(transport.ParseToken(argument), conn)
	default:
		refusal = "a relay only registers hosts, and joins guests to them"
	}
	if refusal != "" {
		s.log.Debug("turned a connection away", "address", conn.RemoteAddr().String(), "reason", refusal)
		_ = transport.Refuse(conn, refusal)
	}
}

// short is enough of a key to follow it through a log, and too little to join with.
func short(key ed25519.PublicKey) string { return spelling.EncodeToString(key)[:8] }
