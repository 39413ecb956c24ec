package travel

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/server/internal/host"
)

const (
	// receiptPrefix starts the key that says that a parcel has come. Its ID follows.
	receiptPrefix = "travel/receipt/"
	// parcelPrefix starts the key of things that wait for their owner. ACCOUNT/ID follows.
	parcelPrefix = "travel/parcel/"
	// maxID is the most bytes in a parcel's ID.
	maxID = 64
)

func parcelsOf(name string) string { return parcelPrefix + names.Account(name) + "/" }

// answer replies to another world's question about a traveller. Nil means yes.
func (n *Network) answer(q cluster.Question) error {
	name, err := names.Check(q.Name)
	switch {
	case err != nil:
		return err
	case q.Kind == cluster.Forget:
		return n.forgetReceipt(q.ID)
	case q.Kind == cluster.Deliver:
		if err := n.keepParcel(name, q); err != nil {
			return err
		}
		n.DeliverParcels(name)
		return nil
	case q.Kind != cluster.Admit || len(q.Key) != ed25519.PublicKeySize:
		return errors.New("it does not understand; upgrade the older server")
	case len(n.home.Host.Gauges().Online()) >= n.home.Host.Settings().MaxPlayers:
		return errors.New("it is full")
	}
	return n.home.Accounts.Expect(name, q.Key)
}

// keepParcel saves a parcel with its receipt, unless it is empty or has come before.
func (n *Network) keepParcel(name string, q cluster.Question) error {
	var stacks []game.Stack
	err := json.Unmarshal(q.Things, &stacks)
	if err != nil || len(stacks) > sim.MaxPossessions || len(q.ID) > maxID {
		return errors.New("that is no inventory")
	}
	n.receiving.Lock()
	defer n.receiving.Unlock()
	receipt, err := n.home.Store.Datum(receiptPrefix + q.ID)
	if err != nil || receipt != nil || n.forgotten.has(q.ID) || len(stacks) == 0 {
		return err
	}
	return n.save(
		sim.Datum{Key: receiptPrefix + q.ID, Value: []byte(name)},
		sim.Datum{Key: parcelsOf(name) + q.ID, Value: q.Things},
	)
}

// forgetReceipt deletes a receipt that its sender has no more use for.
//
// An offer of that parcel may still be on its way. It is addressed to this run of this server, so memory is
// enough to ignore it.
func (n *Network) forgetReceipt(id string) error {
	if len(id) > maxID {
		return errors.New("that is no parcel")
	}
	n.receiving.Lock()
	defer n.receiving.Unlock()
	n.forgotten.add(id)
	return n.save(sim.Datum{Key: receiptPrefix + id})
}

// DeliverParcels gives a player who is online what has come for them. If that fails, it is tried again. It blocks.
func (n *Network) DeliverParcels(name string) {
	n.receiving.Lock()
	defer n.receiving.Unlock()
	delete(n.undelivered, name)
	if err := n.unpackParcels(name); err != nil {
		n.undelivered[name] = true
	}
}

func (n *Network) unpackParcels(name string) error {
	parcels, err := n.home.Store.Data(parcelsOf(name))
	for _, d := range parcels {
		var stacks []game.Stack
		if err := json.Unmarshal(d.Value, &stacks); err != nil {
			continue
		}
		err = errors.Join(err, n.home.Host.Commit(host.RunCommand, func(tx *host.Tx) error {
			if p, offline := tx.PlayerNamed(name); offline == nil {
				return tx.Apply(sim.Unpack{ID: p.ID(), Key: d.Key, Stacks: stacks})
			}
			return nil
		}))
	}
	return err
}

// redeliver tries again for those who are still online. The others get their parcels when they next join.
func (n *Network) redeliver() {
	n.receiving.Lock()
	waiting := slices.Collect(maps.Keys(n.undelivered))
	clear(n.undelivered)
	n.receiving.Unlock()
	for _, name := range waiting {
		isThem := func(online string) bool { return names.Account(online) == names.Account(name) }
		if slices.ContainsFunc(n.home.Host.Gauges().Names(), isThem) {
			n.DeliverParcels(name)
		}
	}
}
