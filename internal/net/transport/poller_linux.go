package transport

import (
	"os"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// pollerSockets is how many clients' sockets one goroutine reads, which is a fraction of a core's work.
	pollerSockets = 512
	// pollerEvents is how many it is told of at once.
	pollerEvents = 64
)

// poller reads the sockets of many clients in one goroutine. In a swarm, switching to a goroutine for each
// datagram would cost more than the datagram does.
type poller struct {
	file *os.File // an epoll instance, for which Go's own poller waits
	fd   int
	// members is how many sockets it has. The lock of pollers guards it.
	members int

	// mu is held while datagrams are passed on, so that a socket that has left gets none.
	mu sync.Mutex
	// passes has each socket's receiver, by its descriptor.
	passes map[int32]func([]datagram)
}

var pollers struct {
	sync.Mutex
	all []*poller
}

// pollUntil passes on a connected socket's datagrams until closing is closed. The socket must stay open till then.
func pollUntil(closing <-chan struct{}, fd int, pass func([]datagram)) error {
	p, err := takePoller()
	if err != nil {
		return err
	}
	defer p.release()
	p.mu.Lock()
	p.passes[int32(fd)] = pass
	p.mu.Unlock()
	err = unix.EpollCtl(p.fd, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)})
	if err == nil {
		<-closing
		err = unix.EpollCtl(p.fd, unix.EPOLL_CTL_DEL, fd, nil)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.passes, int32(fd))
	return err
}

// takePoller returns one that has room for another socket.
func takePoller() (*poller, error) {
	pollers.Lock()
	defer pollers.Unlock()
	if i := slices.IndexFunc(pollers.all, func(p *poller) bool { return p.members < pollerSockets }); i >= 0 {
		pollers.all[i].members++
		return pollers.all[i], nil
	}
	fd, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil, err
	}
	_ = unix.SetNonblock(fd, true) // which has os.NewFile poll it
	p := &poller{file: os.NewFile(uintptr(fd), "poller"), fd: fd, members: 1, passes: map[int32]func([]datagram){}}
	pollers.all = append(pollers.all, p)
	go p.serve()
	return p, nil
}

// release ends the poller with its last socket.
func (p *poller) release() {
	pollers.Lock()
	defer pollers.Unlock()
	p.members--
	if p.members == 0 {
		pollers.all = slices.DeleteFunc(pollers.all, func(o *poller) bool { return o == p })
		_ = p.file.Close()
	}
}

func (p *poller) serve() {
	raw, _ := p.file.SyscallConn() // it fails only for a nil file
	in, events := newInbound(form{connected: true}, 1), make([]unix.EpollEvent, pollerEvents)
	read := func(fd uintptr) (more bool) {
		first := unsafe.Pointer(&events[0])
		n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, fd, uintptr(first), pollerEvents, 0, 0, 0)
		if errno != 0 {
			return true
		}
		for _, event := range events[:n] {
			p.deliver(event.Fd, in)
		}
		return n > 0
	}
	var err error
	for err == nil {
		err = raw.Read(read)
	}
}

func (p *poller) deliver(fd int32, in *inbound) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if pass := p.passes[fd]; pass != nil {
		in.receive(uintptr(fd), pass)
	}
}
