package party

import (
	"net"
	"sync"

	"terrace.example/terrace/internal/net/transport"
)

// tunnels forwards datagrams beside the streams that a peer forwards. Each stream may have one flow
// of them, from the machine that it comes from, and only towards the host.
type tunnels struct {
	mu    sync.Mutex
	all   map[*tunnel]bool
	flows map[source]*tunnel
}

type source struct {
	socket transport.Socket
	remote transport.Remote
}

type tunnel struct {
	from   transport.Via
	onward transport.Carrier
	// These are set once it has a flow.
	source source
	socket transport.Seeker
	way    transport.Remote
}

// open notes a forwarded stream, and returns what ends its flow.
func (ts *tunnels) open(from net.Addr, onward transport.Carrier) func() {
	t := &tunnel{from: transport.Origin(from), onward: onward}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.all == nil {
		ts.all, ts.flows = map[*tunnel]bool{}, map[source]*tunnel{}
	}
	ts.all[t] = true
	return func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		delete(ts.all, t)
		if t.socket != nil {
			delete(ts.flows, t.source)
			_ = t.socket.Close()
		}
	}
}

// forward serves a socket until it closes. Each flow's answers have a goroutine in the group.
func (ts *tunnels) forward(socket transport.Socket, group *sync.WaitGroup) {
	transport.ReceiveAll(socket, func(packet []byte, from transport.Remote) {
		if t := ts.flow(source{socket, from}, group); t != nil {
			t.socket.Send(packet, t.way)
		}
	})
}

func (ts *tunnels) flow(s source, group *sync.WaitGroup) *tunnel {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t := ts.flows[s]; t != nil {
		return t
	}
	for t := range ts.all {
		// The relay passes on only what comes with one of its own circuits.
		relayed := s.remote.Circuit != 0 && t.from.Broker == transport.Relayed
		if t.socket != nil || !relayed && t.from.Origin.Addr() != s.remote.Addr.Addr() {
			continue
		}
		socket, err := t.onward.Datagrams()
		if err != nil {
			continue
		}
		// Only the two ends can tell whether a punched path works, so a tunnel keeps to the first way.
		t.source, t.socket, t.way = s, socket, socket.Seek()[0]
		ts.flows[s] = t
		group.Go(func() {
			transport.ReceiveAll(socket, func(packet []byte, _ transport.Remote) { s.socket.Send(packet, s.remote) })
		})
		return t
	}
	return nil
}
