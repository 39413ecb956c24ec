package cluster

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/text/names"
)

// Ban is the latest word on whether a name is kept out. Worlds that have stores of their own agree on the latest.
type Ban struct {
	Name   string    `json:"name"`
	Banned bool      `json:"banned"`
	Reason string    `json:"reason,omitempty"`
	Time   time.Time `json:"time"`
	Until  time.Time `json:"until,omitzero"`
	By     string    `json:"by,omitempty"`
	// Key and Address are kept out too, if they are set.
	Key     []byte `json:"key,omitempty"`
	Address string `json:"address,omitempty"`
}

const (
	// MaxBans is how many of the latest a world that was away catches up on.
	MaxBans = 256
	// compareEvery is how often a node reads its store's bans, and compares them with the others'.
	compareEvery = 2 * time.Second
)

// Ban tells the others of a ban that was saved here, or lifted. Those who miss it find it when they next compare.
func (n *Node) Ban(ban Ban) { publish(n, subjectBans, []Ban{ban}) }

func (b Ban) digest() uint64 {
	return xxh3.HashString(fmt.Sprint(names.Account(b.Name), " ", b.Banned, " ", b.Time.UnixMilli()))
}

// adopt applies the bans whose digests are not known, and returns the first error.
func (n *Node) adopt(bans []Ban, known map[uint64]bool) error {
	for _, ban := range bans {
		if known[ban.digest()] {
			continue
		}
		if err := n.handlers.Ban(ban); err != nil {
			return err
		}
	}
	return nil
}

// readBans returns the digest of each of the store's bans, and puts their sum in this node's presence.
func (n *Node) readBans() (known map[uint64]bool, err error) {
	bans, err := n.handlers.Bans()
	if err != nil {
		return nil, err
	}
	known = map[uint64]bool{}
	var sum uint64
	for _, ban := range bans {
		known[ban.digest()] = true
		sum += ban.digest()
	}
	n.bans.Store(sum)
	return known, nil
}

func (n *Node) keepComparingBans(ctx context.Context) {
	// fetched is, for each node, the digest that it had when its bans were last taken in.
	fetched := map[string]uint64{}
	for {
		_ = n.compareBans(ctx, fetched) // the next round tries again
		select {
		case <-time.After(compareEvery):
		case <-ctx.Done():
			return
		}
	}
}

// compareBans fetches the bans of each world whose digest is new.
func (n *Node) compareBans(ctx context.Context, fetched map[string]uint64) error {
	known, err := n.readBans()
	listed := map[string]bool{}
	for _, w := range n.Worlds() {
		if err != nil {
			return err
		}
		listed[w.Node] = true
		if w.Node == n.self.Node || w.Bans == 0 || w.Bans == n.bans.Load() || w.Bans == fetched[w.Node] {
			continue
		}
		theirs, unanswered := request[[]Ban](ctx, n, w, topicBans, struct{}{})
		if unanswered != nil {
			continue
		}
		if err := n.adopt(theirs, known); err != nil {
			return err
		}
		fetched[w.Node] = w.Bans
		known, err = n.readBans()
	}
	maps.DeleteFunc(fetched, func(node string, _ uint64) bool { return !listed[node] })
	return err
}
