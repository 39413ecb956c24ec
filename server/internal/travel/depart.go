package travel

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server/internal/host"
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
	if err := n.node.Ask(n.ctx, to, mayCome); err != nil {
		return err
	}
	key := outboxPrefix + label{rand.Text(), traveller.Name, to.Name, hex.EncodeToString(to.Key)}.String()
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

// destination returns the one world of a name.
func (n *Network) destination(typed string) (cluster.World, error) {
	var known []string
	var found []cluster.World
	for _, w := range n.node.Worlds() {
		known = append(known, w.Name)
		if w.Called(typed) {
			found = append(found, w)
		}
	}
	switch {
	case n.home.World.Called(typed):
		return cluster.World{}, errors.New("that is this world")
	case len(found) > 1:
		return cluster.World{}, fmt.Errorf("%d worlds are called %.64q; their hosts must rename all but one",
			len(found), typed)
	case len(found) == 0:
		hint := cmp.Or(suggest.Closest(typed, known), "; type worlds for the list")
		return cluster.World{}, fmt.Errorf("no world called %.64q is running%s", typed, hint)
	}
	return found[0], nil
}
