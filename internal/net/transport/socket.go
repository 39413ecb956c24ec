package transport

import (
	"errors"
	"net"
	"net/netip"
)

// Remote is the far end of datagrams.
type Remote struct {
	Addr netip.AddrPort
	// Circuit, unless it is zero, says that Addr is a relay, and which of its guests is meant.
	Circuit uint64
	// source is the control message that makes a reply leave from the address that was sent to. See [Answering].
	source string
}

// Socket sends and receives datagrams. Any goroutine may send; one may receive.
type Socket interface {
	// Receive returns the next datagram, within buffer. Only net.ErrClosed is a lasting error.
	Receive(buffer []byte) ([]byte, Remote, error)
	// Send does not report failure, as any datagram may be lost.
	Send(packet []byte, to Remote)
	Close() error
}

// BufferSize holds any datagram, with a relay's header.
const BufferSize = MaxDatagram + 64

// ReceiveAll passes on a socket's datagrams, each valid only for the call, until it is closed.
func ReceiveAll(socket Socket, pass func(packet []byte, from Remote)) {
	for buffer := make([]byte, BufferSize); ; {
		if packet, from, err := socket.Receive(buffer); err == nil {
			pass(packet, from)
		} else if errors.Is(err, net.ErrClosed) {
			return
		}
	}
}

// UDP is a plain Socket.
type UDP struct{ *net.UDPConn }

// Receive implements [Socket].
func (u UDP) Receive(buffer []byte) ([]byte, Remote, error) {
	n, from, err := u.ReadFromUDPAddrPort(buffer)
	return buffer[:max(n, 0)], Remote{Addr: unmapped(from)}, err
}

// Send implements [Socket].
func (u UDP) Send(packet []byte, to Remote) { _, _ = u.WriteToUDPAddrPort(packet, to.Addr) }

// Seeker is a client's Socket, which may have several ways to its server.
type Seeker interface {
	Socket
	// Seek returns the ways that are worth trying, and works towards better ones. It does not block.
	Seek() []Remote
	// OnFound sets a function that is given each new way, from within Receive.
	OnFound(func(Remote))
}

// Carrier is a connection that brings its own way for datagrams.
type Carrier interface {
	net.Conn
	Datagrams() (Seeker, error)
}

// Connected makes a Seeker of a socket that has one way to go.
func Connected(conn net.Conn) Seeker { return connected{conn} }

type connected struct{ net.Conn }

func (c connected) Receive(buffer []byte) ([]byte, Remote, error) {
	n, err := c.Read(buffer)
	return buffer[:max(n, 0)], Remote{}, err
}

func (c connected) Send(packet []byte, _ Remote) { _, _ = c.Write(packet) }
func (c connected) Seek() []Remote               { return []Remote{{}} }
func (c connected) OnFound(func(Remote))         {}
