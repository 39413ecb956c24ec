package server_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/repair"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/server"
	"terrace.example/terrace/terrain"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the fault simulation")
	seeds     = flag.Uint64("seeds", 4, "how many seeds it runs")
	rounds    = flag.Int("rounds", 150, "how many things happen under each")
)

// TestFaults plays at random over a bad network and a bad disk. Streams are cut and held up, and datagrams
// are lost, late, repeated and out of order. The seed chooses what is done and what goes wrong, though not
// how goroutines interleave: for that, a failure keeps its replay.
func TestFaults(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { playWithFaults(t, seed) })
	}
}

func playWithFaults(t *testing.T, seed uint64) {
	config := recorded(t, server.Config{Recipe: terrain.Recipe{Seed: fmt.Sprint(seed)}, Mode: game.Mode(seed % 2)})
	defer func() {
		if t.Failed() {
			kept := filepath.Join(os.TempDir(), fmt.Sprintf("terrace-seed-%d.replay", seed))
			_ = os.Rename(config.Record, kept)
			t.Logf("to run it again: go test ./server -run TestFaults -seed %d -seeds 1 -rounds %d", seed, *rounds)
			t.Logf("its replay is %s", kept)
		}
	}()
	simulateInAir(t, config, seed+1, func(r *rig) {
		f := &faults{
			rig:     r,
			random:  rand.New(rand.NewPCG(seed, 0)),
			owners:  map[protocol.EntityID]string{},
			touched: map[terrain.CellPos]bool{},
		}
		f.run()
	})
}

type faults struct {
	*rig
	random *rand.Rand
	// owners is what each ID has stood for, and latest each player's.
	owners  map[protocol.EntityID]string
	latest  [4]protocol.EntityID
	touched map[terrain.CellPos]bool
}

func (f *faults) upTo(d time.Duration) time.Duration { return time.Duration(f.random.Int64N(int64(d))) }

func (f *faults) run() {
	for i := range f.latest {
		name := fmt.Sprint("p", i)
		// The first keeps to its streams.
		lag, loss := f.upTo(200*time.Millisecond), f.random.Float64()/4
		f.join(client.Config{Name: name, Lag: lag, Loss: loss, NoUDP: i == 0, Rejoin: time.Hour})
		f.rig.run("give "+name+" brick 200", "give "+name+" sand 100", "give "+name+" water 10")
	}
	f.air.set(f.badWeather())
	for range *rounds {
		f.happen(f.random.IntN(len(f.latest)))
		f.pass(f.upTo(300 * time.Millisecond))
		f.checkIDs()
	}
	f.disk.full.Store(false)
	f.disk.readDelay.Store(0)
	f.air.set(f.badWeather())
	for _, c := range f.clients {
		c.Steer(protocol.Controls{}, nil)
	}
	f.pass(30 * time.Second)
	f.rig.run("pause")
	f.pass(5 * time.Second)
	for _, c := range f.clients {
		f.checkPlayer(c)
	}
	if n := f.air.counts(); n.lost == 0 || n.repeated == 0 || n.overtaken == 0 || !f.clients[1].Stats().Datagrams {
		f.Errorf("datagrams were not put to the test: %+v, and p1 ended with %+v", n, f.clients[1].Stats())
	}
	f.replay()
	if report, err := repair.Check(f.Context(), store.Location{Dir: f.config.World}); err != nil || !report.OK {
		f.Errorf("the world is %+v: %v", report, err)
	}
}

func (f *faults) badWeather() weather {
	return weather{
		loss:    0.02 + f.random.Float64()/4,
		repeats: 0.02 + f.random.Float64()/4,
		delay:   2*protocol.TickPeriod + f.upTo(300*time.Millisecond),
	}
}

// recentPipe returns one of the streams that are likely to be in use.
func (f *faults) recentPipe() *pipe {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.pipes[len(f.pipes)-1-f.random.IntN(2*len(f.latest))]
}

func (f *faults) happen(i int) {
	c, random := f.clients[i], f.random
	feet := c.Self().Predicted.Pos.Block()
	near := feet.Offset(random.Int32N(7)-3, random.Int32N(5)-2, random.Int32N(7)-3)
	f.touched[near.Cell(0)] = true
	try := func(format string, args ...any) { _, _ = f.Execute(fmt.Sprintf(format, args...)) } // faults may refuse it
	switch n := random.IntN(112); {
	case c.Game().Health == 0:
		c.Respawn(nil)
	case n < 35:
		c.Steer(protocol.Toward(2*random.Float64()-1, 2*random.Float64()-1, protocol.Buttons(random.IntN(8))), nil)
	case n < 72:
		c.Edit(near, []string{"air", "air", "air", "brick", "brick", "sand", "water"}[random.IntN(7)], nil)
	case n < 77:
		block := []string{"air", "glass"}[n%2]
		try("fill %d %d %d %d %d %d %s", near.X, near.Y, near.Z, near.X+5, near.Y+3, near.Z+5, block)
	case n < 83:
		x, z := feet.X+random.Int32N(600)-300, feet.Z+random.Int32N(600)-300
		y, _ := f.Execute(fmt.Sprintf("surface %d %d", x, z))
		try("tp p%d %d %s %d", i, x, y, z)
	case n < 89:
		_ = f.recentPipe().Close()
	case n < 96:
		f.disk.readDelay.Store(int64(f.upTo(2*time.Second)) * int64(n%2))
	case n < 100:
		f.disk.full.Store(n == 99)
	case n < 106:
		f.recentPipe().hold(f.upTo(time.Second))
	case n < 111:
		f.air.set(f.badWeather())
	default:
		f.air.set(weather{loss: 1})
	}
}

func (f *faults) checkIDs() {
	claim := func(id protocol.EntityID, owner string) {
		if was := cmp.Or(f.owners[id], owner); was != owner {
			f.Fatalf("entity %d was %s, and is %s", id, was, owner)
		}
		f.owners[id] = owner
	}
	for i, c := range f.clients {
		id := c.Self().ID
		f.check(c.Err())
		if id < f.latest[i] {
			f.Fatalf("p%d was entity %d, and is %d", i, f.latest[i], id)
		}
		f.latest[i] = id
		claim(id, fmt.Sprint("player p", i))
		for _, e := range c.Entities(nil) {
			claim(e.ID, e.Kind.String()+" "+e.Name)
		}
	}
}

// checkPlayer compares a client with the server, in the cells around it and in all that were edited.
func (f *faults) checkPlayer(c *client.Client) {
	body := c.Self().Confirmed
	if c.Rejoining() != nil || c.Stats().PendingCells != 0 || body.Stance&(protocol.OnGround|protocol.Swimming) == 0 {
		f.Fatalf("a player ended as %+v, with %+v: %v", body, c.Stats(), c.Rejoining())
	}
	box, feet := move.PlayerSize.Box(body.Pos), body.Pos.Block()
	for pos := range terrain.BoxOf(feet.Offset(-9, -9, -9), feet.Offset(9, 9, 9)).Cells() {
		f.touched[pos] = true
	}
	f.check(f.Visit(maps.Keys(f.touched), func(pos terrain.CellPos, cell *terrain.Cell) {
		if _, lod, held := c.Peek(pos.Origin()); !held || lod != 0 {
			return
		}
		for i := range int32(terrain.Columns * terrain.CellSize) {
			at := pos.Origin().Offset(i&31, i>>5&31, i>>10)
			want := cell.At(at.Local(0))
			if got, _, _ := c.Peek(at); got != want {
				f.Errorf("a client has %v at %v, and the server %v", got, at, want)
				return
			}
			overlaps := func(part terrain.Extent) bool { return move.PartBox(at, part).Overlaps(box) }
			if want.Solid() && slices.ContainsFunc(want.Info().Collision, overlaps) {
				f.Errorf("a player at %v is inside the %v at %v", body.Pos.Metres(), want, at)
			}
		}
	}))
	// Nobody digs or fills their way further down than this, so anyone lower has fallen through.
	if surface, _ := strconv.Atoi(f.rig.run(fmt.Sprintf("surface %d %d", feet.X, feet.Z))); int(feet.Y) < surface-100 {
		f.Errorf("a player is at %v, under a surface at %d", feet, surface)
	}
}
