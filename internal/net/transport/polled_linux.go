package transport

import (
	"errors"
	"net"
	"os"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// polled is a client's connected socket, which a [poller] reads in the place of Go's.
type polled struct {
	file    *os.File
	raw     syscall.RawConn
	closing chan struct{}
	once    sync.Once
}

// takeOver returns the best way to use a client's socket. Only what it returns may be used or closed afterwards.
func takeOver(socket Seeker) closableBatcher {
	plain, _ := socket.(connected)
	udp, ok := plain.Conn.(*net.UDPConn)
	if !ok {
		return oneByOne{socket}
	}
	raw, _ := udp.SyscallConn() // it fails only for a nil socket
	var fd int
	var err error
	failure := raw.Control(func(theirs uintptr) { fd, err = unix.FcntlInt(theirs, unix.F_DUPFD_CLOEXEC, 0) })
	if errors.Join(failure, err) != nil {
		return oneByOne{socket}
	}
	_ = udp.Close()
	_ = unix.SetNonblock(fd, false) // so that os.NewFile does not poll it; each call says not to wait instead
	s := &polled{file: os.NewFile(uintptr(fd), "datagrams"), closing: make(chan struct{})}
	s.raw, _ = s.file.SyscallConn() // it fails only for a nil file
	return s
}

func (s *polled) Close() error {
	s.once.Do(func() { close(s.closing) })
	return s.file.Close() // the descriptor itself lasts until receiveAll has let go of it
}

func (s *polled) send(batch []datagram) {
	out := outbounds.Get().(*outbound)
	defer outbounds.Put(out)
	for len(batch) > 0 {
		batch = out.load(form{connected: true}, batch)
		_ = s.raw.Control(out.try) // what finds no room is lost, as any datagram may be
	}
}

// receiveAll returns early if the system has no room to poll the socket. Its client then plays over TLS.
func (s *polled) receiveAll(pass func([]datagram)) {
	_ = s.raw.Control(func(fd uintptr) { _ = pollUntil(s.closing, int(fd), pass) })
}
