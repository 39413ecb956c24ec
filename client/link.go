package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"syscall"

	"terrace.example/terrace/internal/transport"
	"terrace.example/terrace/protocol"
)

// link is the sockets of one connection.
type link struct {
	// life ends, with the cause, when the connection is lost.
	life    context.Context
	lose    context.CancelCauseFunc
	readers sync.WaitGroup

	control, terrain *transport.Stream
	socket           net.Conn
	line             *transport.Line // nil if there are no datagrams

	bytes, snapshotBytes atomic.Int64
	// quiet is the turns since a datagram arrived.
	quiet atomic.Int32
	// announced is whether the log last said that datagrams work.
	announced bool
}

// refusal is an answer from a server, as against a failure to reach one.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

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
	dial := func(address string) (*transport.Stream, error) {
		conn, err := config.Dial(ctx, "tcp", address)
		if errors.Is(err, syscall.ECONNREFUSED) {
			return nil, errors.New("nothing is listening there; check that the server is running, and its port")
		} else if err != nil {
			return nil, err
		}
		return transport.Dial(ctx, conn, id, protocol.Version)
	}
	if l.control, err = dial(config.Address); err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, l.control.Close)()
	if config.Trust != nil {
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
	if l.terrain, err = dial(address); err != nil {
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
	if err == nil && !config.NoUDP && welcome.Route != 0 {
		if socket, err := config.Dial(ctx, "udp", address); err == nil {
			l.socket, l.line = socket, transport.NewLine(socket, welcome.Route, sealer)
		}
	}
	return welcome, err
}

func (l *link) introduce(config Config) (*protocol.Welcome, error) {
	hello := &protocol.Hello{Name: config.Name}
	if config.At != nil {
		hello.Place, hello.At = true, *config.At
	}
	l.control.Send(protocol.Encode(nil, hello))
	switch answer, err := l.receive(l.control); answer := answer.(type) {
	case *protocol.Welcome:
		return answer, nil
	case *protocol.Goodbye:
		if err = errors.New(protocol.Printable(answer.Reason)); !answer.Rejoin {
			err = refusal{err}
		}
		return nil, err
	case nil:
		return nil, fmt.Errorf("the server did not answer: %w", err)
	}
	return nil, errors.New("the server answered with something other than a welcome")
}

func (l *link) receive(stream *transport.Stream) (protocol.Message, error) {
	frame, err := stream.Receive(protocol.MaxServerMessage)
	if err != nil {
		return nil, err
	}
	return l.decode(frame, 2)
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
	if l.socket != nil {
		_ = l.socket.Close()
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
