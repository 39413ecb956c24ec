package server_test

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/replay"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

func TestMain(m *testing.M) {
	// The shared compressor must be made outside every test's bubble.
	cell := new(terrain.Cell)
	cell.Set(0, 0, 0, 2)
	_ = cell.Pack().Unpack(cell)
	goleak.VerifyTestMain(m)
}

// rig is a server and its clients, joined by pipes. They run on a simulated clock, which moves only when
// all are idle. The store is a real SQLite one, which disk can make slow or faulty.
type rig struct {
	*testing.T
	*server.Server
	config  server.Config
	clients []*client.Client
	disk    disk
	air     *air // nil if there are no datagrams

	mu       sync.Mutex
	listener listener
	pipes    []*pipe  // the clients' ends
	origin   net.Addr // where the server sees the next come from, if set
	log      bytes.Buffer
}

func simulate(t *testing.T, config server.Config, test func(*rig)) {
	simulateInAir(t, config, 0, test)
}

// simulateInAir is simulate with datagrams too, unless the seed for their luck is zero.
func simulateInAir(t *testing.T, config server.Config, seed uint64, test func(*rig)) {
	config.World = cmp.Or(config.World, t.TempDir())
	if config.Recipe == (terrain.Recipe{}) {
		config.Recipe.Generator = "flat"
	}
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, config: config}
		if seed != 0 {
			r.air = newAir(seed)
		}
		r.config.Logger = slog.New(slog.NewTextHandler(r, nil))
		r.config.WrapStore(func(s store.Store) store.Store { return faulty{s, &r.disk} })
		r.start()
		defer func() { _ = r.stop() }()
		test(r)
	})
}

func (r *rig) start() { r.check(r.tryStart()) }

func (r *rig) tryStart() error {
	r.mu.Lock()
	r.listener = newListener()
	r.mu.Unlock()
	r.config.Listener = r.listener
	if r.air != nil {
		r.config.Listener = transport.NewDoor(r.listener, r.air.sockets[0])
	}
	r.config.Runtime = runtime.New(runtime.Config{Logger: r.config.Logger})
	started, err := server.Start(r.config)
	if err != nil {
		return errors.Join(err, r.config.Runtime.Close())
	}
	r.Server = started
	return nil
}

func (r *rig) stop() error {
	err := r.Close()
	r.pass(0)
	for _, c := range r.clients {
		c.Close()
	}
	r.clients = nil
	return errors.Join(err, r.config.Runtime.Close())
}

func (r *rig) restart() {
	r.check(r.stop())
	r.start()
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) refused(err error, want string) {
	r.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		r.Errorf("got %v, want %q", err, want)
	}
}

func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(line)
}

func (r *rig) logged(text string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Count(r.log.String(), text)
}

// pass lets simulated time go by.
func (r *rig) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) expect(command, want string) {
	r.Helper()
	if got, err := r.Execute(command); got != want || err != nil {
		r.Errorf("%s gave %q, %v; want %q", command, got, err, want)
	}
}

func (r *rig) dial(context.Context, string, string) (net.Conn, error) {
	end, theirs := net.Pipe()
	ours := &pipe{Conn: end}
	r.mu.Lock()
	r.pipes = append(r.pipes, ours)
	if r.origin != nil {
		theirs = &transport.Brokered{Conn: theirs, Far: r.origin}
	}
	to := r.listener
	r.mu.Unlock()
	select {
	case to.conns <- theirs:
	case <-to.closed:
		return nil, net.ErrClosed
	}
	if r.air == nil {
		return ours, nil
	}
	seeker := func() (transport.Seeker, error) { return r.air.open(), nil }
	return &transport.Brokered{Conn: ours, Far: end.RemoteAddr(), Seeker: seeker}, nil
}

// tasks returns the counts of the tasks of a name, and fails if there has been none.
func (r *rig) tasks(name string) runtime.Counts {
	r.Helper()
	for _, task := range r.config.Runtime.Stats().Tasks {
		if task.Name == name {
			return task.Counts
		}
	}
	r.Fatalf("no task is called %q", name)
	return runtime.Counts{}
}

func keyOf(name string) ed25519.PrivateKey {
	seed := sha256.Sum256([]byte(name))
	return ed25519.NewKeyFromSeed(seed[:])
}

func (r *rig) try(config client.Config) (*client.Client, error) {
	config.Runtime, config.Address, config.Dial = r.config.Runtime, "pipe", r.dial
	if config.Key == nil {
		config.Key = keyOf(config.Name)
	}
	if config.View == (terrain.View{}) {
		config.View = terrain.View{Metres: 32, Detail: 8}
	}
	c, err := client.Join(r.Context(), config)
	if err == nil {
		r.clients = append(r.clients, c)
	}
	return c, err
}

// join returns a player that has been in the world for a second.
func (r *rig) join(config client.Config) *client.Client {
	r.Helper()
	c, err := r.try(config)
	r.check(err)
	r.pass(time.Second)
	return c
}

// raw opens a stream by hand, and sends some messages on it.
func (r *rig) raw(name string, messages ...protocol.Message) *transport.Stream {
	id, err := transport.NewIdentity(keyOf(name))
	r.check(err)
	conn, _ := r.dial(r.Context(), "", "")
	stream, err := transport.Dial(r.Context(), conn, id, protocol.Version)
	r.check(err)
	stream.Established()
	r.Cleanup(func() { stream.Close(); stream.Wait() })
	for _, m := range messages {
		stream.Send(protocol.Encode(nil, m))
	}
	return stream
}

// next skips to a stream's next message of a kind.
func next[M protocol.Message](r *rig, stream *transport.Stream) M {
	r.Helper()
	for {
		frame, err := stream.Receive(protocol.MaxServerMessage)
		r.check(err)
		message, _ := protocol.Decode(frame)
		if m, ok := message.(M); ok {
			return m
		}
	}
}

func at(x, y, z int32) terrain.BlockPos { return terrain.BlockPos{X: x, Y: y, Z: z} }

// wait starts a request, and returns its answer.
func wait(start func(done func(error))) error {
	result := make(chan error, 1)
	start(func(err error) { result <- err })
	return <-result
}

func edit(c *client.Client, at terrain.BlockPos, block string) error {
	return wait(func(done func(error)) { c.Edit(at, block, done) })
}

func say(c *client.Client, text string) error {
	return wait(func(done func(error)) { c.Say(text, done) })
}

func (r *rig) run(commands ...string) (last string) {
	r.Helper()
	for _, command := range commands {
		var err error
		last, err = r.Execute(command)
		r.check(err)
	}
	return last
}

func (r *rig) fails(command, want string) {
	r.Helper()
	_, err := r.Execute(command)
	r.refused(err, want)
}

// replay stops the server, and fails unless its recording ends on the same hash.
func (r *rig) replay() (events []replay.Event) {
	r.Helper()
	hash := r.run("pause", "hash")
	r.check(r.Close())
	file, err := os.Open(r.config.Record)
	r.check(err)
	result, err := replay.Replay(r.Context(), file, func(e replay.Event) error {
		events = append(events, e)
		return nil
	})
	r.check(errors.Join(err, file.Close()))
	if !result.Verified || !result.Complete || result.Hash != hash {
		r.Errorf("the world's hash is %s, and the replay gave %+v", hash, result)
	}
	return events
}

func recorded(t *testing.T, config server.Config) server.Config {
	config.Record = filepath.Join(t.TempDir(), "replay")
	return config
}

func (r *rig) sees(c *client.Client, at terrain.BlockPos, want string) {
	r.Helper()
	if block, lod, held := c.Peek(at); block.String() != want || !held {
		r.Errorf("the client has %v at %v, level %d; want %s", block, at, lod, want)
	}
}
