package transport

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"strconv"
	"time"
)

// ErrInUse marks the failure to listen on an address that another socket has.
var ErrInUse = errors.New("is in use")

// errBarred marks a port that Windows keeps for itself. It does so in blocks of 100, apart for TCP and UDP.
var errBarred = errors.New("is reserved by the system")

// Listen opens one port number for both TCP and UDP.
func Listen(address string) (net.Listener, *net.UDPConn, error) { return systemPorts.listen(address) }

// ports opens sockets. Tests stand in for systems that they do not run on.
type ports struct {
	tcp func(network, address string) (net.Listener, error)
	udp func(network string, address *net.UDPAddr) (*net.UDPConn, error)
}

var systemPorts = ports{net.Listen, net.ListenUDP}

const (
	// The ports from firstDynamic up are for any program to take.
	firstDynamic, dynamicPorts = 49152, 16384
	// portTries is how many are tried in search of one that is free for both TCP and UDP.
	portTries = 64
	// socketBuffer is room for a tick's datagrams of a few thousand players, if the system allows it.
	socketBuffer = 4 << 20
)

func unavailable(err error) bool { return errors.Is(err, ErrInUse) || errors.Is(err, errBarred) }

func (p ports) listen(address string) (net.Listener, *net.UDPConn, error) {
	listener, udp, err := p.listenOnce(address)
	host, port, _ := net.SplitHostPort(address)
	// Windows hands out TCP ports in order, so its next hundred choices may be barred for UDP too.
	for tries := 1; port == "0" && unavailable(err) && tries < portTries; tries++ {
		listener, udp, err = p.listenOnce(net.JoinHostPort(host, strconv.Itoa(firstDynamic+rand.IntN(dynamicPorts))))
	}
	return listener, udp, err
}

func (p ports) listenOnce(address string) (net.Listener, *net.UDPConn, error) {
	listener, err := p.tcp("tcp", address)
	if err == nil {
		at := listener.Addr().(*net.TCPAddr)
		var udp *net.UDPConn
		udp, err = p.udp("udp", &net.UDPAddr{IP: at.IP, Port: at.Port, Zone: at.Zone})
		if err == nil {
			_ = udp.SetReadBuffer(socketBuffer)
			return listener, udp, nil
		}
		_ = listener.Close()
	}
	return nil, nil, cannotListen(address, err)
}

// ListenTCP opens an address for TCP alone, and fails in the same words as [Listen].
func ListenTCP(address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, cannotListen(address, err)
	}
	return listener, nil
}

// ListenPreferring is as [Listen], but takes a free port if it cannot have the one that it prefers.
func ListenPreferring(host string, port int) (net.Listener, *net.UDPConn, error) {
	return systemPorts.listenPreferring(host, port)
}

func (p ports) listenPreferring(host string, port int) (net.Listener, *net.UDPConn, error) {
	listener, udp, err := p.listen(net.JoinHostPort(host, strconv.Itoa(port)))
	if unavailable(err) {
		return p.listen(net.JoinHostPort(host, "0"))
	}
	return listener, udp, err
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
