package cluster

import (
	"crypto/ed25519"
	"maps"
	"slices"
	"strings"
	"time"

	"terrace.example/terrace/internal/text/names"
)

// World is an entry of the directory.
type World struct {
	Name      string            `json:"name"`
	Addresses []string          `json:"addresses"`
	Key       ed25519.PublicKey `json:"key"`
	Players   []string          `json:"players"`
	Gone      bool              `json:"gone,omitempty"`
}

type heard struct {
	World
	at time.Time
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
	return w
}

func (n *Node) present() {
	publish(n, subjectPresence, n.here())
	n.shareBans()
}

// announce tells the others who is here, until the node closes.
func (n *Node) announce() {
	ticker := time.NewTicker(lookEvery)
	defer ticker.Stop()
	for last := (heard{}); ; {
		select {
		case <-n.stop:
			return
		case now := <-ticker.C:
			if w := n.here(); now.Sub(last.at) >= repeatEvery || !slices.Equal(w.Players, last.Players) {
				last = heard{w, now}
				publish(n, subjectPresence, w)
			}
		}
	}
}

func (n *Node) note(w World) {
	n.mu.Lock()
	defer n.mu.Unlock()
	maps.DeleteFunc(n.worlds, func(_ string, h heard) bool { return time.Since(h.at) > lapse })
	switch name := names.Account(w.Name); {
	case w.Gone && slices.Equal(w.Addresses, n.worlds[name].Addresses):
		delete(n.worlds, name)
	case w.Gone: // its standby has taken over already
	case name == names.Account(n.self.Name):
		if !w.Key.Equal(n.self.Key) && !n.clashed {
			n.clashed = true
			n.log.Error("another world of the network has this one's name; give one of them another",
				"event", "name_clash", "world", n.self.Name)
		}
	case len(n.worlds) < maxWorlds || n.worlds[name].Name != "":
		n.worlds[name] = heard{w, time.Now()}
	}
}

// Worlds returns the directory by name, this node's own world included.
func (n *Node) Worlds() []World {
	worlds := []World{n.here()}
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, h := range n.worlds {
		if time.Since(h.at) <= lapse {
			worlds = append(worlds, h.World)
		}
	}
	slices.SortFunc(worlds, func(a, b World) int { return strings.Compare(a.Name, b.Name) })
	return worlds
}
