package transport

import "io"

// datagram is a packet, and where it came from or goes to.
type datagram struct {
	packet []byte
	remote Remote
}

// batcher is a socket that is read and written many datagrams at a time.
type batcher interface {
	// receiveAll passes on batches, each valid only for the call, until the socket is closed. Pass must not
	// close it.
	receiveAll(pass func([]datagram))
	// send may be called from any goroutine.
	send([]datagram)
}

type closableBatcher interface {
	batcher
	io.Closer
}

// oneByOne is the batcher of any socket. It makes a system call for each datagram.
type oneByOne struct{ Socket }

func (s oneByOne) receiveAll(pass func([]datagram)) {
	var one [1]datagram
	ReceiveAll(s.Socket, func(packet []byte, from Remote) {
		one[0] = datagram{packet, from}
		pass(one[:])
	})
}

func (s oneByOne) send(batch []datagram) {
	for _, d := range batch {
		s.Send(d.packet, d.remote)
	}
}

// Outbox gathers datagrams for many clients, so that one system call sends them. Its zero value is
// empty, and it serves one goroutine.
type Outbox struct {
	datagrams []datagram
	sockets   []batcher // of each datagram
	buffers   []*[MaxDatagram]byte
}

// Add seals a payload that does not start with a zero. It returns false if the route has no way yet.
// The caller bounds how many it adds before it sends.
func (o *Outbox) Add(r *Route, payload []byte) bool {
	to := r.way()
	if to.socket == nil {
		return false
	}
	if len(o.buffers) == len(o.datagrams) {
		o.buffers = append(o.buffers, new([MaxDatagram]byte))
	}
	packet := r.sealer.Seal(o.buffers[len(o.datagrams)][:0], payload)
	o.datagrams = append(o.datagrams, datagram{packet, to.remote})
	o.sockets = append(o.sockets, to.socket)
	return true
}

// Send empties the outbox.
func (o *Outbox) Send() {
	start := 0
	for i, socket := range o.sockets {
		if last := i+1 == len(o.sockets); last || o.sockets[i+1] != socket {
			socket.send(o.datagrams[start : i+1])
			start = i + 1
		}
	}
	o.datagrams, o.sockets = o.datagrams[:0], o.sockets[:0]
}
