package bench

import (
	"context"
	"io"
	goruntime "runtime"
	"time"

	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// SnapshotResult is the cost of replication in each scenario.
type SnapshotResult struct {
	Scenarios []ScenarioRow `json:"scenes"`
}

// ScenarioRow is one scenario. Bytes are those of whole datagrams, and a KB is 1,000.
type ScenarioRow struct {
	ID string `json:"id"`
	// KBPerSMean includes the replies to changes of input. KBPerSMax is the most snapshot bytes that
	// any client got in any second.
	KBPerSMean float64 `json:"kb_per_s_mean"`
	KBPerSMax  float64 `json:"kb_per_s_max"`
	KBPerSGoal float64 `json:"kb_per_s_to_beat"`
	MaxPacket  int     `json:"max_packet_bytes"`
	// TickP50 and TickP99 cover the tick, and making and sealing every snapshot.
	TickP50 float64 `json:"tick_p50_ms"`
	TickP99 float64 `json:"tick_p99_ms"`
	// InputP50 is applying everyone's steps for one tick, which a server does as they arrive.
	InputP50 float64 `json:"input_p50_ms"`
	// Allocs is in publishing and in snapshots, and SimAllocs in the simulation, as cells come and go.
	Allocs    float64 `json:"allocs_per_tick"`
	SimAllocs float64 `json:"sim_allocs_per_tick"`
}

type scenario struct {
	id                            string
	players, mobs, square, radius int
	toBeat                        float64
}

var scenarios = []scenario{
	{"quiet-field-25", 400, 0, 640, 90, 1.33},
	{"busy-hunting-70", 400, 0, 380, 90, 2.65},
	{"crowded-town-300", 1000, 0, 226, 70, 9.40},
	{"channel-1000p-4000m", 1000, 4000, 1024, 90, 4.80},
	{"town-crowd-1000p-4000m", 1000, 4000, 256, 70, 9.57},
}

const (
	measuredTicks = 400
	// warmTicks lets everyone land and enter before measuring.
	warmTicks = 40
	ackDelay  = 3
)

// Snapshot runs the benchmark.
func Snapshot(ctx context.Context) (*SnapshotResult, error) {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(runtime.Config{}.Procs()))
	rt, result := runtime.New(runtime.Config{}), new(SnapshotResult)
	defer func() { _ = rt.Close() }()
	return result, interleave(ctx, "scenarios", 1, len(scenarios), func(i int) error {
		row, err := scenarios[i].run(ctx, rt)
		result.Scenarios = append(result.Scenarios, row)
		return err
	})
}

// watcher is the server's end of one client.
type watcher struct {
	viewer           snapshot.Viewer
	sealer           *transport.Sealer
	frame, packet    []byte
	snapshot         protocol.Snapshot
	second           [protocol.TicksPerSecond]int
	total, most, max int
}

func (s scenario) run(ctx context.Context, rt *runtime.Runtime) (ScenarioRow, error) {
	crowd, watchers := newCrowd(s), make([]watcher, s.players)
	for i := range watchers {
		sealer, err := transport.NewSealer(make([]byte, 16), make([]byte, 16))
		if err != nil {
			return ScenarioRow{}, err
		}
		watchers[i].sealer = sealer
		watchers[i].frame = make([]byte, 0, transport.MaxDatagram)
		watchers[i].packet = make([]byte, 0, transport.MaxDatagram)
	}
	var view snapshot.Census
	var tick protocol.Tick
	sent := make(chan struct{}, 1)
	broadcast := snapshot.NewBroadcast(rt,
		func(e *snapshot.Encoder, i int) { watchers[i].send(e, &view, tick) },
		func(time.Duration) { sent <- struct{}{} },
	)
	var times, inputs []time.Duration
	var allocs, simAllocs uint64
	for tick < warmTicks+measuredTicks && ctx.Err() == nil {
		crowd.prepare(tick > warmTicks)
		first, start := mallocs(), time.Now()
		crowd.steer()
		inputs = append(inputs, time.Since(start))
		start = time.Now()
		crowd.tick()
		took, second := time.Since(start), mallocs()
		start = time.Now()
		tick = crowd.world.Tick()
		view.Begin(tick)
		for i, e := range crowd.world.Entities() {
			view.Add(snapshot.Entity{ID: e.ID, Kind: e.Kind, Name: e.Name, Body: e.Shown(), Look: e.Look})
			if e.Player != nil {
				v := &watchers[i].viewer
				v.Self, v.Pos, v.Radius = e.ID, e.Body.Pos, s.radius
				v.Ack = max(tick, ackDelay+1) - ackDelay - 1
				broadcast.Add(v)
			}
		}
		view.End()
		broadcast.Start(rt.Now())
		<-sent
		took += time.Since(start)
		if tick > warmTicks {
			allocs += mallocs() - second
			simAllocs += second - first
			times = append(times, took)
		}
	}
	row := ScenarioRow{
		ID: s.id, KBPerSGoal: s.toBeat,
		Allocs: float64(allocs) / measuredTicks, SimAllocs: float64(simAllocs) / measuredTicks,
	}
	total := crowd.replyBytes
	for i := range watchers {
		w := &watchers[i]
		total += w.total
		row.KBPerSMax = max(row.KBPerSMax, float64(w.most)/1000)
		row.MaxPacket = max(row.MaxPacket, w.max)
	}
	const seconds = measuredTicks / protocol.TicksPerSecond
	row.KBPerSMean = measure.Round(float64(total) / 1000 / float64(s.players) / seconds)
	row.InputP50 = measure.Percentile(inputs, 0.5)
	row.TickP50, row.TickP99 = measure.Percentile(times, 0.5), measure.Percentile(times, 0.99)
	return row, ctx.Err()
}

func (w *watcher) send(e *snapshot.Encoder, view *snapshot.Census, tick protocol.Tick) {
	e.Encode(view, &w.viewer, &w.snapshot)
	w.frame = protocol.Encode(w.frame[:0], &w.snapshot)
	size, lastSecond := len(w.sealer.Seal(w.packet[:0], w.frame)), 0
	w.second[tick%protocol.TicksPerSecond] = size
	for _, n := range w.second {
		lastSecond += n
	}
	w.most, w.max = max(w.most, lastSecond), max(w.max, size)
	if tick > warmTicks {
		w.total += size
	}
}

func replySize(e *sim.Entity) int {
	return len(protocol.Encode(nil, new(e.State()))) + transport.Overhead
}

// Describe prints the result for people.
func (r *SnapshotResult) Describe(w io.Writer) {
	var rows []row
	for _, s := range r.Scenarios {
		rows = append(rows, row{s.ID, []float64{
			s.KBPerSMean, s.KBPerSGoal, s.KBPerSMax, float64(s.MaxPacket),
			s.TickP50, s.TickP99, s.InputP50, s.Allocs, s.SimAllocs,
		}})
	}
	table(w, "Snapshots for each client, over 400 ticks",
		"scene|mean KB/s|to beat|max KB/s|max bytes|tick p50 ms|p99 ms|input ms|allocs/tick|in the sim", rows)
}
