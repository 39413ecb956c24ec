package party

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/net/relay"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/server"
)

// Party is this peer's part in one.
type Party struct {
	config   Config
	log      *slog.Logger
	room     string
	id       ID
	identity transport.Identity
	listener net.Listener
	relay    *relay.Host      // nil without one
	hatch    *transport.Hatch // how players reach the server, if it is here
	sockets  []transport.Socket
	calls    transport.Calls
	tunnels  tunnels

	running context.Context // until Close
	stop    context.CancelFunc
	life    context.Context // until the game is over
	end     context.CancelCauseFunc
	met     chan struct{} // closed when there is a game; host and server are fixed from then on
	host    report
	server  *server.Server
	decider sync.WaitGroup
	joined  sync.WaitGroup
	closing func() error

	mu       sync.Mutex
	self     report
	reports  map[ID]heardReport // the others'
	links    map[*link]bool
	targets  map[string]bool
	status   string
	awaiting bool
}

var errClosed = errors.New("you have left the party")

func idOf(key ed25519.PublicKey) ID { return ID(hex.EncodeToString(key[:8])) }

// Open starts to look for the others, and returns at once.
func Open(config Config) (_ *Party, err error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	p := &Party{
		config: config, log: config.Logger, room: room(config.Name),
		met: make(chan struct{}), status: "looking for the others",
		reports: map[ID]heardReport{}, links: map[*link]bool{}, targets: map[string]bool{},
	}
	p.identity, err = transport.Ephemeral()
	if err != nil {
		return nil, err
	}
	p.id = idOf(p.identity.Key)
	p.self = report{ID: p.id, Player: config.Player, Expect: config.Expect, NewWorld: config.NewWorld}
	p.self.Holds, p.self.Holder = recall(config.World)
	p.listener, p.sockets, err = config.network.listen(strings.Trim(config.Bind, "[]"), config.Port)
	if err != nil {
		return nil, err
	}
	p.hatch = transport.NewHatch(p.listener.Addr())
	p.running, p.stop = context.WithCancel(context.Background())
	p.life, p.end = context.WithCancelCause(context.Background())
	p.closing = sync.OnceValue(p.close)
	p.serve(p.listener)
	if err := p.search(); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	p.decider.Go(p.decide)
	return p, nil
}

func (p *Party) door() transport.Door { return transport.NewDoor(p.hatch, p.sockets...) }

// Port returns the one that peers, and any player once there is a game, can connect to.
func (p *Party) Port() int { return p.listener.Addr().(*net.TCPAddr).Port }

// Meet waits until there is a game, hosted here or by another.
func (p *Party) Meet(ctx context.Context) error {
	select {
	case <-p.met:
		return nil
	case <-p.life.Done():
		return p.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Status says in a sentence what Meet is waiting for.
func (p *Party) Status() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.status
}

// AwaitsHolder reports whether Meet is waiting for the peer that holds the world.
func (p *Party) AwaitsHolder() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.awaiting
}

// Met reports whether there is, or was, a game.
func (p *Party) Met() bool {
	select {
	case <-p.met:
		return true
	default:
		return false
	}
}

// Server returns the game, after Meet, if this peer hosts it.
func (p *Party) Server() *server.Server { return p.server }

// Host returns the name of the host's player, after Meet.
func (p *Party) Host() string { return p.host.Player }

// Route returns a client's configuration with the way to the game, after Meet.
func (p *Party) Route(config client.Config) client.Config {
	config.Trust = func(_ string, _ net.Addr, key ed25519.PublicKey) error {
		if !bytes.Equal(key, p.host.Key) {
			return errors.New("what answered is not the party's host")
		}
		return nil
	}
	if p.server != nil {
		config.Address = p.server.Addr().String()
		return config
	}
	// This peer's own port leads to the game too, but Dial saves that hop.
	config.Address = strconv.Itoa(p.Port())
	config.Dial = func(ctx context.Context, _, _ string) (net.Conn, error) {
		conn, err := p.dialGame(ctx, nil, 0)
		if err != nil {
			return nil, err
		}
		return conn, nil
	}
	return config
}

// Done is closed when the game is over, as the host has left, or this peer has.
func (p *Party) Done() <-chan struct{} { return p.life.Done() }

// Err returns why the game is over, or nil if it is not.
func (p *Party) Err() error { return context.Cause(p.life) }

// newsTime is how long after a connection's end the news of its cause may come.
const newsTime = time.Second

// Explain returns that the host has left, if that is why a client ended, and otherwise the client's
// own error. It may wait a moment to know.
func (p *Party) Explain(err error) error {
	if err == nil || p.server != nil {
		return err
	}
	select {
	case <-p.Done():
		return p.Err()
	case <-time.After(newsTime):
	}
	if _, lost := p.toward(); lost != nil {
		return lost
	}
	return err
}

func (p *Party) hostGone(how string) error {
	return fmt.Errorf("the host, %s, %s; the world stays with them, and the party goes on when they join it again",
		p.host.Player, how)
}

// Close tells the others, closes the server if there is one, and returns when everything has ended.
func (p *Party) Close() error { return p.closing() }

func (p *Party) close() (err error) {
	p.end(errClosed)
	p.decider.Wait()
	p.publish(func(self *report) { self.Left = true })
	if p.server != nil {
		err = p.server.Close()
	}
	_ = p.door().Close()
	p.closeLinks()
	p.stop()
	if p.relay != nil {
		_ = p.relay.Close()
	}
	p.joined.Wait()
	return err
}
