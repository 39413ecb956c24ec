package host

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/tables"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// offer is the tables that clients are sent, and the recipes among them.
type offer struct {
	*tables.Offer
	recipes []game.Recipe
}

func newOffer(world *sim.World) (*offer, error) {
	encoded, err := tables.NewOffer(world.Catalogue(), world.Creatures())
	return &offer{encoded, world.Catalogue().Recipes()}, err
}

// orNew returns the offer itself if it has a world's content, or else a new one.
func (o *offer) orNew(world *sim.World) (*offer, error) {
	if o.Has(world.Catalogue(), world.Creatures()) {
		return o, nil
	}
	return newOffer(world)
}

// offers is what it takes to keep every client's tables up to date. Any goroutine may use it.
type offers struct {
	latest atomic.Pointer[offer]
	// mu is held while a watcher is welcomed. So each has the latest offer, or is listed in time to be sent it.
	mu       sync.Mutex
	watchers []*Session
}

// sendOffer queues the tables that go before Welcome.
func (s *Session) sendOffer(o *offer, hello *protocol.Hello) {
	s.hello, s.offered = hello, o
	s.control.QueueAll(o.Frames(hello))
}

// updateOffer sends the client some tables, unless it has the same, and reports whether it did.
func (s *Session) updateOffer(o *offer) bool {
	if s.offered.Same(o.Offer) {
		return false
	}
	s.offered = o
	s.control.QueueAll(o.Update(s.hello))
	s.control.Flush()
	return true
}

// publishOffer gives every client new tables. They may be large, so they are not sent from the lane.
func (h *Host) publishOffer(o *offer) error {
	h.offers.mu.Lock()
	h.offers.latest.Store(o)
	watchers := slices.Clone(h.offers.watchers)
	h.offers.mu.Unlock()
	// Once the lane has answered, any player who joined with the last offer is among those online.
	players, err := Ask(h, changeMods, func(*Tx) ([]*Session, error) { return h.gauges.Sessions(), nil })
	for _, s := range players {
		sent := s.updateOffer(o)
		if sent {
			s.askReceipt(func() { h.Do(ApplyEdit, func(tx *Tx) { tx.noteRecipes(s, o.recipes) }) })
		}
	}
	for _, s := range watchers {
		s.updateOffer(o)
	}
	return err
}

func (tx *Tx) noteRecipes(s *Session, recipes []game.Recipe) {
	if p := tx.PlayerOf(s); p != nil {
		p.recipes = recipes
	}
}

// craft applies a deed that gives a recipe by its place among those that the client knew, unless a reload has put
// another there.
func (tx *Tx) craft(p *Player, act sim.Act, known []game.Recipe) {
	now, n := tx.world.Catalogue().Recipes(), int(act.Number)
	if n < min(len(known), len(now)) && !reflect.DeepEqual(known[n], now[n]) {
		tx.Refuse(p, act.ID, "the recipes have just changed; try again")
		return
	}
	tx.apply(act)
}
