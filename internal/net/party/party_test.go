package party

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

// hold gives a peer the party's world.
func (r *rig) hold(name string) {
	world, err := store.Open(filepath.Join(r.dir, name, "world"), terrain.Recipe{Generator: "flat"})
	check(r.T, err)
	check(r.T, world.Close())
}

func TestPeerNearestToAllHostsThoughNobodyWasGivenItsAddress(t *testing.T) {
	simulate(t, map[string]int{"ab": 80, "ac": 20, "bc": 20}, func(r *rig) {
		a, b, c := r.open('a', "", Config{}), r.open('b', "a", Config{}), r.open('c', "a", Config{})
		r.expectHost("c", a, b, c)
		if path := r.play(b).Stats().Path; !strings.HasPrefix(path, "direct") {
			r.Errorf("b's way is %s", path)
		}
	})
}

func TestPeersInAChainAreForwarded(t *testing.T) {
	simulate(t, map[string]int{"ab": 10, "bc": 10, "cd": 10, "cv": 10}, func(r *rig) {
		r.hold("a")
		a, b := r.open('a', "", Config{Expect: 4}), r.open('b', "a", Config{})
		c, d := r.open('c', "b", Config{}), r.open('d', "c", Config{})
		r.expectHost("a", a, b, c, d)
		player := r.play(d)
		say(r.T, player)
		visitor, err := r.visit('v', 'c')
		check(r.T, err)
		say(r.T, visitor)
		if path := player.Stats().Path; !strings.HasPrefix(path, "forwarded") {
			r.Errorf("d's way is %s", path)
		}
	})
}

func TestHostThatTakesNoConnectionsCallsItsGuestBack(t *testing.T) {
	simulate(t, nil, func(r *rig) {
		r.firewalled = "a"
		r.hold("a")
		a, b := r.open('a', "b", Config{}), r.open('b', "", Config{})
		r.expectHost("a", a, b)
		say(r.T, r.play(b))
	})
}

func TestNobodyHostsUntilAllWhoAreExpectedHaveCome(t *testing.T) {
	simulate(t, map[string]int{"ab": 10, "bc": 10, "av": 10}, func(r *rig) {
		a := r.open('a', "", Config{})
		r.expectWaiting(a, "1 of 2 here")
		b := r.open('b', "a", Config{Expect: 3})
		r.expectWaiting(a, "2 of 3 here")
		_, err := r.visit('v', 'a')
		wantError(r.T, err, "the party has no game yet")
		r.expectHost("b", a, b, r.open('c', "b", Config{Name: " friday   NIGHT"}))
	})
}

func TestPeersOfAnotherPartyAreNotCounted(t *testing.T) {
	simulate(t, nil, func(r *rig) {
		a, b := r.open('a', "b", Config{}), r.open('b', "a", Config{Name: "Saturday"})
		r.expectWaiting(a, "1 of 2 here")
		r.expectWaiting(b, "1 of 2 here")
	})
}

func TestLatecomerJoinsTheGameThereIsEvenIfItHoldsAWorld(t *testing.T) {
	simulate(t, map[string]int{"ab": 50, "ac": 2, "bc": 2}, func(r *rig) {
		r.hold("a")
		r.hold("c")
		a, b := r.open('a', "", Config{}), r.open('b', "a", Config{})
		r.expectHost("a", a, b)
		r.expectHost("a", r.open('c', "b", Config{}))
	})
}

func TestGuestsHearThatTheHostHasLeftAndWaitForItNextTime(t *testing.T) {
	simulate(t, map[string]int{"ab": 10, "bc": 10}, func(r *rig) {
		r.hold("a")
		a, b, c := r.open('a', "", Config{}), r.open('b', "a", Config{}), r.open('c', "b", Config{})
		r.expectHost("a", a, b, c)
		player := r.play(c)
		check(r.T, a.Close())
		r.pass(time.Second)
		for _, err := range []error{b.Err(), c.Err(), c.Explain(player.Err())} {
			wantError(r.T, err, "the host, a, has left the party; ")
		}
		check(r.T, errors.Join(b.Close(), c.Close()))

		b, c = r.open('b', "a", Config{}), r.open('c', "b", Config{})
		r.expectWaiting(c, "waiting for a, who holds the party's world")
		if !b.AwaitsHolder() {
			r.Error("b does not say that it waits for the holder")
		}
		a = r.open('a', "b", Config{})
		r.expectHost("a", a, b, c)
		check(r.T, errors.Join(a.Close(), b.Close(), c.Close()))

		b, c = r.open('b', "", Config{}), r.open('c', "b", Config{NewWorld: true})
		check(r.T, b.Meet(r.Context()))
		r.expectHost(b.Host(), b, c)
	})
}

func TestHostThatFallsSilentEndsThePartyAndAGuestDoesNot(t *testing.T) {
	simulate(t, nil, func(r *rig) {
		r.hold("a")
		a, b, c := r.open('a', "", Config{}), r.open('b', "a", Config{}), r.open('c', "a", Config{})
		r.expectHost("a", a, b, c)
		r.unplug('c')
		r.pass(silence + graceTime - repeatEvery - time.Second)
		check(r.T, c.Err())
		r.pass(repeatEvery + 2*time.Second)
		wantError(r.T, c.Err(), "can no longer be reached")
		check(r.T, errors.Join(a.Err(), b.Err()))
		r.unplug('a')
		r.pass(silence + graceTime + time.Second)
		wantError(r.T, b.Err(), "can no longer be reached")
	})
}

func TestAnotherHostsIfTheWinnerCannotOpenTheWorld(t *testing.T) {
	simulate(t, map[string]int{"ab": 10, "ac": 10, "ad": 10, "bc": 20, "bd": 20, "cd": 40}, func(r *rig) {
		failing := func() (*server.Server, error) { return nil, errors.New("the disk is full") }
		a, b := r.open('a', "", Config{Start: failing}), r.open('b', "a", Config{})
		c, d := r.open('c', "a", Config{}), r.open('d', "a", Config{})
		wantError(r.T, a.Meet(r.Context()), "the disk is full")
		r.expectHost("b", b, c, d)
	})
}

func TestPeerBeyondTheLimitIsToldThatThePartyIsFull(t *testing.T) {
	trips := map[string]int{}
	for name := byte('b'); name <= 'a'+maxPeers; name++ {
		trips["a"+string(name)] = 2
	}
	simulate(t, trips, func(r *rig) {
		r.firewalled = "bcdefghijklmnopq"
		peers := []*Party{r.open('a', "", Config{})}
		for name := byte('b'); name < 'a'+maxPeers; name++ {
			peers = append(peers, r.open(name, "a", Config{}))
		}
		r.expectHost("a", peers...)
		var log strings.Builder
		extra := r.open('a'+maxPeers, "a", Config{Logger: slog.New(slog.NewTextHandler(&log, nil))})
		r.expectWaiting(extra, "1 of 2 here")
		check(r.T, extra.Close())
		if !strings.Contains(log.String(), "the party is full") {
			r.Errorf("its log is %s", &log)
		}
	})
}

func TestWrongRequestsAreRefusedWithAReason(t *testing.T) {
	simulate(t, nil, func(r *rig) {
		r.hold("a")
		r.expectHost("a", r.open('a', "", Config{}))
		for line, want := range map[string]string{
			"PARTY 2 link x": "upgrade the older one",
			"PARTY 1 link x": "a party with another name",
			"PARTY 1 game 1": "only the party's peers",
			"PARTY 1 dance":  "only the party's peers",
		} {
			conn, err := machine{r, 'v'}.dial(r.Context(), "tcp", addressOf('a').String())
			check(r.T, err)
			_, err = transport.Request(r.Context(), conn, strings.Fields(line)...)
			wantError(r.T, err, want)
		}
	})
}

func TestOnlyNewSoundReportsAreKeptAndNotForEver(t *testing.T) {
	simulate(t, nil, func(r *rig) {
		a, b := r.open('a', "", Config{Expect: 3}), r.open('b', "a", Config{})
		r.expectWaiting(a, "2 of 3 here")
		tell := func(reports ...report) {
			b.mu.Lock()
			for _, told := range reports {
				transport.SendJSON(b.bestLink(a.id).stream, message{Report: &told})
			}
			b.mu.Unlock()
			r.pass(time.Second)
		}
		kept := func() map[ID]heardReport {
			a.mu.Lock()
			defer a.mu.Unlock()
			return maps.Clone(a.reports)
		}
		tell(
			report{ID: "x", Serial: 2, Player: "newer", Elected: true},
			report{ID: "x", Serial: 1, Player: "older"},
			report{ID: "y", Serial: 1, Player: "\x1b[2J"},
			report{ID: "z", Serial: 1, Player: "z", Peer: Peer{Trips: map[ID]int{a.id: -1}}},
			report{ID: a.id, Serial: 1 << 40, Player: "impostor"})
		if got := kept(); len(got) != 2 || got["x"].Player != "newer" {
			r.Errorf("a keeps %+v", got)
		}
		r.expectWaiting(a, "2 of 3 here") // nobody has a link to x
		var many []report
		for i := range 2 * maxReports {
			many = append(many, report{ID: ID(strconv.Itoa(i)), Serial: 1, Player: "many"})
		}
		tell(many...)
		if got := len(kept()); got != maxReports {
			r.Errorf("a keeps %d", got)
		}
		r.pass(forgetAfter)
		if got := kept(); len(got) != 1 || got[b.id].Player != "b" {
			r.Errorf("a still keeps %+v", got)
		}
	})
}

// This one uses real sockets, on loopback, as the simulation has no datagrams.
func TestVisitorsDatagramsAreForwardedByAGuestsPort(t *testing.T) {
	rt := runtime.New(runtime.Config{})
	t.Cleanup(func() { check(t, rt.Close()) })
	loopback := netip.MustParseAddr("127.0.0.1")
	var peers []*Party
	var addresses []string
	for _, name := range []string{"a", "b"} {
		world := filepath.Join(t.TempDir(), "world")
		p, err := Open(Config{
			Name: "test", Player: name, World: world, Start: serverOn(rt, world, nil),
			Bind: loopback.String(), Port: new(0), Peers: addresses,
		})
		check(t, err)
		t.Cleanup(func() { check(t, p.Close()) })
		peers = append(peers, p)
		addresses = append(addresses, netip.AddrPortFrom(loopback, uint16(p.Port())).String())
	}
	check(t, errors.Join(peers[0].Meet(t.Context()), peers[1].Meet(t.Context())))
	config := playerConfig(rt, "visitor")
	config.Address = addresses[slices.IndexFunc(peers, func(p *Party) bool { return p.Server() == nil })]
	answered := make(chan struct{})
	heard := sync.OnceFunc(func() { close(answered) })
	config.Dial = func(ctx context.Context, kind, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, kind, address)
		if err == nil && kind == "udp" {
			conn = overheard{conn, heard}
		}
		return conn, err
	}
	_, err := join(t, config)
	check(t, err)
	select {
	case <-answered:
	case <-time.After(time.Minute):
		t.Error("no datagram came back")
	}
}

// overheard is a connection that tells of each read.
type overheard struct {
	net.Conn
	heard func()
}

func (o overheard) Read(buffer []byte) (int, error) {
	n, err := o.Conn.Read(buffer)
	if err == nil {
		o.heard()
	}
	return n, err
}
