package server

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// A traveller's things are always in exactly one place that is on disk, and each step that moves them is
// one record:
//
//	inventory here → outbox here → parcel there → inventory there
//
// Only the middle step crosses worlds. It is repeated until it is answered, and the receipt that is saved
// with the parcel makes a repeat harmless.
const (
	outboxPrefix  = "travel/out/"     // ID/NAME/WORLD
	receiptPrefix = "travel/receipt/" // ID
	parcelPrefix  = "travel/parcel/"  // ACCOUNT/ID

	resendEvery = time.Second
)

func (s *Server) goToWorld(c *call) (string, error) {
	if c.by == nil {
		return "", errors.New("the console cannot travel; use send NAME WORLD")
	}
	return s.aside(c, func() error { return s.travel(c, c.author()) })
}

func (s *Server) sendToWorld(c *call) (string, error) {
	return s.aside(c, func() error { return s.travel(c, c.word()) })
}

func (s *Server) destination(typed string) (cluster.World, error) {
	if protocol.Account(typed) == protocol.Account(s.location().Name()) {
		return cluster.World{}, errors.New("that is this world")
	}
	var names []string
	for _, w := range s.network.node.Worlds() {
		names = append(names, w.Name)
		if protocol.Account(w.Name) == protocol.Account(typed) {
			return w, nil
		}
	}
	return cluster.World{}, fmt.Errorf("no world called %.64q is running%s", typed, cmp.Or(suggest.Closest(typed, names), "; type worlds for the list"))
}

// travel takes a player to the world that the rest of a call names.
func (s *Server) travel(c *call, name string) error {
	to, err := s.destination(c.rest())
	if err != nil {
		return err
	}
	var traveller *session
	if _, err := s.withPlayer(name, func(p *session) (string, error) {
		traveller = p
		return "", nil
	}); err != nil {
		return err
	}
	if err := s.network.node.Ask(s.stopping, to.Name, cluster.Question{Kind: cluster.Admit, Name: traveller.name, Key: traveller.control.Peer}); err != nil {
		return err
	}
	key := outboxPrefix + rand.Text() + "/" + traveller.name + "/" + to.Name
	if err := s.applySavedTo(name, func(p *session) sim.Command { return sim.Pack{ID: p.entity.ID, Key: key} }); err != nil {
		return err
	}
	if err := s.sendParcels(key); err != nil {
		return fmt.Errorf("%w; what %s carried is on its way, and will be waiting there", err, traveller.name)
	}
	if c.by == traveller { // who must hear before the connection ends
		c.done("", nil)
		c.done = func(string, error) {}
	}
	_, err = s.query(func() (string, error) {
		s.tell(traveller, &protocol.Whereabouts{Elsewhere: true, Addresses: to.Addresses[:min(len(to.Addresses), protocol.MaxAddresses)], Key: to.Key})
		traveller.dismiss("you are going to "+to.Name, true)
		s.leave(traveller)
		return "", nil
	})
	return err
}

// sendParcels offers those of the outbox that have a prefix to their worlds, and forgets each that is taken.
func (s *Server) sendParcels(prefix string) error {
	waiting, err := s.store.Data(prefix)
	silent := map[string]bool{}
	for _, d := range waiting {
		parts := strings.SplitN(strings.TrimPrefix(d.Key, outboxPrefix), "/", 3)
		if len(parts) < 3 || silent[parts[2]] {
			continue
		}
		failure := s.network.node.Ask(s.stopping, parts[2], cluster.Question{Kind: cluster.Deliver, ID: parts[0], Name: parts[1], Things: d.Value})
		silent[parts[2]], err = failure != nil, cmp.Or(err, failure)
		if failure == nil {
			_ = s.applySaved(sim.Keep{Data: []sim.Datum{{Key: d.Key}}}) // or else it is offered again
		}
	}
	return err
}

func (s *Server) keepSendingParcels() {
	for s.pause(resendEvery) {
		_ = s.sendParcels(outboxPrefix) // the next round tries again
	}
}

func (s *Server) answerWorld(q cluster.Question) error {
	name, err := protocol.CheckName(q.Name)
	switch {
	case err != nil:
		return err
	case q.Kind == cluster.Deliver:
		err = s.keepParcel(name, q)
		if err == nil {
			s.deliverParcels(name)
		}
		return err
	case q.Kind != cluster.Admit || len(q.Key) != ed25519.PublicKeySize:
		return errors.New("it does not understand; upgrade the older server")
	case len(s.names()) >= s.config.MaxPlayers:
		return errors.New("it is full")
	}
	account, err := s.store.Account(name)
	if err == nil {
		_, err = s.standing(q.Key, account)
	}
	if err != nil {
		return err
	}
	return s.store.Claim(name, q.Key)
}

func parcelsOf(name string) string { return parcelPrefix + protocol.Account(name) + "/" }

func (s *Server) keepParcel(name string, q cluster.Question) error {
	const longestID = 64
	var stacks []game.Stack
	if json.Unmarshal(q.Things, &stacks) != nil || len(stacks) > game.InventorySlots || len(q.ID) > longestID {
		return errors.New("that is no inventory")
	}
	s.network.receiving.Lock()
	defer s.network.receiving.Unlock()
	if receipt, err := s.store.Datum(receiptPrefix + q.ID); err != nil || receipt != nil || len(stacks) == 0 {
		return err
	}
	return s.applySaved(sim.Keep{Data: []sim.Datum{{Key: receiptPrefix + q.ID, Value: []byte(name)}, {Key: parcelsOf(name) + q.ID, Value: q.Things}}})
}

// deliverParcels gives a player, if they are here, what has come for them. What it cannot give now waits
// until they next join.
func (s *Server) deliverParcels(name string) {
	s.network.receiving.Lock()
	defer s.network.receiving.Unlock()
	parcels, _ := s.store.Data(parcelsOf(name))
	for _, d := range parcels {
		var stacks []game.Stack
		if json.Unmarshal(d.Value, &stacks) == nil {
			_ = s.applySavedTo(name, func(p *session) sim.Command { return sim.Unpack{ID: p.entity.ID, Key: d.Key, Stacks: stacks} })
		}
	}
}
