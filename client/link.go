package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"

	"terrace.example/terrace/internal/net/relay"
	"terrace.example/terrace/internal/net/tables"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// link is the sockets of one connection.
type link struct {
	// life ends, with the cause, when the connection is lost.
	life    context.Context
	lose    context.CancelCauseFunc
	readers sync.WaitGroup

	control, terrain *transport.Stream
	line             *transport.Line // nil if there are no datagrams

	// content is the tables that the client has taken up, and the client's mu guards it. The readers translate by
	// newest, which may be ahead of that.
	content *tables.Content
	newest  atomic.Pointer[tables.Content]
	// pieces is those of the next tables that have come. The control stream's reader owns it.
	pieces tables.Pieces

	bytes, snapshotBytes atomic.Int64
	// quiet is the turns since a datagram arrived.
	quiet atomic.Int32
	turns int
	// logged is the path that the log last told of.
	logged string
}

// refusal is an answer from a server, as against a failure to reach one.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

func (refusal) Is(target error) bool { return target == ErrRefused }

// ErrRefused matches each error by which a server turned the player away or dropped them, and did not ask them to
// try again.
var ErrRefused = errors.New("the server refused")

func connect(ctx context.Context, config Config) (*link, *protocol.Welcome, error) {
	l := new(link)
	l.life, l.lose = context.WithCancelCause(context.Background())
	welcome, err := l.open(ctx, config)
	if err != nil {
		l.close()
		l.wait()
		return nil, nil, err
	}
	return l, welcome, nil
}

// lost returns why the connection ended, or nil if it has not.
func (l *link) lost() error {
	if l.life.Err() == nil {
		return nil
	}
	return context.Cause(l.life)
}

func (l *link) open(ctx context.Context, config Config) (*protocol.Welcome, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*transport.HandshakeTime)
	defer cancel()
	id, err := transport.NewIdentity(config.Key)
	if err != nil {
		return nil, err
	}
	invite, _ := relay.ParseInvite(config.Address) // any other address has no key
	var carrier transport.Carrier
	first, second := id.Twins()
	dial := func(address string, id transport.Identity) (*transport.Stream, error) {
		var conn net.Conn
		if invite.Key != nil {
			conn, err = invite.Dial(ctx, config.Dial)
		} else {
			conn, err = config.Dial(ctx, "tcp", address)
		}
		if err != nil {
			return nil, transport.Explain(err)
		}
		if l.control == nil {
			carrier, _ = conn.(transport.Carrier)
		}
		return transport.Dial(ctx, conn, id, protocol.Version)
	}
	l.control, err = dial(config.Address, first)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, l.control.Close)()
	if invite.Key != nil && !invite.Key.Equal(l.control.Peer) {
		return nil, refusal{errors.New("what answered does not have the invite's key; the relay is not to be trusted")}
	} else if invite.Key == nil && config.Trust != nil {
		if err := config.Trust(config.Address, l.control.RemoteAddr(), l.control.Peer); err != nil {
			return nil, refusal{err}
		}
	}
	welcome, err := l.introduce(config)
	if err != nil {
		return nil, err
	}
	// A name may have several addresses, and the rest must go to the one that answered.
	address := config.Address
	if remote, ok := l.control.RemoteAddr().(*net.TCPAddr); ok {
		address = remote.String()
	}
	l.terrain, err = dial(address, second)
	if err != nil {
		return nil, err
	}
	if !l.terrain.Peer.Equal(l.control.Peer) {
		return nil, errors.New("the server answered with two different keys")
	}
	l.terrain.Send(protocol.Encode(nil, &protocol.Attach{Ticket: welcome.Ticket}))
	l.control.Established()
	l.terrain.Established()
	l.quiet.Store(quietTurns)
	sealer, err := l.control.Sealer(false)
	if err != nil || config.NoUDP || welcome.Route == 0 {
		return welcome, err
	}
	// Without datagrams, the stream serves.
	if carrier != nil {
		if socket, err := carrier.Datagrams(); err == nil {
			l.line = transport.NewLine(socket, welcome.Route, sealer)
		}
	} else if conn, err := config.Dial(ctx, "udp", address); err == nil {
		l.line = transport.NewLine(transport.Connected(conn), welcome.Route, sealer)
	}
	return welcome, nil
}

func (l *link) path() string {
	if l.usingDatagrams() {
		return transport.Path(l.control.RemoteAddr(), new(l.line.Remote()))
	}
	return transport.Path(l.control.RemoteAddr(), nil)
}

// introduce says hello, and reads the server's tables and its welcome.
func (l *link) introduce(config Config) (*protocol.Welcome, error) {
	hello := &protocol.Hello{Name: config.Name, BuiltIn: tables.BuiltIn(), Prose: config.Prose}
	if config.At != nil {
		hello.Place, hello.At = true, *config.At
	}
	if config.Spectate {
		hello = &protocol.Hello{BuiltIn: hello.BuiltIn, Watch: true}
	}
	l.control.Send(protocol.Encode(nil, hello))
	var pieces tables.Pieces
	for {
		message, size, err := l.receive(l.control)
		switch m := message.(type) {
		case *protocol.Tables:
			if err := pieces.Add(m, size); err != nil {
				return nil, unusable(err)
			}
		case *protocol.Welcome:
			l.content, err = pieces.Content()
			if err != nil {
				return nil, unusable(err)
			}
			l.newest.Store(l.content)
			return m, nil
		case *protocol.Goodbye:
			err = errors.New(names.Printable(m.Reason))
			if !m.Rejoin {
				err = refusal{err}
			}
			return nil, err
		case nil:
			return nil, fmt.Errorf("the server did not answer: %w", err)
		default:
			return nil, errors.New("the server answered with something other than a welcome")
		}
	}
}

func unusable(err error) error {
	return refusal{fmt.Errorf("the server's blocks, items and creatures cannot be used: %w", err)}
}

// receive returns a stream's next message and its size, skipping the kinds that a later version added.
func (l *link) receive(stream *transport.Stream) (protocol.Message, int, error) {
	for {
		frame, err := stream.Receive(protocol.MaxServerMessage)
		if err != nil {
			return nil, 0, err
		}
		message, err := l.decode(frame, 2)
		if !errors.Is(err, protocol.ErrUnknownKind) {
			return message, len(frame), err
		}
	}
}

// decode counts a message, with the bytes that carrying it took.
func (l *link) decode(frame []byte, overhead int) (protocol.Message, error) {
	message, err := protocol.Decode(frame)
	l.bytes.Add(int64(len(frame) + overhead))
	if _, ok := message.(*protocol.Snapshot); ok {
		l.snapshotBytes.Add(int64(len(frame) + overhead))
	}
	return message, err
}

// quietTurns is how long datagrams may fail before TLS takes over: short of the second after which
// the server takes a player for silent.
const quietTurns = protocol.TicksPerSecond * 3 / 4

func (l *link) usingDatagrams() bool { return l.quiet.Load() < quietTurns }

func (l *link) close() {
	l.lose(ErrClosed)
	for _, stream := range []*transport.Stream{l.control, l.terrain} {
		if stream != nil {
			stream.Close()
		}
	}
	if l.line != nil {
		l.line.Close()
	}
}

func (l *link) wait() {
	l.readers.Wait()
	for _, stream := range []*transport.Stream{l.control, l.terrain} {
		if stream != nil {
			stream.Wait()
		}
	}
}
