package transport

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// tray is a second socket on a server's port, in which the kernel puts the routine datagrams. Go's poller
// does not know of it, so nothing wakes for them: they lie there until they are collected. The server also
// sends by it, as a socket that is polled wakes the poller after each datagram, to say that it has room.
type tray struct {
	file *os.File
	raw  syscall.RawConn
	in   *inbound
}

// sortByRoutineBit is a classic BPF program that gives each datagram's socket: 0 for the first, 1 for the tray.
var sortByRoutineBit = []unix.SockFilter{
	{Code: unix.BPF_LD | unix.BPF_B | unix.BPF_ABS, K: 0},
	{Code: unix.BPF_ALU | unix.BPF_RSH | unix.BPF_K, K: 7},
	{Code: unix.BPF_RET | 0x10}, // the accumulator
}

// openTray returns nil if the socket or the kernel does not allow one. Routine datagrams then come with the rest.
func openTray(socket batcher) *tray {
	s, ok := socket.(*linuxSocket)
	if !ok {
		return nil
	}
	fd, err := unix.Socket(s.form.family, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	t := &tray{file: os.NewFile(uintptr(fd), "tray"), in: newInbound(s.form, receiveBatch)}
	failure := s.raw.Control(func(first uintptr) { err = share(int(first), fd) })
	if err != nil || failure != nil {
		t.close()
		return nil
	}
	t.raw, _ = t.file.SyscallConn() // it fails only for a nil file
	s.outlet = t.raw
	return t
}

// share binds a second socket like the first, and has the kernel sort datagrams between them.
func share(first, second int) error {
	for _, option := range [][2]int{
		{unix.IPPROTO_IPV6, unix.IPV6_V6ONLY},
		{unix.IPPROTO_IPV6, unix.IPV6_RECVPKTINFO},
		{unix.IPPROTO_IP, unix.IP_PKTINFO},
	} {
		if value, err := unix.GetsockoptInt(first, option[0], option[1]); err == nil {
			_ = unix.SetsockoptInt(second, option[0], option[1], value)
		}
	}
	_ = unix.SetsockoptInt(second, unix.SOL_SOCKET, unix.SO_RCVBUF, socketBuffer)
	_ = unix.SetsockoptInt(second, unix.SOL_SOCKET, unix.SO_SNDBUF, socketBuffer)
	address, err := unix.Getsockname(first)
	if err != nil {
		return err
	}
	program := unix.SockFprog{Len: uint16(len(sortByRoutineBit)), Filter: &sortByRoutineBit[0]}
	return errors.Join(
		unix.SetsockoptInt(first, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1),
		unix.SetsockoptInt(second, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1),
		unix.Bind(second, address),
		unix.SetsockoptSockFprog(second, unix.SOL_SOCKET, unix.SO_ATTACH_REUSEPORT_CBPF, &program),
	)
}

// collect passes on a batch if any datagram waits, and reports whether more may. One goroutine may call it.
func (t *tray) collect(pass func([]datagram)) (more bool) {
	_ = t.raw.Control(func(fd uintptr) { more = t.in.receive(fd, pass) })
	return more
}

func (t *tray) close() { _ = t.file.Close() }
