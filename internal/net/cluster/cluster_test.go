package cluster

import (
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"terrace.example/terrace/internal/testkit/services"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// member is a node with a store of bans in memory.
type member struct {
	*Node
	mu    sync.Mutex
	bans  map[string]Ban
	asked []Question
}

func (m *member) save(ban Ban) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if ban.Time.After(m.bans[ban.Name].Time) {
		m.bans[ban.Name] = ban
	}
	return nil
}

func (m *member) latest() ([]Ban, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Collect(maps.Values(m.bans)), nil
}

func (m *member) onEve() Ban {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.bans["eve"]
}

func (m *member) hear(q Question) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.asked = append(m.asked, q)
	return nil
}

func join(t *testing.T, url, name, key string, bans ...Ban) *member {
	node, err := Connect(url, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	m := &member{Node: node, bans: map[string]Ban{}}
	for _, ban := range bans {
		m.bans[ban.Name] = ban
	}
	node.Join(World{Name: name, Key: []byte(key)}, Handlers{
		Players: func() []string { return nil }, Bans: m.latest, Ban: m.save, Answer: m.hear,
	})
	t.Cleanup(node.Close)
	return m
}

// await polls. The test's own timeout bounds it.
func await(holds func() bool) {
	for !holds() {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestWorldThatConnectsIsAnsweredAloneAndSentNoBansThatItHas(t *testing.T) {
	const worlds = 20
	bus := services.NATS(t)
	var bans []Ban
	for i := range MaxBans {
		bans = append(bans, Ban{Name: fmt.Sprint("player", i), Banned: true, Time: time.Unix(int64(i+1), 0)})
	}
	link := services.NewLink(t, bus)
	var members []*member
	for i := range worlds {
		members = append(members, join(t, link.URL, fmt.Sprint("world", i), "", bans...))
	}
	await(func() bool {
		return !slices.ContainsFunc(members, func(m *member) bool { return len(m.Worlds()) < worlds })
	})
	bus.Stop()
	await(func() bool {
		return !slices.ContainsFunc(members, func(m *member) bool { return m.conn.IsConnected() })
	})
	for _, m := range members {
		m.Node.mu.Lock()
		clear(m.worlds)
		m.Node.mu.Unlock()
	}
	before, began := link.Received(), time.Now()
	bus.Start()
	await(func() bool {
		return !slices.ContainsFunc(members, func(m *member) bool { return len(m.Worlds()) < worlds })
	})
	// Each pair of worlds costs a presence, a hello and its answer, and a presence again at every repeat.
	const messageBytes = 250
	rounds := 4 + int(time.Since(began)/repeatEvery)
	if got := link.Received() - before; got > rounds*worlds*worlds*messageBytes {
		t.Errorf("the restart cost %d bytes", got)
	}
}

func TestBanThatIsMissedIsFoundAndAnOlderOneNeverReturns(t *testing.T) {
	bus := services.NATS(t)
	link := services.NewLink(t, bus)
	link.Lose(subjectBans)
	ban := Ban{
		Name: "eve", Banned: true, Reason: "rude", Time: time.Unix(1, 0).UTC(), Until: time.Unix(9, 0).UTC(),
		By: "ada", Key: []byte{1}, Address: "192.0.2.1",
	}
	unban := Ban{Name: "eve", Time: time.Unix(2, 0).UTC()}
	a, b := join(t, bus.URL, "a", "", ban), join(t, link.URL, "b", "")
	await(func() bool { return reflect.DeepEqual(b.onEve(), ban) })
	_ = a.save(unban)
	a.Ban(unban)
	stale := join(t, bus.URL, "c", "", ban)
	await(func() bool { return reflect.DeepEqual(b.onEve(), unban) && reflect.DeepEqual(stale.onEve(), unban) })
	if !reflect.DeepEqual(a.onEve(), unban) {
		t.Errorf("the ban came back: %+v", a.onEve())
	}
}

func TestQuestionReachesOneOfTwoWorldsThatHaveOneName(t *testing.T) {
	bus := services.NATS(t)
	asker, x, y := join(t, bus.URL, "a", "a"), join(t, bus.URL, "twin", "x"), join(t, bus.URL, "twin", "y")
	await(func() bool { return len(asker.Worlds()) == 3 })
	for _, to := range []*member{x, y} {
		if err := asker.Ask(t.Context(), to.self, Question{ID: string(to.self.Key)}); err != nil {
			t.Fatal(err)
		}
	}
	for _, m := range []*member{x, y} {
		m.mu.Lock()
		if len(m.asked) != 1 || m.asked[0].ID != string(m.self.Key) {
			t.Errorf("%s was asked %+v", m.self.Key, m.asked)
		}
		m.mu.Unlock()
	}
	if err := asker.Ask(t.Context(), World{Name: "old"}, Question{}); !strings.Contains(fmt.Sprint(err), "upgrade") {
		t.Errorf("asking an older server gave %v", err)
	}
}

func TestNodeThatFallsSilentIsReplacedAtOnceByOneWithItsKey(t *testing.T) {
	n := &Node{worlds: map[string]heard{}, handlers: Handlers{Players: func() []string { return nil }}}
	nodes := func() (ids string) {
		for _, w := range n.Worlds() {
			ids += w.Node
		}
		return ids
	}
	synctest.Test(t, func(t *testing.T) {
		owner, standby := World{Name: "w", Key: []byte("k"), Node: "1"}, World{Name: "w", Key: []byte("k"), Node: "2"}
		for _, step := range []struct {
			heard World
			want  string
		}{{owner, "1"}, {standby, "2"}, {owner, "12 21"}, {World{Node: "1", Gone: true}, "2"}} {
			time.Sleep(time.Second)
			n.note(step.heard)
			if got := nodes(); !slices.Contains(strings.Fields(step.want), got) {
				t.Errorf("after hearing %+v, the nodes are %q", step.heard, got)
			}
		}
		time.Sleep(lapse)
		if got := nodes(); got != "" {
			t.Errorf("%q never lapsed", got)
		}
	})
}

func TestNamesClashUnlessTheOtherIsThisWorldsLastOwnerOnItsWayOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := &Node{worlds: map[string]heard{}, self: World{Name: "w", Key: []byte("k")}}
		twin := World{Name: "W", Key: []byte("k"), Node: "1"}
		n.note(twin)
		waking := n.clashes()
		time.Sleep(repeatEvery)
		n.note(twin)
		staying := n.clashes()
		time.Sleep(2 * lapse)
		gone := n.clashes()
		n.note(World{Name: "w", Key: []byte("other"), Node: "2"})
		if waking || !staying || gone || !n.clashes() {
			t.Errorf("waking %v, staying %v, gone %v, another key %v", waking, staying, gone, n.clashes())
		}
	})
}
