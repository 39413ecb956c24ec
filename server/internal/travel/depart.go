package travel

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
)

const (
	// outboxPrefix starts the key of things that have left an inventory here. ID/NAME/WORLD follows.
	outboxPrefix = "travel/out/"
	// resendEvery is how often the outbox is offered again.
	resendEvery = time.Second
)

// Send takes a player to another world, with all that they carry. It calls leaving once their things are
// there, which is the last moment at which the player can be told anything. It blocks.
func (n *Network) Send(name, world string, leaving func(*host.Session)) error {
	to, err := n.destination(world)
	if err != nil {
		return err
	}
	h := n.home.Host
	traveller, err := host.Ask(h, host.RunCommand, func(tx *host.Tx) (*host.Session, error) {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return nil, err
		}
		return p.Session, nil
	})
	if err != nil {
		return err
	}
	mayCome := cluster.Question{Kind: cluster.Admit, Name: traveller.Name, Key: traveller.Key()}
	if err := n.node.Ask(n.ctx, to.Name, mayCome); err != nil {
		return err
	}
	key := outboxPrefix + rand.Text() + "/" + traveller.Name + "/" + to.Name
	err = h.Commit(host.RunCommand, func(tx *host.Tx) error {
		p, err := tx.PlayerNamed(name)
		if err != nil {
			return err
		}
		return tx.Apply(sim.Pack{ID: p.ID(), Key: key})
	})
	if err != nil {
		return err
	}
	if err := n.sendParcels(key); err != nil {
		return fmt.Errorf("%w; what %s carried is on its way, and will be waiting there", err, traveller.Name)
	}
	leaving(traveller)
	addresses := to.Addresses[:min(len(to.Addresses), protocol.MaxAddresses)]
	_, err = host.Ask(h, host.RunCommand, func(tx *host.Tx) (host.None, error) {
		traveller.Send(&protocol.Whereabouts{Elsewhere: true, Addresses: addresses, Key: to.Key})
		traveller.Dismiss("you are going to "+to.Name, true)
		tx.Leave(traveller)
		return nil, nil
	})
	return err
}

func (n *Network) destination(typed string) (cluster.World, error) {
	if names.Account(typed) == names.Account(n.home.World.Name) {
		return cluster.World{}, errors.New("that is this world")
	}
	var known []string
	for _, w := range n.node.Worlds() {
		if names.Account(w.Name) == names.Account(typed) {
			return w, nil
		}
		known = append(known, w.Name)
	}
	hint := cmp.Or(suggest.Closest(typed, known), "; type worlds for the list")
	return cluster.World{}, fmt.Errorf("no world called %.64q is running%s", typed, hint)
}

// sendParcels offers each entry of the outbox whose key has a prefix to its world, and forgets those that
// are taken. After a world has failed once, it is offered no more in this round.
func (n *Network) sendParcels(prefix string) error {
	waiting, err := n.home.Store.Data(prefix)
	failed := map[string]bool{}
	for _, d := range waiting {
		id, rest, _ := strings.Cut(strings.TrimPrefix(d.Key, outboxPrefix), "/")
		name, world, ok := strings.Cut(rest, "/")
		if !ok || failed[world] {
			continue
		}
		parcel := cluster.Question{Kind: cluster.Deliver, ID: id, Name: name, Things: d.Value}
		if failure := n.node.Ask(n.ctx, world, parcel); failure != nil {
			failed[world] = true
			err = cmp.Or(err, failure)
			continue
		}
		_ = n.save(sim.Datum{Key: d.Key}) // if this fails, the parcel is offered again
	}
	return err
}

func (n *Network) keepSendingParcels() {
	for {
		select {
		case <-time.After(resendEvery):
			_ = n.sendParcels(outboxPrefix) // the next round tries again
		case <-n.ctx.Done():
			return
		}
	}
}

// save writes data in one record, and returns once that is on disk.
func (n *Network) save(data ...sim.Datum) error {
	return n.home.Host.Commit(host.RunCommand, func(tx *host.Tx) error { return tx.Apply(sim.Keep{Data: data}) })
}
