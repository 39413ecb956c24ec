package party

import (
	"context"
	"net"
	"strconv"
	"time"

	"terrace.example/terrace/internal/net/transport"
)

// network is how a peer opens its port, and connects to others.
type network interface {
	// listen takes the default port, or failing that a free one, if port is nil.
	listen(host string, port *int) (net.Listener, []transport.Socket, error)
	dial(ctx context.Context, kind, address string) (net.Conn, error)
}

// system is this machine's network.
type system struct{}

func (system) listen(host string, port *int) (listener net.Listener, _ []transport.Socket, err error) {
	var udp *net.UDPConn
	if port != nil {
		listener, udp, err = transport.Listen(net.JoinHostPort(host, strconv.Itoa(*port)))
	} else {
		listener, udp, err = transport.ListenPreferring(host, defaultPort)
	}
	return listener, []transport.Socket{transport.Answering(udp)}, err
}

const dialTime = 5 * time.Second

func (system) dial(ctx context.Context, kind, address string) (net.Conn, error) {
	return (&net.Dialer{Timeout: dialTime}).DialContext(ctx, kind, address)
}
