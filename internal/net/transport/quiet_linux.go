package transport

import (
	"io"
	"net"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// quietConn is a TCP connection whose reads and writes are raw system calls, for the reason that those of
// datagrams are.
type quietConn struct {
	*net.TCPConn
	raw     syscall.RawConn
	in, out passage
}

// passage is a read or a write that is under way.
type passage struct {
	mu    sync.Mutex
	bytes []byte
	moved int
	errno syscall.Errno
	// try makes the call, and reports whether that was more than finding the socket not ready.
	try func(fd uintptr) bool
}

func (p *passage) init(call uintptr) {
	p.try = func(fd uintptr) bool {
		moved, _, errno := unix.RawSyscall(call, fd, uintptr(unsafe.Pointer(&p.bytes[0])), uintptr(len(p.bytes)))
		p.moved, p.errno = int(moved), errno
		return errno != unix.EAGAIN
	}
}

// move reads or writes once, given the way to wait until the socket is ready.
func (p *passage) move(bytes []byte, whenReady func(func(uintptr) bool) error) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.bytes = bytes
	err := whenReady(p.try)
	p.bytes = nil
	switch {
	case err != nil:
		return 0, err
	case p.errno != 0:
		return 0, p.errno
	}
	return p.moved, nil
}

// quiet returns the cheapest way to use a connection.
func quiet(conn net.Conn) net.Conn {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	c := &quietConn{TCPConn: tcp}
	c.raw, _ = tcp.SyscallConn() // it fails only for a nil socket
	c.in.init(unix.SYS_READ)
	c.out.init(unix.SYS_WRITE)
	return c
}

func (c *quietConn) Read(buffer []byte) (int, error) {
	if len(buffer) == 0 {
		return 0, nil
	}
	n, err := c.in.move(buffer, c.raw.Read)
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return n, err
}

func (c *quietConn) Write(bytes []byte) (written int, err error) {
	for written < len(bytes) && err == nil {
		var n int
		n, err = c.out.move(bytes[written:], c.raw.Write)
		written += n
	}
	return written, err
}
