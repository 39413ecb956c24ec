package travel

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"strings"

	"terrace.example/terrace/internal/net/cluster"
	"terrace.example/terrace/internal/world/sim"
)

// Each of these starts a key, and a [label] follows.
const (
	// outboxPrefix is for things that have left an inventory here.
	outboxPrefix = "travel/out/"
	// sentPrefix is for a parcel that has arrived, and whose receipt is still to be deleted there.
	sentPrefix = "travel/sent/"
)

// label says whose a parcel is, and where it goes.
type label struct {
	id, player, world string
	// worldKey is in hex. It keeps a parcel from going to two worlds that have one name. Format 1 saved none.
	worldKey string
}

func (l label) String() string {
	return strings.Join([]string{l.id, l.player, l.world, l.worldKey}, "/")
}

func parseLabel(text string) (l label) {
	l.id, text, _ = strings.Cut(text, "/")
	l.player, text, _ = strings.Cut(text, "/")
	l.world, l.worldKey, _ = strings.Cut(text, "/")
	return l
}

// find returns the label's world. If a copy of it is running too, the parcel must wait until only one is.
func (l label) find(worlds []cluster.World) (cluster.World, error) {
	var found []cluster.World
	for _, w := range worlds {
		if w.Called(l.world) && (l.worldKey == "" || l.worldKey == hex.EncodeToString(w.Key)) {
			found = append(found, w)
		}
	}
	if len(found) != 1 {
		return cluster.World{}, fmt.Errorf("the world %s does not answer", l.world)
	}
	return found[0], nil
}

// sendParcels offers each entry of the outbox whose key has a prefix to its world, and lets go of those that
// are taken.
func (n *Network) sendParcels(prefix string) error {
	return n.askOfEach(outboxPrefix, prefix, cluster.Deliver, func(key string, l label) error {
		return n.save(sim.Datum{Key: key}, sim.Datum{Key: sentPrefix + l.String(), Value: []byte("sent")})
	})
}

// recallReceipts has the worlds that took parcels delete their receipts.
func (n *Network) recallReceipts() error {
	return n.askOfEach(sentPrefix, sentPrefix, cluster.Forget, func(key string, _ label) error {
		return n.save(sim.Datum{Key: key})
	})
}

// askOfEach asks a question about each parcel in a box whose key has a prefix, and calls agreed after each yes. If
// that fails, a later call asks again. After a world has failed once, it is asked no more in this call.
func (n *Network) askOfEach(box, prefix, kind string, agreed func(key string, l label) error) error {
	// The directory is read first. So whichever node is asked was running before the parcel left the box, and
	// remembers any receipt for it that has been deleted since.
	worlds := n.node.Worlds()
	waiting, err := n.home.Store.Data(prefix)
	failed := map[string]bool{}
	for _, d := range waiting {
		l := parseLabel(strings.TrimPrefix(d.Key, box))
		to, failure := l.find(worlds)
		if failure == nil && failed[to.Node] {
			continue
		}
		question := cluster.Question{Kind: kind, ID: l.id, Name: l.player}
		if kind == cluster.Deliver {
			question.Things = d.Value
		}
		if failure == nil {
			failure = n.node.Ask(n.ctx, to, question)
		}
		if failure == nil {
			_ = agreed(d.Key, l)
			continue
		}
		failed[to.Node] = true
		err = cmp.Or(err, failure)
	}
	return err
}
