package host

import (
	"errors"
	"fmt"

	"terrace.example/terrace/internal/land/survey"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/words"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/commit"
)

// ErrRush means that there is no room for a player, but that there may be within [RushTime].
var ErrRush = errors.New("the server is overloaded by a rush of players; try again in a moment")

// errReloading keeps a newcomer waiting as [ErrRush] does.
var errReloading = reloadRush{}

type reloadRush struct{}

func (reloadRush) Error() string        { return "the server is reloading its mods; try again in a moment" }
func (reloadRush) Is(target error) bool { return target == ErrRush }

// TakeSeat keeps room for a session, and drops any older one with its name. [Tx.Join] or [Tx.FreeSeat]
// must follow. An error is a reason that may soon pass.
func (tx *Tx) TakeSeat(s *Session) error {
	ps, most := &tx.players, tx.host.Settings().MaxPlayers
	since, full := tx.host.Full()
	switch old := ps.byAccount[s.Account]; {
	case ps.arriving[s.Account]:
		return errors.New("another connection is joining with your name; try again")
	case tx.modding.held.on:
		return errReloading
	case old != nil:
		tx.Expel(old, "you have joined from somewhere else")
	case len(ps.byID)+len(ps.arriving) >= most:
		return fmt.Errorf("the server is full, with %s; try again later", words.Count(most, "player"))
	case full && tx.host.config.Runtime.Now().Sub(since) < RushTime:
		return ErrRush
	case full:
		return fmt.Errorf("the server is overloaded: its machine carries no more than %d players; try again later",
			len(ps.byID))
	case tx.publisher.load.refusing():
		return errors.New("the server is overloaded; try again later")
	}
	ps.arriving[s.Account] = true
	return nil
}

// FreeSeat gives up the seat of a session that will not join after all.
func (tx *Tx) FreeSeat(s *Session) { delete(tx.players.arriving, s.Account) }

// Arrival is what a player comes with.
type Arrival struct {
	// Hello is the client's first message, which says what tables it needs.
	Hello *protocol.Hello
	Place commit.Place
	// Kit and Journal are what is saved of the player under those keys, if anything is.
	Kit, Journal []byte
	Profile      Profile
	Standing     Standing
	// Commands is the usages of those that they may type.
	Commands []string
}

// Join puts a session that has a seat into the world, unless a mod refuses it.
func (tx *Tx) Join(s *Session, a Arrival) error {
	tx.FreeSeat(s)
	body, privileges := protocol.Body{Pos: a.Place.Pos}, a.Standing.Privileges
	if a.Place.Flying && privileges.Has(protocol.MayFly) {
		body.Stance = protocol.Flying
	}
	s.standing.Store(&a.Standing)
	err := tx.Apply(sim.Join{
		Name: s.Name, Body: body, Look: a.Place.Look, Kit: a.Kit, Journal: a.Journal,
		Privileges: privileges, ModPrivileges: a.Standing.ModPrivileges,
		OtherMode: a.Standing.Mode != tx.host.config.Mode,
	})
	if err != nil {
		return err
	}
	h, ps, entities := tx.host, &tx.players, tx.world.Entities()
	p := &Player{Session: s, entity: entities[len(entities)-1], heard: tx.beats.count}
	p.profile, p.savedProfile = a.Profile, a.Profile
	p.recipient.init(s, p.entity.ID, h.config.EntityRadius)
	p.notePlace()

	offer := h.offers.latest.Load()
	p.recipes = offer.recipes
	s.sendOffer(offer, a.Hello)
	ps.tell(p, tx.welcome(p, a))
	ps.announce(p.Name + " has joined")
	ps.add(p)
	s.joined.Store(true)
	ps.tell(p, new(tx.world.Belongings(p.entity)))
	ps.tell(p, new(tx.world.Journal(p.entity)))
	ps.tell(p, new(p.entity.Player.Vitals()))
	ps.tell(p, &protocol.Rights{Privileges: privileges, Commands: a.Commands})
	ps.tell(p, new(tx.world.Terms(p.entity)))
	p.ping(h.config.Runtime.Now())
	if len(tx.standbys) > 0 {
		ps.tell(p, &protocol.Whereabouts{Addresses: tx.standbys})
	}
	ps.sendRoster(p)
	tx.modding.warn(tx, p, tx.modding.stoppages...)
	h.gauges.addPlayer(p)
	h.config.Log.Info("a player joined", "event", "joined", "name", p.Name, "address", p.RemoteAddr().String())
	return nil
}

func (tx *Tx) welcome(p *Player, a Arrival) *protocol.Welcome {
	h := tx.host
	welcome := h.commonWelcome(p.Session)
	welcome.ID = p.entity.ID
	welcome.Beat, welcome.Clock = tx.beats.count, tx.beats.clock
	welcome.Mode, welcome.Privileges = a.Standing.Mode, p.Privileges()
	welcome.Body, welcome.Look = p.entity.Body, a.Place.Look
	welcome.MOTD = names.Printable(h.Settings().MOTD)
	welcome.MaxFlySpeed = uint32(h.config.MaxFlySpeed)
	if p.Route != nil {
		welcome.Route = p.Route.ID
	}
	return welcome
}

// commonWelcome returns what players and watchers alike are told.
func (h *Host) commonWelcome(s *Session) *protocol.Welcome {
	return &protocol.Welcome{
		Ticket:     s.Ticket,
		SeaLevel:   int32(h.Cells().SeaLevel()),
		LeastLight: h.Cells().LeastLight(),
		Locatable:  survey.Locatable(h.Cells()),
		Additions:  s.offered.Additions(s.hello),
		MaxView:    uint32(h.config.MaxView),
	}
}

// Leave takes a session that has been dropped out of the world, if it is still there.
func (tx *Tx) Leave(s *Session) {
	h, p := tx.host, tx.PlayerOf(s)
	if p == nil {
		return
	}
	p.notePlace()
	h.places.Keep(p.Account, p.place)
	tx.players.remove(p)
	h.gauges.removePlayer(p)
	tx.apply(sim.Remove{ID: p.entity.ID})
	tx.players.announce(p.Name + " has left")
	h.config.Log.Info("a player left", "event", "left", "name", p.Name, "reason", *p.reason.Load())
}

// Expel drops a player, who is out of the world when it returns.
func (tx *Tx) Expel(p *Player, reason string) {
	p.Drop(reason)
	tx.Leave(p.Session)
}
