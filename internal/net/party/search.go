package party

import (
	"context"
	"crypto/ed25519"
	"errors"
	"net"
	"time"

	"terrace.example/terrace/internal/net/lan"
	"terrace.example/terrace/internal/net/relay"
	"terrace.example/terrace/internal/net/transport"
)

// search starts each way of finding the others that was asked for.
func (p *Party) search() (err error) {
	if p.config.Relay != "" {
		registered := make(chan struct{})
		defer close(registered)
		onParty := func(keys []ed25519.PublicKey) {
			<-registered
			for _, key := range keys {
				p.seekByRelay(key)
			}
		}
		p.relay, err = relay.Register(relay.HostConfig{
			Relay: p.config.Relay, Identity: p.identity, Logger: p.log, Party: p.room, OnParty: onParty,
		})
		if err != nil {
			return err
		}
		p.sockets = append(p.sockets, p.relay.Sockets()...)
		p.serve(p.relay)
	}
	for _, address := range p.config.Peers {
		p.seek(target{address: address, lasting: true})
	}
	if p.config.LAN {
		return p.searchLAN()
	}
	return nil
}

func (p *Party) searchLAN() error {
	at := transport.Origin(p.listener.Addr()).Origin
	if at.Addr().IsLoopback() {
		return errors.New("a party on the LAN cannot listen on loopback alone; " +
			"leave out --bind, or give --peer or --relay")
	}
	announcement, err := lan.Announce(lan.Service{
		Kind: lan.KindParty, Title: "Terrace party", Address: at,
		Text: func() []string { return []string{"room=" + p.room, "id=" + string(p.id)} },
	})
	if err != nil {
		return err
	}
	if announcement.Unheard {
		p.log.Warn(lan.ErrNoNetwork.Error())
	}
	p.joined.Go(func() {
		defer announcement.Close()
		_ = lan.Browse(p.running, lan.KindParty, func(entry lan.Entry) { // its one failure is logged above
			if entry.Text["room"] == p.room && !entry.Gone {
				p.seek(target{address: entry.Address.String(), peer: ID(entry.Text["id"])})
			}
		})
	})
	return nil
}

func (p *Party) seekByRelay(key ed25519.PublicKey) {
	if len(key) == ed25519.PublicKeySize {
		invite := relay.Invite{Key: key, Relay: p.relay.Invite().Relay}
		p.seek(target{address: invite.String(), invite: &invite, peer: idOf(key)})
	}
}

// target is somewhere that a peer may be.
type target struct {
	address string
	invite  *relay.Invite // if it is behind the relay
	peer    ID            // if that is known
	// A lasting target is tried for ever. Any other is given up, and then left alone for rest.
	lasting bool
	rest    time.Duration
}

const (
	maxTargets = 8 * maxPeers
	// A target is tried this many times, with pauses that double.
	tries                    = 3
	firstPause, longestPause = 250 * time.Millisecond, 2 * time.Second
	// hearsayRest is for another peer's address of a neighbour, which often works only from there.
	hearsayRest = time.Minute
)

func (t target) broker() transport.Broker {
	if t.invite != nil {
		return transport.Relayed
	}
	return transport.Direct
}

// dial returns a [transport.Carrier].
func (t target) dial(ctx context.Context, on network) (net.Conn, error) {
	if t.invite != nil {
		return t.invite.Dial(ctx, on.dial)
	}
	conn, err := on.dial(ctx, "tcp", t.address)
	if err != nil {
		return nil, transport.Explain(err)
	}
	return &transport.Brokered{Conn: conn, Far: conn.RemoteAddr(), Seeker: func() (transport.Seeker, error) {
		socket, err := on.dial(context.Background(), "udp", conn.RemoteAddr().String())
		return transport.Connected(socket), err
	}}, nil
}

// seek starts to keep a link to a target, unless there is one or it is being tried already.
func (p *Party) seek(t target) {
	p.mu.Lock()
	defer p.mu.Unlock()
	needless := t.peer == p.id || p.dialled(t.peer, t.broker()) || p.targets[t.address]
	if needless || len(p.targets) >= maxTargets || p.self.Left {
		return
	}
	p.targets[t.address] = true
	p.joined.Go(func() {
		p.pursue(t)
		p.pause(t.rest)
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.targets, t.address)
	})
}

func (p *Party) pursue(t target) {
	for failures, pause := 0, firstPause; t.lasting || failures < tries; pause = min(2*pause, longestPause) {
		p.mu.Lock()
		linked := p.dialled(t.peer, t.broker())
		p.mu.Unlock()
		var err error
		if !linked {
			t.peer, err = p.dialLink(t)
		}
		switch {
		case t.peer == p.id, linked && !t.lasting, p.life.Err() != nil:
			return
		case err == nil:
			failures = 0
		case failures == 0 && (t.lasting || errors.Is(err, errFull)):
			p.log.Info("cannot reach a peer yet; trying again", "address", t.address, "error", err.Error())
			fallthrough
		default:
			failures++
		}
		p.pause(pause)
	}
}

func (p *Party) pause(d time.Duration) {
	select {
	case <-time.After(d):
	case <-p.life.Done():
	}
}
