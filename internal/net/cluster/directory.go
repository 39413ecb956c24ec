package cluster

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"maps"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/internal/text/names"
)

// World is an entry of the directory. Two may have one name, though that is a mistake.
type World struct {
	Name      string            `json:"name"`
	Addresses []string          `json:"addresses"`
	Key       ed25519.PublicKey `json:"key"`
	Players   []string          `json:"players"`
	Gone      bool              `json:"gone,omitempty"`
	// Node stands for one run of one server. It is empty for a server that is too old to be asked anything.
	Node string `json:"node,omitempty"`
	// Bans is a digest of the world's latest bans.
	Bans uint64 `json:"bans,omitempty"`
}

// Called reports whether the world has a name, in any letter case.
func (w World) Called(name string) bool { return names.Account(w.Name) == names.Account(name) }

// heard is a world, and when its node was first and last heard.
type heard struct {
	World
	first, last time.Time
}

const (
	// A node says who is there within lookEvery of a change, and otherwise every repeatEvery. One that is
	// silent for lapse is left out.
	lookEvery, repeatEvery, lapse = 250 * time.Millisecond, 3 * time.Second, 10 * time.Second
	maxWorlds                     = 4096
)

func (n *Node) here() World {
	w := n.self
	w.Players = n.handlers.Players()
	w.Bans = n.bans.Load()
	return w
}

// announce tells the others who is here, until ctx ends.
func (n *Node) announce(ctx context.Context) {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	told, clashed := heard{World: n.here(), last: time.Now()}, false
	for {
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			w := n.here()
			changed := w.Bans != told.Bans || !slices.Equal(w.Players, told.Players)
			if changed || now.Sub(told.last) >= repeatEvery {
				told = heard{World: w, last: now}
				publish(n, subjectPresence, w)
			}
			clashes := n.clashes()
			if clashes && !clashed {
				n.log.Error("another world of the network has this one's name, so nobody can travel to either",
					"event", "name_clash", "world", n.self.Name, "hint", "rename one of them")
			}
			clashed = clashes
		}
	}
}

func (n *Node) note(w World) {
	n.mu.Lock()
	defer n.mu.Unlock()
	id, now := cmp.Or(w.Node, w.Name), time.Now()
	h, known := n.worlds[id]
	switch {
	case w.Gone:
		delete(n.worlds, id)
	case known:
		n.worlds[id] = heard{w, h.first, now}
	default:
		maps.DeleteFunc(n.worlds, func(_ string, h heard) bool { return now.Sub(h.last) > lapse })
		if len(n.worlds) < maxWorlds {
			n.worlds[id] = heard{w, now, now}
		}
	}
}

// clashes reports whether another world has this one's name. A node with this world's key must have stayed for a
// while, as an owner that was replaced is heard again for a moment if it wakes.
func (n *Node) clashes() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, h := range n.worlds {
		lasting := !h.Key.Equal(n.self.Key) || h.last.Sub(h.first) >= repeatEvery
		if h.Called(n.self.Name) && lasting && time.Since(h.last) <= lapse {
			return true
		}
	}
	return false
}

// Worlds returns the directory by name, this node's own world included.
func (n *Node) Worlds() []World {
	worlds := []World{n.here()}
	n.mu.Lock()
	defer n.mu.Unlock()
	// A node has been replaced, by a restart or a standby, if it has been silent since another came with its key.
	newest := map[string]time.Time{}
	for _, h := range n.worlds {
		if id := h.identity(); h.first.After(newest[id]) {
			newest[id] = h.first
		}
	}
	for _, h := range n.worlds {
		replaced := h.last.Before(newest[h.identity()])
		if !replaced && time.Since(h.last) <= lapse {
			worlds = append(worlds, h.World)
		}
	}
	slices.SortFunc(worlds, func(a, b World) int { return strings.Compare(a.Name, b.Name) })
	return worlds
}

// identity is what all the servers of one world have in common.
func (w World) identity() string { return string(w.Key) + w.Name }
