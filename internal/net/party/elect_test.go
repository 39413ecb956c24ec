package party

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// view returns peers with round trips between pairs of them, such as "ab".
func view(trips map[string]int, holders string) View {
	v := View{}
	for pair, trip := range trips {
		for i := range 2 {
			from, to := ID(pair[i:i+1]), ID(pair[1-i:2-i])
			if v[from].Trips == nil {
				v[from] = Peer{strings.Contains(holders, string(from)), map[ID]int{}}
			}
			v[from].Trips[to] = trip
		}
	}
	return v
}

func TestElection(t *testing.T) {
	for why, c := range map[string]struct {
		trips   map[string]int
		holders string
		want    ID
	}{
		"the worst case, not the total": {
			map[string]int{"ab": 1, "ac": 1, "ad": 50, "bc": 40, "bd": 40, "cd": 60}, "", "b",
		},
		"then the total":          {map[string]int{"ab": 30, "ac": 30, "bc": 10}, "", "b"},
		"then the ID":             {map[string]int{"ab": 7, "ac": 7, "bc": 7}, "", "a"},
		"by way of others":        {map[string]int{"ab": 5, "bc": 5, "cd": 20}, "", "c"},
		"a holder wherever it is": {map[string]int{"ab": 5, "bc": 5, "cd": 20}, "a", "a"},
	} {
		if got := elect(view(c.trips, c.holders)); got != c.want {
			t.Errorf("%s: %s hosts; want %s", why, got, c.want)
		}
	}
}

func TestEveryPeersWayLeadsToTheHost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		trips := map[string]int{}
		for peer := 1; peer < 7; peer++ {
			for range 2 {
				other := rapid.IntRange(0, peer-1).Draw(t, "other")
				trips[string([]rune{'a' + rune(other), 'a' + rune(peer)})] = rapid.IntRange(0, 9).Draw(t, "trip")
			}
		}
		v := view(trips, "")
		host := elect(v)
		for id := range v {
			for hops := 0; id != host; hops++ {
				next := v.waysTo(host)[id].next
				if _, linked := v.trip(id, next); !linked || hops > len(v) {
					t.Fatalf("%s is sent to %q", id, next)
				}
				id = next
			}
		}
	})
}
