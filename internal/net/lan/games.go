package lan

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/protocol"
)

// Game is a world that someone on the local network has opened.
type Game struct {
	// Name is safe to show.
	Name       string `json:"name"`
	Address    string `json:"address"`
	Players    int    `json:"players"`
	MaxPlayers int    `json:"max_players"`
	// PingMS is how long its port took to answer, or −1 if it did not: a firewall is in the way.
	PingMS float64 `json:"ping_ms"`
	// Version is that of its protocol.
	Version int `json:"protocol"`
}

const (
	// maxName is the characters of a name that are sent or shown.
	maxName = 60
	// maxGames bounds what a noisy network can make a player hold and call.
	maxGames = 256
	// pingTime is far more than any LAN needs.
	pingTime = time.Second
)

// plain makes a name safe to show on one line.
func plain(name string) string {
	runes := []rune(strings.Join(strings.Fields(names.Printable(name)), " "))
	return cmp.Or(string(runes[:min(len(runes), maxName)]), "unnamed")
}

// AnnounceGame makes a world known, with the number of players that it has when it is asked.
func AnnounceGame(name string, address netip.AddrPort, maxPlayers int, players func() int) (*Announcement, error) {
	name = plain(name)
	return Announce(Service{Kind: KindGame, Title: name, Address: address, Text: func() []string {
		return []string{
			"name=" + name,
			"players=" + strconv.Itoa(players()),
			"max=" + strconv.Itoa(maxPlayers),
			"protocol=" + strconv.Itoa(protocol.Version),
		}
	}})
}

// Discover listens for a while, and returns the games that it heard, by name. Two seconds is enough.
func Discover(ctx context.Context, wait time.Duration) ([]Game, error) {
	listening, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	heard := catalogue{}
	if err := Browse(listening, KindGame, heard.note); err != nil {
		return nil, err
	}
	games := heard.games()
	var pings sync.WaitGroup
	for i := range games {
		pings.Go(func() { games[i].PingMS = ping(ctx, games[i].Address) })
	}
	pings.Wait()
	return games, ctx.Err()
}

// catalogue is entries by instance.
type catalogue map[string]Entry

func (c catalogue) note(entry Entry) {
	old, known := c[entry.Instance]
	switch {
	case entry.Gone:
		delete(c, entry.Instance)
	case known || len(c) < maxGames:
		// A game is heard in both families, and its IPv4 address is the one that people can type.
		if known && old.Address.Addr().Is4() {
			entry.Address = old.Address
		}
		c[entry.Instance] = entry
	}
}

func (c catalogue) games() []Game {
	games := []Game{}
	for _, entry := range c {
		count := func(key string) int {
			n, _ := strconv.ParseUint(entry.Text[key], 10, 20)
			return int(n)
		}
		games = append(games, Game{
			Name: plain(entry.Text["name"]), Address: entry.Address.String(),
			Players: count("players"), MaxPlayers: count("max"), Version: count("protocol"),
		})
	}
	slices.SortFunc(games, func(a, b Game) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Address, b.Address))
	})
	return games
}

// ping times a connection. Multicast is no measure, as wireless networks hold it back to save power.
func ping(ctx context.Context, address string) float64 {
	start := time.Now()
	conn, err := (&net.Dialer{Timeout: pingTime}).DialContext(ctx, "tcp", address)
	if err != nil {
		return -1
	}
	took := time.Since(start)
	_ = conn.Close()
	return float64(took.Microseconds()) / 1000
}
