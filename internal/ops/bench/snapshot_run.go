package bench

import (
	"context"
	"math/rand/v2"
	"time"

	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	measuredTicks = 400
	// warmTicks lets everyone land and enter, and the wild creatures appear, before measuring.
	warmTicks = 60
	ackDelay  = 3
)

// replication is one run of a scenario: a crowd, and the server's end of each of its clients.
type replication struct {
	*crowd
	rt        *runtime.Runtime
	radius    int
	loss      float64
	luck      *rand.Rand
	watchers  []watcher
	census    snapshot.Census
	broadcast *snapshot.Broadcast
	sent      chan struct{}

	times, inputs     []time.Duration
	allocs, simAllocs uint64
}

type watcher struct {
	viewer   snapshot.Viewer
	sealer   *transport.Sealer
	packet   []byte
	snapshot protocol.Snapshot
	state    protocol.State
	// acks has what the client would have acknowledged at each of the latest ticks.
	acks [ackDelay + 1]ack
	// second has the sizes of the latest second's datagrams.
	second           [protocol.TicksPerSecond]int
	total, most, max int
}

// ack is those two fields of a [protocol.Input].
type ack struct {
	newest  protocol.Tick
	earlier uint32
}

// run loses a fraction of the snapshots, and of the input that acknowledges them.
func (s scenario) run(ctx context.Context, rt *runtime.Runtime, loss float64) (ScenarioRow, error) {
	r := &replication{
		crowd: newCrowd(s), rt: rt, radius: s.radius, loss: loss, luck: rand.New(rand.NewPCG(2, 2)),
		watchers: make([]watcher, s.players), sent: make(chan struct{}, 1),
	}
	for i := range r.watchers {
		sealer, err := transport.NewSealer(make([]byte, 16), make([]byte, 16))
		if err != nil {
			return ScenarioRow{}, err
		}
		r.watchers[i].sealer = sealer
		r.watchers[i].packet = make([]byte, 0, transport.MaxDatagram)
	}
	r.broadcast = snapshot.NewBroadcast(rt, r.send, func(time.Duration) { r.sent <- struct{}{} })
	for r.world.Tick() < warmTicks+measuredTicks && ctx.Err() == nil {
		r.beat(r.world.Tick() >= warmTicks)
	}
	return r.row(s), ctx.Err()
}

func (r *replication) beat(counted bool) {
	r.prepare(counted)
	first, start := mallocs(), time.Now()
	r.steer()
	input := time.Since(start)
	start = time.Now()
	r.tick()
	took, second := time.Since(start), mallocs()
	start = time.Now()
	r.publish()
	took += time.Since(start)
	if counted {
		r.allocs += mallocs() - second
		r.simAllocs += second - first
		r.times = append(r.times, took)
		r.inputs = append(r.inputs, input)
	}
	for i := range r.watchers {
		r.deliver(&r.watchers[i], counted)
	}
}

// publish does what a server does at the end of a beat, but for the sockets.
func (r *replication) publish() {
	r.census.Begin(r.world.Tick())
	for i, e := range r.world.Entities() { // the players joined first
		if !e.Hidden {
			body, look := e.Shown()
			r.census.Add(&snapshot.Entity{
				ID: e.ID, Kind: e.Kind, Name: e.Name, Body: body, Look: look,
				Appearance: r.world.Appearance(e), Guise: r.world.Guise(e),
			})
		}
		if e.Player != nil {
			w := &r.watchers[i]
			w.viewer.Self, w.viewer.Pos, w.viewer.Radius = e.ID, e.Body.Pos, r.radius
			w.snapshot.State = nil
			if e.Player.NeedsState() {
				w.state = e.State()
				w.snapshot.State = &w.state
			}
			r.broadcast.Add(&w.viewer)
		}
	}
	r.census.End()
	r.broadcast.Start(r.rt.Now())
	<-r.sent
}

func (r *replication) send(sender *snapshot.Sender, i int) {
	w := &r.watchers[i]
	w.packet = w.sealer.Seal(w.packet[:0], sender.Frame(&r.census, &w.viewer, &w.snapshot))
}

// deliver stands for the network and the client. A datagram's bytes count whether or not it arrives.
func (r *replication) deliver(w *watcher, counted bool) {
	tick := r.world.Tick()
	copy(w.acks[:], w.acks[1:])
	snapshotArrives := r.luck.Float64() >= r.loss
	inputArrives := r.luck.Float64() >= r.loss
	if snapshotArrives {
		last := &w.acks[ackDelay]
		*last = ack{tick, (last.earlier<<1 | 1) << (tick - last.newest - 1)}
	}
	if inputArrives {
		w.viewer.Ack, w.viewer.Earlier = w.acks[0].newest, w.acks[0].earlier
	}
	w.second[tick%protocol.TicksPerSecond] = len(w.packet)
	lastSecond := 0
	for _, size := range w.second {
		lastSecond += size
	}
	w.most, w.max = max(w.most, lastSecond), max(w.max, len(w.packet))
	if counted {
		w.total += len(w.packet)
	}
}

func (r *replication) row(s scenario) ScenarioRow {
	row := ScenarioRow{
		ID: s.id, KBPerSGoal: s.toBeat, WildMobs: len(r.world.Entities()) - s.players - s.mobs,
		Allocs: float64(r.allocs) / measuredTicks, SimAllocs: float64(r.simAllocs) / measuredTicks,
	}
	total := r.replyBytes
	for i := range r.watchers {
		w := &r.watchers[i]
		total += w.total
		row.KBPerSMax = max(row.KBPerSMax, float64(w.most)/1000)
		row.MaxPacket = max(row.MaxPacket, w.max)
	}
	const seconds = measuredTicks / protocol.TicksPerSecond
	row.KBPerSMean = measure.Round(float64(total) / 1000 / float64(s.players) / seconds)
	row.InputP50 = measure.Percentile(r.inputs, 0.5)
	row.TickP50, row.TickP99 = measure.Percentile(r.times, 0.5), measure.Percentile(r.times, 0.99)
	return row
}

func replySize(e *sim.Entity) int {
	return len(protocol.Encode(nil, new(e.State()))) + transport.Overhead
}
