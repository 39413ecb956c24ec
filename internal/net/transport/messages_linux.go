package transport

import (
	"encoding/binary"
	"net/netip"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The sockets do not block, so these system calls are raw. An ordinary one would wake the thread that
// watches over Go's scheduler, which costs several times what the call does.

// header is Linux's struct mmsghdr.
type header struct {
	unix.Msghdr
	length uint32
}

func transfer(call, fd uintptr, headers []header) (int, unix.Errno) {
	first := unsafe.Pointer(&headers[0])
	n, _, errno := unix.RawSyscall6(call, fd, uintptr(first), uintptr(len(headers)), unix.MSG_DONTWAIT, 0, 0)
	return int(n), errno
}

// form is what a socket's messages carry besides their bytes.
type form struct {
	family int
	// connected is set if they have no address, and sourced if they say which of the machine's they came to.
	connected, sourced bool
}

// envelope is what a header points to.
type envelope struct {
	vector  unix.Iovec
	name    [unix.SizeofSockaddrInet6]byte
	control [maxControl]byte
}

// address reads a struct sockaddr_in or sockaddr_in6.
func (e *envelope) address() netip.AddrPort {
	port := binary.BigEndian.Uint16(e.name[2:])
	if binary.NativeEndian.Uint16(e.name[:]) == unix.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte(e.name[4:])), port)
	}
	addr := netip.AddrFrom16([16]byte(e.name[8:])).Unmap()
	if scope := binary.NativeEndian.Uint32(e.name[24:]); scope != 0 {
		addr = addr.WithZone(strconv.FormatUint(uint64(scope), 10))
	}
	return netip.AddrPortFrom(addr, port)
}

// setAddress is the reverse of address, and returns the length.
func (e *envelope) setAddress(family int, to netip.AddrPort) uint32 {
	clear(e.name[:])
	binary.NativeEndian.PutUint16(e.name[:], uint16(family))
	binary.BigEndian.PutUint16(e.name[2:], to.Port())
	bytes := to.Addr().As16()
	if family == unix.AF_INET {
		copy(e.name[4:], bytes[12:])
		return unix.SizeofSockaddrInet4
	}
	copy(e.name[8:], bytes[:])
	if zone := to.Addr().Zone(); zone != "" {
		scope, _ := strconv.ParseUint(zone, 10, 32) // address wrote it
		binary.NativeEndian.PutUint32(e.name[24:], uint32(scope))
	}
	return unix.SizeofSockaddrInet6
}

// inbound is the memory for one recvmmsg.
type inbound struct {
	form      form
	headers   []header
	envelopes []envelope
	buffers   [][BufferSize]byte
	batch     []datagram
	sources   sources
}

func newInbound(f form, most int) *inbound {
	in := &inbound{
		form: f, headers: make([]header, most), envelopes: make([]envelope, most),
		buffers: make([][BufferSize]byte, most), batch: make([]datagram, most),
	}
	for i := range most {
		in.prepare(i)
	}
	return in
}

// prepare sets a header's lengths, which the system overwrites.
func (in *inbound) prepare(i int) {
	h, e := &in.headers[i], &in.envelopes[i]
	e.vector.Base = &in.buffers[i][0]
	e.vector.SetLen(BufferSize)
	h.Iov = &e.vector
	h.SetIovlen(1)
	if !in.form.connected {
		h.Name, h.Namelen = &e.name[0], uint32(len(e.name))
	}
	if in.form.sourced {
		h.Control = &e.control[0]
		h.SetControllen(len(e.control))
	}
}

// receive passes on a batch if any datagram waits, and reports whether more may.
func (in *inbound) receive(fd uintptr, pass func([]datagram)) (more bool) {
	n, errno := transfer(unix.SYS_RECVMMSG, fd, in.headers)
	if errno != 0 {
		return errno != unix.EAGAIN // any other error is about an earlier datagram
	}
	for i := range n {
		h, e := &in.headers[i], &in.envelopes[i]
		d := datagram{packet: in.buffers[i][:h.length]}
		if !in.form.connected {
			d.remote.Addr = e.address()
		}
		if in.form.sourced {
			d.remote.source = in.sources.answering(e.control[:h.Controllen])
		}
		in.batch[i] = d
		in.prepare(i)
	}
	pass(in.batch[:n])
	return n == len(in.headers)
}

// sendBatch is the most datagrams in one sendmmsg.
const sendBatch = 32

// outbound is the memory for one sendmmsg.
type outbound struct {
	headers   [sendBatch]header
	envelopes [sendBatch]envelope
	unsent    []header
	// These two are flush, in the forms that a syscall.RawConn takes. They are made once, as each allocates.
	try   func(fd uintptr)
	write func(fd uintptr) bool
}

func newOutbound() *outbound {
	out := new(outbound)
	out.try = func(fd uintptr) { out.flush(fd) }
	out.write = out.flush
	return out
}

// load takes as many datagrams as fit, and returns the rest.
func (out *outbound) load(f form, batch []datagram) []datagram {
	n := min(len(batch), sendBatch)
	for i := range n {
		h, e, d := &out.headers[i], &out.envelopes[i], &batch[i]
		e.vector.Base = &d.packet[0]
		e.vector.SetLen(len(d.packet))
		*h = header{}
		h.Iov = &e.vector
		h.SetIovlen(1)
		if !f.connected {
			h.Name, h.Namelen = &e.name[0], e.setAddress(f.family, d.remote.Addr)
		}
		if d.remote.source != "" {
			h.Control = &e.control[0]
			h.SetControllen(copy(e.control[:], d.remote.source))
		}
	}
	out.unsent = out.headers[:n]
	return batch[n:]
}

func (out *outbound) sent() bool { return len(out.unsent) == 0 }

// flush sends until the socket has no room, and reports whether that was all.
func (out *outbound) flush(fd uintptr) bool {
	for !out.sent() {
		n, errno := transfer(unix.SYS_SENDMMSG, fd, out.unsent)
		switch first := &out.unsent[0]; {
		case errno == 0:
			out.unsent = out.unsent[n:]
		case errno == unix.EAGAIN:
			return false
		case first.Control != nil: // the machine may no longer have that address
			first.Control = nil
			first.SetControllen(0)
		default: // it is lost, as any datagram may be
			out.unsent = out.unsent[1:]
		}
	}
	return true
}
