package party

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"time"

	"terrace.example/terrace/internal/net/transport"
)

// A connection to a peer opens with "PARTY 1 VERB ARGUMENTS", or else is an ordinary player's.
const (
	keyword = "PARTY"
	version = 1

	verbLink   = "link"   // with the room; then TLS, and messages
	verbGame   = "game"   // with a link's ticket, the hops so far, and whose it is if it is forwarded
	verbAnswer = "answer" // with the token of a call; the one who called then opens it afresh
)

func request(ctx context.Context, conn net.Conn, words ...string) error {
	_, err := transport.Request(ctx, conn, append([]string{keyword, strconv.Itoa(version)}, words...)...)
	return err
}

// message is a frame on a link. The first has Ticket and Port.
type message struct {
	// Ticket is what the sender wants to be shown with each connection to the game.
	Ticket transport.Token `json:"ticket,omitempty"`
	Port   uint16          `json:"port,omitempty"`
	Report *report         `json:"record,omitempty"`
	Ping   bool            `json:"ping,omitempty"`
	Pong   bool            `json:"pong,omitempty"`
	Full   bool            `json:"full,omitempty"`
	// Call asks the one who dialled the link to dial again, for one who cannot dial it.
	Call transport.Token `json:"call,omitempty"`
}

const (
	// maxLinks is one each way, directly and through the relay, to each of the others.
	maxLinks   = 4 * maxPeers
	maxMessage = 16 << 10
	// silence is how long a link may say nothing.
	silence = 5 * repeatEvery
	// pings is how many a link is timed by. The quickest counts, as the rest include others' delays.
	pings = 8
	// maxCalls bounds the connections that a neighbour can have this peer make at once.
	maxCalls = 64
)

// link is a connection to a neighbour.
type link struct {
	peer         ID
	stream       *transport.Stream
	broker       transport.Broker
	dial         func(context.Context) (net.Conn, error) // nil if the neighbour dialled
	ours, theirs transport.Token                         // the tickets
	trip         int                                     // zero until it is timed; the party's mutex guards it
}

// rank is lower for a better link: first one that this peer dialled, as only those can carry datagrams,
// and then one with no relay.
func (l *link) rank() (rank int) {
	if l.dial == nil {
		rank += 2
	}
	if l.broker != transport.Direct {
		rank++
	}
	return rank
}

// bestLink returns nil if none to the peer has been timed. The mutex must be held.
func (p *Party) bestLink(peer ID) (best *link) {
	for l := range p.links {
		if l.peer == peer && l.trip > 0 && (best == nil || cmp.Or(l.rank()-best.rank(), l.trip-best.trip) < 0) {
			best = l
		}
	}
	return best
}

// dialled reports whether this peer has made such a link. The mutex must be held.
func (p *Party) dialled(peer ID, broker transport.Broker) bool {
	for l := range p.links {
		if l.peer == peer && l.dial != nil && l.broker == broker {
			return true
		}
	}
	return false
}

// dialLink serves a link until it ends, and returns who it was to.
func (p *Party) dialLink(t target) (ID, error) {
	conn, err := t.dial(p.life, p.config.network)
	if err == nil {
		err = request(p.life, conn, verbLink, p.room)
	}
	if err != nil {
		return t.peer, err
	}
	stream, err := transport.Dial(p.life, conn, p.identity, version)
	if err != nil {
		return t.peer, err
	}
	if t.invite == nil { // a name may have several addresses, and this is the one that answered
		t.address = conn.RemoteAddr().String()
	}
	again := func(ctx context.Context) (net.Conn, error) { return t.dial(ctx, p.config.network) }
	return idOf(stream.Peer), p.serveLink(stream, again)
}

// serveLink returns an error only if the link was never of use.
func (p *Party) serveLink(stream *transport.Stream, dial func(context.Context) (net.Conn, error)) error {
	defer stream.Wait()
	defer stream.Close()
	defer context.AfterFunc(p.running, stream.Close)()
	via := transport.Origin(stream.RemoteAddr())
	l := &link{peer: idOf(stream.Peer), stream: stream, broker: via.Broker, dial: dial, ours: transport.NewToken()}
	transport.SendJSON(stream, message{Ticket: l.ours, Port: uint16(p.Port())})
	hello, err := transport.ReceiveJSON[message](stream, maxMessage)
	l.theirs = hello.Ticket
	if err != nil {
		return err
	}
	if err := p.add(l); err != nil {
		return err
	}
	defer p.publishLinks()
	defer p.remove(l)
	// A link that this peer dials ranks higher, so it tries to dial the neighbour back.
	if dial == nil && via.Broker == transport.Direct {
		p.seek(target{address: netip.AddrPortFrom(via.Origin.Addr(), hello.Port).String(), peer: l.peer})
	} else if dial == nil {
		p.seekByRelay(stream.Peer)
	}
	return p.converse(l)
}

var errFull = fmt.Errorf("the party is full, with %d peers; "+
	"join its game by the address of one of them instead", maxPeers)

func (p *Party) add(l *link) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch present := p.present(); {
	case l.peer == p.id || l.dial != nil && p.dialled(l.peer, l.broker) || p.self.Left:
		return errors.New("the link is not needed")
	case len(p.links) >= maxLinks || len(present) >= maxPeers && present[l.peer].ID == "":
		transport.SendJSON(l.stream, message{Full: true})
		return errFull
	}
	p.links[l] = true
	transport.SendJSON(l.stream, message{Report: &p.self})
	for _, r := range p.reports {
		transport.SendJSON(l.stream, message{Report: &r.report})
	}
	return nil
}

func (p *Party) remove(l *link) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.links, l)
}

func (p *Party) converse(l *link) error {
	answering := make(chan struct{}, maxCalls)
	sent := time.Now()
	quickest, left := silence, pings
	transport.SendJSON(l.stream, message{Ping: true})
	for {
		l.stream.Expect(silence)
		m, err := transport.ReceiveJSON[message](l.stream, maxMessage)
		switch {
		case err != nil && left > 0:
			return err
		case err != nil:
			return nil //nolint:nilerr // a link that had been made has simply ended
		case m.Full:
			return errFull
		case m.Report != nil:
			p.hear(m.Report, l)
		case m.Ping:
			transport.SendJSON(l.stream, message{Pong: true})
		case m.Pong && left > 0:
			quickest = min(quickest, time.Since(sent))
			sent = time.Now()
			left--
			if left > 0 {
				transport.SendJSON(l.stream, message{Ping: true})
			} else {
				p.timed(l, quickest)
			}
		case m.Call != 0 && l.dial != nil && len(answering) < cap(answering):
			answering <- struct{}{}
			p.joined.Go(func() {
				defer func() { <-answering }()
				p.answer(l, m.Call)
			})
		}
	}
}

// answer dials a neighbour that has asked for it, and serves the connection as if the neighbour had dialled.
func (p *Party) answer(l *link, call transport.Token) {
	conn, err := l.dial(p.life)
	if err == nil {
		err = request(p.life, conn, verbAnswer, call.String())
	}
	if err == nil {
		p.greet(conn, func() {})
	}
}

// timed rounds up to whole milliseconds, so that noise does not decide between peers on one LAN.
func (p *Party) timed(l *link, trip time.Duration) {
	p.mu.Lock()
	l.trip = int(trip/time.Millisecond) + 1
	p.mu.Unlock()
	p.publishLinks()
}

// closeLinks returns when what was sent on them has gone out.
func (p *Party) closeLinks() {
	p.mu.Lock()
	var streams []*transport.Stream
	for l := range p.links {
		l.stream.Close()
		streams = append(streams, l.stream)
	}
	p.mu.Unlock()
	for _, stream := range streams {
		stream.Wait()
	}
}
