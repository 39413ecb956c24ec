package cluster

import (
	"maps"
	"slices"
	"time"

	"terrace.example/terrace/internal/text/names"
)

// Ban is the latest word on whether a name is kept out. Every node repeats the newest few to any that
// connects, so one that was away catches up.
type Ban struct {
	Name   string    `json:"name"`
	Banned bool      `json:"banned"`
	Reason string    `json:"reason,omitempty"`
	Time   time.Time `json:"time"`
}

const maxBans = 256

// Ban tells the others of a ban that was made here, or lifted.
func (n *Node) Ban(name string, banned bool, reason string) {
	n.mu.Lock()
	// It must be later than the last ban of that name, even if that came from a clock that is ahead.
	at := n.bans[names.Account(name)].Time.Add(time.Millisecond)
	n.mu.Unlock()
	if now := time.Now(); now.After(at) {
		at = now
	}
	n.remember(Ban{name, banned, reason, at})
	n.shareBans()
}

func (n *Node) remember(ban Ban) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if account := names.Account(ban.Name); ban.Time.After(n.bans[account].Time) {
		n.bans[account] = ban
	}
	if len(n.bans) > maxBans {
		byTime := func(a, b Ban) int { return a.Time.Compare(b.Time) }
		oldest := slices.MinFunc(slices.Collect(maps.Values(n.bans)), byTime)
		delete(n.bans, names.Account(oldest.Name))
	}
}

func (n *Node) shareBans() {
	n.mu.Lock()
	bans := slices.Collect(maps.Values(n.bans))
	n.mu.Unlock()
	if len(bans) > 0 {
		publish(n, subjectBans, bans)
	}
}

func (n *Node) adopt(bans []Ban) {
	for _, ban := range bans {
		n.mu.Lock()
		news := ban.Time.After(n.bans[names.Account(ban.Name)].Time)
		n.mu.Unlock()
		if !news {
			continue
		}
		if err := n.handlers.Ban(ban); err == nil {
			n.remember(ban)
		}
	}
}
