package travel

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"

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
	case q.Kind == cluster.Deliver:
		if err := n.keepParcel(name, q); err != nil {
			return err
		}
		n.DeliverParcels(name)
		return nil
	case q.Kind != cluster.Admit || len(q.Key) != ed25519.PublicKeySize:
		return errors.New("it does not understand; upgrade the older server")
	case len(n.home.Host.Gauges().Online()) >= n.home.MaxPlayers:
		return errors.New("it is full")
	}
	return n.home.Accounts.Expect(name, q.Key)
}

// keepParcel saves a parcel with its receipt, unless it is empty or has come before.
func (n *Network) keepParcel(name string, q cluster.Question) error {
	var stacks []game.Stack
	err := json.Unmarshal(q.Things, &stacks)
	if err != nil || len(stacks) > game.InventorySlots || len(q.ID) > maxID {
		return errors.New("that is no inventory")
	}
	n.receiving.Lock()
	defer n.receiving.Unlock()
	receipt, err := n.home.Store.Datum(receiptPrefix + q.ID)
	if err != nil || receipt != nil || len(stacks) == 0 {
		return err
	}
	return n.save(
		sim.Datum{Key: receiptPrefix + q.ID, Value: []byte(name)},
		sim.Datum{Key: parcelsOf(name) + q.ID, Value: q.Things},
	)
}

// DeliverParcels gives a player who is online what has come for them. What it cannot give now waits
// until they next join. It blocks.
func (n *Network) DeliverParcels(name string) {
	n.receiving.Lock()
	defer n.receiving.Unlock()
	parcels, _ := n.home.Store.Data(parcelsOf(name))
	for _, d := range parcels {
		var stacks []game.Stack
		if err := json.Unmarshal(d.Value, &stacks); err != nil {
			continue
		}
		_ = n.home.Host.Commit(host.RunCommand, func(tx *host.Tx) error {
			p, err := tx.PlayerNamed(name)
			if err != nil {
				return err
			}
			return tx.Apply(sim.Unpack{ID: p.ID(), Key: d.Key, Stacks: stacks})
		})
	}
}
