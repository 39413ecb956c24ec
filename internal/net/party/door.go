package party

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"terrace.example/terrace/internal/net/transport"
)

// The connections that a peer takes, on its port and again through its relay.
const maxConnections, maxPerAddress = 1024, 128

func (p *Party) serve(listener net.Listener) {
	gate := transport.Gate{Name: "the peer", Connections: maxConnections, PerAddress: maxPerAddress, Logger: p.log}
	p.joined.Go(func() { gate.Serve(p.running, listener, p.greet) })
}

// greet serves a connection, or hands it on.
func (p *Party) greet(conn net.Conn, vouch func()) {
	defer context.AfterFunc(p.running, func() { _ = conn.Close() })()
	line := transport.ReadRequest(conn, keyword)
	words := append(strings.Fields(line), "", "", "", "", "", "")
	var err error
	switch theirs, verb, argument := words[1], words[2], words[3]; {
	case line == "":
		_ = conn.Close()
	case words[0] != keyword:
		err = p.admit(&transport.Brokered{Conn: conn, Far: conn.RemoteAddr(), Unread: line}, 0, func() {})
	case theirs != strconv.Itoa(version):
		err = fmt.Errorf("the peer speaks party version %d and you speak %.8q; upgrade the older one", version, theirs)
	case verb == verbLink:
		err = p.acceptLink(conn, argument)
	case verb == verbAnswer:
		vouch()
		p.calls.Answer(transport.ParseToken(argument), conn)
	case verb == verbGame && p.issued(transport.ParseToken(argument)):
		// Those whom a neighbour forwards are counted by their own addresses, at the server.
		vouch()
		far := conn.RemoteAddr()
		hops, _ := strconv.ParseUint(words[4], 10, 8)
		if origin, _ := netip.ParseAddrPort(words[5]); hops > 0 {
			origin = netip.AddrPortFrom(origin.Addr().WithZone(""), origin.Port())
			far = transport.Via{Origin: origin, Broker: transport.Forwarded}
		}
		err = p.admit(&transport.Brokered{Conn: conn, Far: far}, int(hops), func() { transport.Grant(conn, "") })
	default:
		err = errors.New("only the party's peers may ask for that")
	}
	if err != nil {
		_ = transport.Refuse(conn, err.Error())
	}
}

func (p *Party) acceptLink(conn net.Conn, room string) error {
	if room != p.room {
		return errors.New("that peer is in a party with another name")
	}
	transport.Grant(conn, "")
	if stream, err := transport.Accept(conn, p.identity, version); err == nil {
		_ = p.serveLink(stream, nil) // it is for the one who dialled to try again
	}
	return nil
}

func (p *Party) issued(ticket transport.Token) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		if l.ours == ticket {
			return true
		}
	}
	return false
}

// admit takes a player's stream to the server, here or further on. It calls granted once it can.
func (p *Party) admit(conn *transport.Brokered, hops int, granted func()) error {
	// A neighbour may have heard of the host a moment before this peer looks.
	soon, cancel := context.WithTimeout(p.running, transport.HandshakeTime/2)
	defer cancel()
	if err := p.Meet(soon); err != nil {
		return errors.New("the party has no game yet: " + p.Status())
	}
	if p.server != nil {
		granted()
		p.hatch.Pass(conn)
		return nil
	}
	onward, err := p.dialGame(p.life, conn.RemoteAddr(), hops+1)
	if err != nil {
		return err
	}
	defer context.AfterFunc(p.running, func() { _ = onward.Close() })()
	closeTunnel := p.tunnels.open(conn.Conn.RemoteAddr(), onward)
	defer closeTunnel()
	granted()
	transport.Splice(conn, onward, func(int) error { return nil })
	return nil
}

// toward returns the link to the next peer on the way to the host, or why there is none.
func (p *Party) toward() (*link, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.reports[p.host.ID].Left {
		return nil, p.hostGone("has left the party")
	}
	if next := p.bestLink(viewOf(p.present()).waysTo(p.host.ID)[p.id].next); next != nil {
		return next, nil
	}
	return nil, p.hostGone("has left the party, or can no longer be reached")
}

// dialGame opens a stream to the server, for this peer's own player or for one who is hops away.
func (p *Party) dialGame(ctx context.Context, player net.Addr, hops int) (*transport.Brokered, error) {
	next, err := p.toward()
	if err != nil {
		return nil, err
	}
	if hops >= maxPeers {
		return nil, errors.New("the peers do not agree on the way to the host; try again")
	}
	var conn net.Conn
	if next.dial != nil {
		conn, err = next.dial(ctx)
	} else {
		conn, err = p.calls.Await(ctx, func(call transport.Token) {
			transport.SendJSON(next.stream, message{Call: call})
		})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot reach the next peer: %w", err)
	}
	origin := transport.Origin(player).Origin.String()
	if err := request(ctx, conn, verbGame, next.theirs.String(), strconv.Itoa(hops), origin); err != nil {
		return nil, err
	}
	game := &transport.Brokered{Conn: conn, Far: conn.RemoteAddr()}
	if next.peer != p.host.ID {
		game.Far = transport.Via{Broker: transport.Forwarded}
	}
	if carrier, ok := conn.(transport.Carrier); ok {
		game.Seeker = carrier.Datagrams
	}
	return game, nil
}
