package relay

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"time"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/text/names"
)

// HostConfig describes a registration.
type HostConfig struct {
	// Relay is the relay's address, in any spelling.
	Relay    string
	Identity transport.Identity
	Logger   *slog.Logger
	// Party, if set, has OnParty told every few seconds of the other hosts that give the same.
	Party   string
	OnParty func([]ed25519.PublicKey)
}

// Host keeps a registration with a relay. It is a [transport.Door] for the guests.
type Host struct {
	*transport.Hatch
	config    HostConfig
	socket    *hostSocket
	stop      context.CancelFunc
	joined    sync.WaitGroup
	tried     chan struct{} // closed when the first attempt has an outcome
	answering chan struct{} // a place for each call

	mu      sync.Mutex
	trouble error
}

const (
	// A host tries again after a pause that doubles from one of these to the other.
	firstPause, longestPause = 250 * time.Millisecond, 4 * time.Second
	// patience is how long a relay may take to connect, and twice that to answer a renewal.
	patience = 5 * time.Second
	// maxAnswering bounds the connections that a relay can have a host make at once.
	maxAnswering = 256
)

var errUntried = errors.New("the relay has not answered yet")

// Register starts to register, and does so again whenever that is lost, until the host is closed.
func Register(config HostConfig) (_ *Host, err error) {
	config.Relay, err = transport.HostPort(config.Relay, DefaultPort)
	if err != nil {
		return nil, fmt.Errorf("cannot use the relay: %w", err)
	}
	socket, err := newHostSocket()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	h := &Host{
		Hatch: transport.NewHatch(transport.Via{Broker: transport.Relayed}), config: config, socket: socket, stop: stop,
		tried: make(chan struct{}), answering: make(chan struct{}, maxAnswering), trouble: errUntried,
	}
	h.joined.Go(func() { h.keep(ctx) })
	return h, nil
}

// Invite returns what guests join with. It depends only on the key and the relay.
func (h *Host) Invite() Invite { return Invite{h.config.Identity.Key, h.config.Relay} }

// Tried is closed when the first attempt to register has succeeded or failed.
func (h *Host) Tried() <-chan struct{} { return h.tried }

// Err returns why the host is not registered now, or nil if it is.
func (h *Host) Err() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.trouble
}

// Sockets implements [transport.Door].
func (h *Host) Sockets() []transport.Socket { return []transport.Socket{h.socket} }

// Close ends the registration. Connections that were accepted are their owner's to close.
func (h *Host) Close() error {
	h.stop()
	_ = h.Hatch.Close()
	h.joined.Wait()
	return h.socket.Close()
}

// report notes an outcome, and logs it if it is news.
func (h *Host) report(err error) {
	if err != nil {
		err = fmt.Errorf("cannot register with the relay %s: %w", h.config.Relay, err)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	first := errors.Is(h.trouble, errUntried)
	switch {
	case err == nil && h.trouble != nil:
		h.config.Logger.Info("registered with the relay", "event", "registered", "relay", h.config.Relay)
	case err != nil && (first || h.trouble == nil):
		h.config.Logger.Warn("the invite will not work until the relay is back; trying again",
			"event", "relay_lost", "error", err.Error())
	}
	h.trouble = err
	if first {
		close(h.tried)
	}
}

func (h *Host) keep(ctx context.Context) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := h.register(ctx)
		if ctx.Err() != nil {
			return
		}
		if errors.Is(err, errRefused) { // or two servers with one key would keep pushing each other out
			pause = lapse
		} else if h.Err() == nil {
			pause = firstPause
		}
		h.report(err)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

var errRefused = errors.New("it ended the registration")

func dial(ctx context.Context, address, verb, argument string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: patience}).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, transport.Explain(err)
	}
	_, err = transport.Request(ctx, conn, request(verb, argument)...)
	return conn, err
}

// register holds one registration, and returns why it ended.
func (h *Host) register(ctx context.Context) error {
	conn, err := dial(ctx, h.config.Relay, verbHost, "")
	if err != nil {
		return err
	}
	stream, err := transport.Dial(ctx, conn, h.config.Identity, version)
	if err != nil {
		return err
	}
	defer stream.Wait()
	defer stream.Close()
	defer context.AfterFunc(ctx, stream.Close)()
	ended, end := context.WithCancel(ctx)
	defer end()
	h.joined.Go(func() {
		for ended.Err() == nil {
			transport.SendJSON(stream, renewal{Party: h.config.Party})
			select {
			case <-time.After(renewEvery):
			case <-ended.Done():
			}
		}
	})
	for {
		stream.Expect(renewEvery + 2*patience)
		n, err := transport.ReceiveJSON[notice](stream, maxFrame)
		switch {
		case err != nil:
			return errors.New("the connection was lost")
		case n.Refusal != "":
			return fmt.Errorf("%w: %s", errRefused, names.Printable(n.Refusal))
		case n.Call != 0:
			select {
			case h.answering <- struct{}{}:
				// The relay's name may have several addresses, and the call is from this one.
				h.joined.Go(func() { h.answer(ctx, conn.RemoteAddr().String(), n) })
			default:
			}
		default:
			h.socket.bind(conn, n.Token)
			h.report(nil)
			if len(n.Party) > 0 && h.config.OnParty != nil {
				h.config.OnParty(n.Party)
			}
		}
	}
}

func (h *Host) answer(ctx context.Context, relay string, call notice) {
	defer func() { <-h.answering }()
	forget := h.socket.expect(call.Call)
	conn, err := dial(ctx, relay, verbAnswer, call.Call.String())
	if err != nil {
		forget()
		h.config.Logger.Debug("cannot answer the relay", "error", err.Error())
		return
	}
	// An IPv6 zone may be any text, and means nothing on another machine.
	origin := netip.AddrPortFrom(call.From.Addr().WithZone(""), call.From.Port())
	far := transport.Via{Origin: origin, Broker: transport.Relayed}
	h.Pass(&transport.Brokered{Conn: conn, Far: far, Closed: forget})
}
