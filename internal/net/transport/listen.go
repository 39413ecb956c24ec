package transport

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

// ErrInUse marks the failure to listen on an address that another socket has.
var ErrInUse = errors.New("is in use")

// Listen opens one port number for both TCP and UDP.
func Listen(address string) (net.Listener, *net.UDPConn, error) {
	// A free TCP port may be taken for UDP; then another is tried.
	for tries := 1; ; tries++ {
		listener, err := net.Listen("tcp", address)
		if err == nil {
			at := listener.Addr().(*net.TCPAddr)
			var udp *net.UDPConn
			udp, err = net.ListenUDP("udp", &net.UDPAddr{IP: at.IP, Port: at.Port, Zone: at.Zone})
			if err == nil {
				// Room for a tick's input from a thousand players, if the system allows it.
				_ = udp.SetReadBuffer(4 << 20)
				return listener, udp, nil
			}
			_ = listener.Close()
		}
		switch busy := errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsInUse); {
		case busy && strings.HasSuffix(address, ":0") && tries < 10:
		case busy:
			const advice = "stop whatever has it, or choose another port"
			return nil, nil, fmt.Errorf("the address %s %w; "+advice, address, ErrInUse)
		default:
			return nil, nil, fmt.Errorf("cannot listen on %s: %w", address, err)
		}
	}
}

// ListenPreferring is as [Listen], but takes a free port if the one that it prefers is in use.
func ListenPreferring(host string, port int) (net.Listener, *net.UDPConn, error) {
	listener, udp, err := Listen(net.JoinHostPort(host, strconv.Itoa(port)))
	if errors.Is(err, ErrInUse) {
		return Listen(net.JoinHostPort(host, "0"))
	}
	return listener, udp, err
}

// Windows has its own numbers for the errors of sockets.
const (
	windowsInUse   = syscall.Errno(10048)
	windowsRefused = syscall.Errno(10061)
)

// Explain puts the usual failures of dialling into words that say what to do.
func Explain(err error) error {
	var lookup *net.DNSError
	var other net.Error
	switch {
	case errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, windowsRefused):
		return errors.New("nothing is listening there; check that it is running, and its port")
	case errors.As(err, &lookup) && lookup.IsNotFound:
		return fmt.Errorf("no machine is called %s; check the spelling", lookup.Name)
	case lookup == nil && errors.As(err, &other) && other.Timeout():
		return errors.New("nothing answers there; check the address, and any router or firewall before it")
	}
	return err
}

// acceptPause keeps a shortage of file descriptors from becoming a busy loop.
const acceptPause = 100 * time.Millisecond

// AcceptAll passes on a listener's connections until it is closed.
func AcceptAll(listener net.Listener, log *slog.Logger, accepted func(net.Conn)) {
	for {
		switch conn, err := listener.Accept(); {
		case err == nil:
			accepted(conn)
		case errors.Is(err, net.ErrClosed):
			return
		default:
			log.Warn("cannot accept a connection", "error", err.Error())
			time.Sleep(acceptPause)
		}
	}
}

// Hatch is a listener whose connections are made elsewhere, and handed in.
type Hatch struct {
	addr   net.Addr
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

// NewHatch returns a hatch that gives addr as its address.
func NewHatch(addr net.Addr) *Hatch {
	return &Hatch{addr: addr, conns: make(chan net.Conn), closed: make(chan struct{})}
}

// Pass waits until a connection is accepted. It closes the connection if the hatch closes first.
func (h *Hatch) Pass(conn net.Conn) {
	select {
	case h.conns <- conn:
	case <-h.closed:
		_ = conn.Close()
	}
}

// Accept implements [net.Listener].
func (h *Hatch) Accept() (net.Conn, error) {
	select {
	case conn := <-h.conns:
		return conn, nil
	case <-h.closed:
		return nil, net.ErrClosed
	}
}

// Close implements [net.Listener].
func (h *Hatch) Close() error {
	h.once.Do(func() { close(h.closed) })
	return nil
}

// Addr implements [net.Listener].
func (h *Hatch) Addr() net.Addr { return h.addr }
