package gate

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server/internal/commit"
	"terrace.example/terrace/server/internal/host"
	"terrace.example/terrace/terrain"
)

// passing is a reason for turning a player away that may soon be gone, so the client may try again.
type passing struct{ error }

func (p passing) Unwrap() error { return p.error }

// greet serves one connection from its first byte to its last. Uncount takes it off the players' quota.
func (g *Gate) greet(conn net.Conn, uncount func()) {
	defer g.guests.introduce(conn)
	stream, err := transport.Accept(conn, g.config.Identity, protocol.Version)
	if err == nil {
		defer stream.Wait()
		defer stream.Close()
		err = g.serveStream(stream, uncount, func() {
			g.guests.introduce(conn)
			stream.Established()
		})
		if err != nil {
			goodbye := &protocol.Goodbye{Reason: names.Printable(err.Error()), Rejoin: errors.As(err, new(passing))}
			stream.Send(protocol.Encode(nil, goodbye))
		}
	}
	if other, ok := errors.AsType[*transport.VersionError](err); ok {
		g.logRefusal("", conn.RemoteAddr(), fmt.Sprintf("the client speaks protocol version %d", other.Theirs))
	} else if err != nil {
		g.config.Log.Debug("turned a connection away", "address", conn.RemoteAddr().String(), "reason", err.Error())
	}
}

// logRefusal tells the host of a player who was not let in. The name is empty if they did not get to give one.
func (g *Gate) logRefusal(name string, from net.Addr, reason string) {
	g.refusals.Info("refused a join", slog.String("event", "join_refused"),
		slog.String("name", fmt.Sprintf("%.40s", names.Printable(name))),
		slog.String("address", from.String()), slog.String("reason", names.Printable(reason)))
}

// serveStream calls admitted once the stream is let in. It returns an error only if it never was.
func (g *Gate) serveStream(stream *transport.Stream, uncount, admitted func()) error {
	first, err := receive(stream)
	if err != nil {
		return err
	}
	// One that is refused stays on the quota while it is told why, or one address could fill the strangers' room.
	admittedToWatch := func() {
		uncount()
		admitted()
	}
	switch first := first.(type) {
	case *protocol.Hello:
		if first.Watch {
			return g.serveWatcher(stream, first, admittedToWatch)
		}
		err := g.serveControl(stream, first, admitted)
		if err != nil {
			g.logRefusal(first.Name, stream.RemoteAddr(), err.Error())
		}
		return err
	case *protocol.Attach:
		if w := g.watchers.withTicket(first.Ticket); w != nil {
			return w.serveTerrain(stream, admittedToWatch, w.receiveWant)
		}
		if c := g.guests.withTicket(first.Ticket); c != nil {
			return c.serveTerrain(stream, admitted, c.receiveTerrain)
		}
		return errWrongTicket
	}
	return errors.New("a stream must start with Hello or Attach")
}

func (g *Gate) serveControl(stream *transport.Stream, hello *protocol.Hello, admitted func()) error {
	name, err := names.Check(hello.Name)
	if err != nil {
		return err
	}
	sealer, err := stream.Sealer(true)
	if err != nil {
		return err
	}
	session := g.config.Host.NewSession(stream, name)
	session.Prose = hello.Prose
	c := newConnection(g, session, g.rates.open(g.config.Runtime, session.Account))
	defer g.rates.close(c.rates)
	if g.hub != nil {
		session.Route = g.hub.Open(sealer, c.receiveDatagram)
		defer session.Route.Close()
	}
	unregister := g.guests.register(c)
	defer unregister()
	if err := g.admitWhenThereIsRoom(session, hello); err != nil {
		return err
	}
	admitted()
	g.running.Go(func() { g.config.Joined(name) })
	c.read(stream, c.receiveControl)
	g.config.Host.Do(host.RemovePlayer, func(tx *host.Tx) { tx.Leave(session) })
	return nil
}

var errWrongTicket = errors.New("the ticket is not for a player with this key")

func (c *connection) serveTerrain(
	stream *transport.Stream, admitted func(), handle func(protocol.Message) error,
) error {
	attached := c.session.Key().Equal(stream.Peer) && c.session.Feed.Attach(stream)
	if !attached {
		return errWrongTicket
	}
	admitted()
	c.read(stream, handle)
	return nil
}

// admitWhenThereIsRoom keeps a newcomer waiting through a rush, which paces it.
func (g *Gate) admitWhenThereIsRoom(s *host.Session, hello *protocol.Hello) error {
	rt := g.config.Runtime
	until := rt.After(host.RushTime)
	for {
		err := g.admit(s, hello)
		if !errors.Is(err, host.ErrRush) || rt.Now() > until {
			return err
		}
		g.awaitEndOfRush(until)
	}
}

// awaitEndOfRush returns when there is room, when there has been none for so long that it is no rush, or
// at the latest at some time.
func (g *Gate) awaitEndOfRush(until runtime.Time) {
	for g.config.Runtime.Now() <= until {
		select {
		case <-time.After(protocol.TickPeriod):
		case <-g.ctx.Done():
			return
		}
		if since, full := g.config.Host.Full(); !full || g.config.Runtime.Now().Sub(since) >= host.RushTime {
			return
		}
	}
}

// admit checks a player's account, and puts the player in the world.
func (g *Gate) admit(s *host.Session, hello *protocol.Hello) error {
	accounts := g.config.Accounts
	accounts.admission.RLock()
	defer accounts.admission.RUnlock()
	account, bans, err := accounts.read(s.Name, callerOf(s))
	if err != nil {
		return passing{fmt.Errorf("the server cannot read its accounts: %w", err)}
	}
	standing, err := g.vet(s, account, bans, hello)
	if err != nil {
		return err
	}
	if err := g.takeSeat(s); err != nil {
		return err
	}
	arrival, err := g.readArrival(s.Name, hello)
	if err != nil {
		g.freeSeat(s)
		return passing{fmt.Errorf("the server cannot read your place and things: %w", err)}
	}
	arrival.Hello = hello
	arrival.Standing = standing
	arrival.Commands = accounts.hooks.Usages(standing.Privileges, standing.ModPrivileges)
	err = g.claimAndJoin(s, arrival)
	if err != nil && account.Key == nil {
		_ = g.config.Store.Unclaim(s.Name, s.Key()) // if this fails, resetkey frees the name
	}
	return err
}

// vet returns the standing of a player who may join as hello asks.
func (g *Gate) vet(
	s *host.Session, account store.Account, bans []store.Account, hello *protocol.Hello,
) (host.Standing, error) {
	policy := g.config.Accounts.Policy()
	standing, err := policy.check(caller{key: s.Key(), address: s.Address}, account, bans)
	s.Unlisted = !policy.AllowList
	switch {
	case err != nil:
		return standing, err
	case hello.Place && !hello.At.InWorld():
		return standing, errors.New("that place is outside the world")
	case hello.Place && standing.Privileges&(protocol.MayFly|protocol.MayTeleport) == 0:
		const needs = "choosing where to start needs the fly or the teleport privilege; join without --at"
		return standing, errors.New(needs)
	}
	return standing, checkName(s.Key(), account)
}

// takeSeat returns when a session has a seat, and the store has all that the name's last player did.
func (g *Gate) takeSeat(s *host.Session) error {
	_, err := host.Ask(g.config.Host, host.AcceptPlayer, func(tx *host.Tx) (host.None, error) {
		// Another newcomer may have taken the name since its account was read.
		if other, offline := tx.PlayerNamed(s.Name); offline == nil && !other.Key().Equal(s.Key()) {
			return nil, store.ErrNameTaken
		}
		if err := tx.TakeSeat(s); err != nil {
			return nil, passing{err}
		}
		return nil, nil
	})
	if err != nil {
		return err
	}
	return g.config.Host.AwaitSaved(host.AcceptPlayer)
}

func (g *Gate) freeSeat(s *host.Session) {
	g.config.Host.Do(host.AcceptPlayer, func(tx *host.Tx) { tx.FreeSeat(s) })
}

// claimAndJoin gives a seated session's name to its key, and puts it in the world unless a mod refuses.
func (g *Gate) claimAndJoin(s *host.Session, arrival host.Arrival) error {
	if err := g.config.Store.Claim(s.Name, s.Key()); err != nil {
		g.freeSeat(s)
		if errors.Is(err, store.ErrNameTaken) {
			return err
		}
		return passing{fmt.Errorf("the server cannot record your name: %w", err)}
	}
	_, err := host.Ask(g.config.Host, host.AcceptPlayer, func(tx *host.Tx) (host.None, error) {
		return nil, tx.Join(s, arrival)
	})
	return err
}

// readArrival returns where a player starts, and with what.
func (g *Gate) readArrival(name string, hello *protocol.Hello) (arrival host.Arrival, err error) {
	h := g.config.Host
	last, err := h.LastPlace(name)
	if err != nil {
		return arrival, err
	}
	switch {
	case hello.Place:
		arrival.Place = commit.Place{Pos: hello.At, Flying: true}
	case last != nil:
		arrival.Place = unbury(h.Cells(), *last, h.Spawn())
	default:
		arrival.Place = h.Spawn()
	}
	arrival.Profile, err = h.ReadProfile(name)
	if err != nil {
		return arrival, err
	}
	arrival.Kit, err = g.config.Store.Datum(sim.KitKey(name))
	if err != nil {
		return arrival, err
	}
	arrival.Journal, err = g.config.Store.Datum(sim.JournalKey(name))
	return arrival, err
}

// unbury returns a place as it is, unless it has become solid. It then returns the open ground above,
// or the spawn if that ground is under water, or burns.
func unbury(cache *cells.Cache, place, spawn commit.Place) commit.Place {
	feet := place.Pos.Block()
	if block, _ := cache.Block(feet); !move.Buries(feet, block, place.Pos) {
		return place
	}
	y, err := cache.Surface(feet.X, feet.Z)
	if err != nil {
		return spawn
	}
	top, _ := cache.Block(terrain.BlockPos{X: feet.X, Y: y, Z: feet.Z})
	if top.Liquid() != terrain.Air || top.Has(terrain.Burning) {
		return spawn
	}
	place.Pos[1] = protocol.Length(y)*protocol.Metre + move.Height(top)
	return place
}
