package party

import (
	"cmp"
	"maps"
	"slices"
)

// ID names a peer for as long as it runs.
type ID string

// Peer is what an election knows of one peer.
type Peer struct {
	// Holds is set if it has the party's world.
	Holds bool `json:"holds,omitempty"`
	// Trips is its round trips to its neighbours, in milliseconds.
	Trips map[ID]int `json:"trips,omitempty"`
}

// View is the peers of a party.
type View map[ID]Peer

// elect returns the host: the peer with the smallest worst-case latency to the others, ties by
// total and then by ID. If any peer holds the world, only those that do can win. One that reaches
// more of the others comes before one that reaches fewer.
func elect(view View) ID {
	type score struct{ empty, unreached, worst, total int }
	var winner ID
	var best score
	for i, id := range slices.Sorted(maps.Keys(view)) {
		ways := view.waysTo(id)
		s := score{unreached: len(view) - len(ways)}
		if !view[id].Holds {
			s.empty = 1
		}
		for _, w := range ways {
			s.worst = max(s.worst, w.latency)
			s.total += w.latency
		}
		better := cmp.Or(s.empty-best.empty, s.unreached-best.unreached, s.worst-best.worst, s.total-best.total) < 0
		if i == 0 || better {
			winner, best = id, s
		}
	}
	return winner
}

// trip is the round trip between two peers. A link counts only if both have timed it, and by the
// slower figure.
func (v View) trip(a, b ID) (int, bool) {
	there, ok1 := v[a].Trips[b]
	back, ok2 := v[b].Trips[a]
	return max(there, back), ok1 && ok2
}

// way is how a peer reaches the host.
type way struct {
	next    ID
	latency int
}

// waysTo returns the way of each peer that can reach a host, and of the host. A peer with a link to
// the host uses it. Any other is forwarded by the neighbour that gets it there soonest.
func (v View) waysTo(host ID) map[ID]way {
	ids := slices.Sorted(maps.Keys(v))
	ways := map[ID]way{host: {next: host}}
	for _, id := range ids {
		if trip, ok := v.trip(id, host); ok && id != host {
			ways[id] = way{host, trip}
		}
	}
	for {
		var nearest ID
		var best way
		found := false
		for _, id := range ids {
			if _, done := ways[id]; done {
				continue
			}
			for _, next := range ids {
				onward, reaches := ways[next]
				if trip, ok := v.trip(id, next); ok && reaches && (!found || trip+onward.latency < best.latency) {
					nearest, best, found = id, way{next, trip + onward.latency}, true
				}
			}
		}
		if !found {
			return ways
		}
		ways[nearest] = best
	}
}
