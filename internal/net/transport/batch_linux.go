package transport

import (
	"errors"
	"net"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// receiveBatch is the most datagrams that a server reads at once.
const receiveBatch = 64

// linuxSocket is a server's batcher, which uses recvmmsg and sendmmsg.
type linuxSocket struct {
	raw syscall.RawConn
	// outlet is the socket to send by: raw, or that of a [tray].
	outlet syscall.RawConn
	form   form
}

// batcherOf returns the best way to use a server's socket.
func batcherOf(socket Socket) batcher {
	s := new(linuxSocket)
	var conn *net.UDPConn
	switch socket := socket.(type) {
	case UDP:
		conn = socket.UDPConn
	case *answering:
		conn = socket.UDPConn
		s.form.sourced = true
	}
	if conn == nil {
		return oneByOne{socket}
	}
	s.raw, _ = conn.SyscallConn() // it fails only for a nil socket
	s.outlet = s.raw
	_ = s.raw.Control(func(fd uintptr) {
		s.form.family, _ = unix.GetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_DOMAIN)
	})
	return s
}

func (s *linuxSocket) receiveAll(pass func([]datagram)) {
	in := newInbound(s.form, receiveBatch)
	// A batch that is not full has emptied the socket, so Read may wait without another try.
	read := func(fd uintptr) (more bool) { return in.receive(fd, pass) }
	var err error
	for !errors.Is(err, net.ErrClosed) {
		err = s.raw.Read(read)
	}
}

var outbounds = sync.Pool{New: func() any { return newOutbound() }}

func (s *linuxSocket) send(batch []datagram) {
	out := outbounds.Get().(*outbound)
	defer outbounds.Put(out)
	for len(batch) > 0 {
		batch = out.load(s.form, batch)
		// Control lets several goroutines send at once. Write takes them in turn, but can wait for room.
		err := s.outlet.Control(out.try)
		if err != nil || !out.sent() {
			_ = s.raw.Write(out.write)
		}
	}
}
