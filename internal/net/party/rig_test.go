package party

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func TestMain(m *testing.M) {
	// The shared compressor must be made outside every test's simulation.
	cell := new(terrain.Cell)
	cell.Set(0, 0, 0, 2)
	_ = cell.Pack().Unpack(cell)
	goleak.VerifyTestMain(m)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// rig is real peers, servers and players, on a simulated clock and a network of pipes. Each peer has a
// machine of its own, and both are named by a letter.
type rig struct {
	*testing.T
	dir string
	rt  *runtime.Runtime
	// trips is the round trip in milliseconds of each connection that can be made: "ab" lets a dial b,
	// and b dial a. If it is nil, all can be made.
	trips map[string]int
	// firewalled is the machines that take no connections.
	firewalled string

	mu        sync.Mutex
	listeners map[byte]*transport.Hatch
	unplugged map[byte]bool
}

func simulate(t *testing.T, trips map[string]int, test func(*rig)) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, dir: dir, rt: runtime.New(runtime.Config{}), trips: trips}
		r.listeners, r.unplugged = map[byte]*transport.Hatch{}, map[byte]bool{}
		t.Cleanup(func() {
			check(t, r.rt.Close())
			r.pass(time.Minute) // what is still in the pipes
		})
		test(r)
	})
}

// pass lets simulated time go by.
func (r *rig) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// machine is the [network] of one peer. Its addresses exist only in the simulation.
type machine struct {
	*rig
	name byte
}

func addressOf(name byte) *net.TCPAddr {
	return &net.TCPAddr{IP: net.IPv4(192, 0, 2, name), Port: defaultPort}
}

func (m machine) listen(string, *int) (net.Listener, []transport.Socket, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.listeners[m.name] = transport.NewHatch(addressOf(m.name))
	return m.listeners[m.name], nil, nil
}

func (m machine) dial(_ context.Context, kind, address string) (net.Conn, error) {
	to := netip.MustParseAddrPort(address).Addr().As4()[3]
	trip := m.trips[string([]byte{m.name, to})] + m.trips[string([]byte{to, m.name})]
	m.mu.Lock()
	listener := m.listeners[to]
	m.mu.Unlock()
	blocked := m.trips != nil && trip == 0 || strings.IndexByte(m.firewalled, to) >= 0 || !m.plugged(m.name, to)
	if kind != "tcp" || listener == nil || blocked {
		return nil, errors.New("there is no route")
	}
	ours, near := net.Pipe()
	far, theirs := net.Pipe()
	passes := func() bool { return m.plugged(m.name, to) }
	delay := time.Duration(trip) * time.Millisecond / 2
	go carry(near, far, delay, passes)
	go carry(far, near, delay, passes)
	go listener.Pass(&transport.Brokered{Conn: theirs, Far: addressOf(m.name)})
	return &transport.Brokered{Conn: ours, Far: addressOf(to)}, nil
}

// carry delivers bytes, and then the end of the connection, after a delay. While nothing passes, they are lost.
func carry(from, to net.Conn, delay time.Duration, passes func() bool) {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 1<<12)
	go func() {
		for p := range pieces {
			time.Sleep(time.Until(p.due))
			switch {
			case !passes():
			case p.data == nil:
				_ = to.Close()
			default:
				_, _ = to.Write(p.data)
			}
		}
	}()
	defer close(pieces)
	for buffer := make([]byte, 1<<14); ; {
		n, err := from.Read(buffer)
		if err != nil {
			pieces <- piece{nil, time.Now().Add(delay)}
			return
		}
		pieces <- piece{append([]byte(nil), buffer[:n]...), time.Now().Add(delay)}
	}
}

func (r *rig) plugged(a, b byte) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return !r.unplugged[a] && !r.unplugged[b]
}

// unplug makes a machine fall silent, with no goodbye.
func (r *rig) unplug(name byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unplugged[name] = true
}

// serverOn returns what starts a server. With no listener it has real sockets, on loopback.
func serverOn(rt *runtime.Runtime, world string, listener net.Listener) func() (*server.Server, error) {
	return func() (*server.Server, error) {
		return server.Start(server.Config{
			Runtime: rt, World: world, Recipe: terrain.Recipe{Generator: "flat"},
			Address: "127.0.0.1:0", Listener: listener,
		})
	}
}

// open starts a peer that is given the addresses of some others.
func (r *rig) open(name byte, knows string, config Config) *Party {
	r.Helper()
	config.Name = cmp.Or(config.Name, "Friday night")
	config.Player = string(name)
	config.World = filepath.Join(r.dir, config.Player, "world")
	config.network = machine{r, name}
	if config.Start == nil {
		config.Start = serverOn(r.rt, config.World, transport.NewHatch(&net.UnixAddr{Name: "unused"}))
	}
	for _, other := range []byte(knows) {
		config.Peers = append(config.Peers, addressOf(other).String())
	}
	p, err := Open(config)
	check(r.T, err)
	r.Cleanup(func() { check(r.T, p.Close()) })
	return p
}

// electionTime is ample for peers to meet.
const electionTime = 3 * steadyTime

// expectHost waits for peers to meet, and fails unless all name one host, and only it has a server.
func (r *rig) expectHost(host string, peers ...*Party) {
	r.Helper()
	ctx, cancel := context.WithTimeout(r.Context(), electionTime)
	defer cancel()
	for _, p := range peers {
		if err := p.Meet(ctx); err != nil {
			r.Fatalf("%s is still %s: %v", p.config.Player, p.Status(), err)
		}
		if hosts := p.Server() != nil; p.Host() != host || hosts != (p.config.Player == host) {
			r.Fatalf("%s says that %s hosts, want %s; it has a server: %v", p.config.Player, p.Host(), host, hosts)
		}
	}
}

// expectWaiting fails unless a peer has no game after the time that an election takes.
func (r *rig) expectWaiting(p *Party, status string) {
	r.Helper()
	r.pass(electionTime)
	if p.Met() || !strings.Contains(p.Status(), status) {
		r.Fatalf("%s has met: %v, and is %s; want %s", p.config.Player, p.Met(), p.Status(), status)
	}
}

func playerConfig(rt *runtime.Runtime, name string) client.Config {
	seed := fmt.Appendf(nil, "%32s", name)
	return client.Config{
		Runtime: rt, Name: name, Key: ed25519.NewKeyFromSeed(seed), View: terrain.View{Metres: 32, Detail: 8},
	}
}

func join(t *testing.T, config client.Config) (*client.Client, error) {
	c, err := client.Join(t.Context(), config)
	if err == nil {
		t.Cleanup(c.Close)
	}
	return c, err
}

// play joins a guest's own player to the game.
func (r *rig) play(guest *Party) *client.Client {
	r.Helper()
	c, err := join(r.T, guest.Route(playerConfig(r.rt, guest.config.Player)))
	check(r.T, err)
	return c
}

// visit joins a player who is in no party, from a machine, by a peer's address.
func (r *rig) visit(from, peer byte) (*client.Client, error) {
	config := playerConfig(r.rt, string(from))
	config.Address, config.Dial = addressOf(peer).String(), machine{r, from}.dial
	return join(r.T, config)
}

// say returns when the server has confirmed a line of chat.
func say(t *testing.T, c *client.Client) {
	t.Helper()
	done := make(chan error, 1)
	c.Say("hello", func(err error) { done <- err })
	check(t, <-done)
}
