package bench

import (
	"context"
	"io"
	goruntime "runtime"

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
	// WildMobs is how many had appeared by themselves, beside the scenario's own.
	WildMobs int `json:"wild_mobs"`
	// These two are from a second run, which loses 5% of the datagrams each way.
	LossyKBPerSMean float64 `json:"lossy_kb_per_s_mean"`
	LossyTickP99    float64 `json:"lossy_tick_p99_ms"`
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

// lossy is the fraction of datagrams that each scenario's second run loses, each way.
const lossy = 0.05

// Snapshot runs the benchmark.
func Snapshot(ctx context.Context) (*SnapshotResult, error) {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(runtime.Config{}.Procs()))
	rt, result := runtime.New(runtime.Config{}), new(SnapshotResult)
	defer func() { _ = rt.Close() }()
	return result, interleave(ctx, "scenarios", 1, len(scenarios), func(i int) error {
		row, err := scenarios[i].run(ctx, rt, 0)
		if err != nil {
			return err
		}
		lost, err := scenarios[i].run(ctx, rt, lossy)
		row.LossyKBPerSMean, row.LossyTickP99 = lost.KBPerSMean, lost.TickP99
		row.MaxPacket = max(row.MaxPacket, lost.MaxPacket)
		result.Scenarios = append(result.Scenarios, row)
		return err
	})
}

// Describe prints the result for people.
func (r *SnapshotResult) Describe(w io.Writer) {
	var bytes, times []row
	for _, s := range r.Scenarios {
		bytes = append(bytes, row{s.ID, []float64{
			float64(s.WildMobs), s.KBPerSMean, s.LossyKBPerSMean, s.KBPerSGoal, s.KBPerSMax, float64(s.MaxPacket),
		}})
		times = append(times, row{s.ID, []float64{
			s.TickP50, s.TickP99, s.LossyTickP99, s.InputP50, s.Allocs, s.SimAllocs,
		}})
	}
	table(w, "Snapshots for each client, over 400 ticks",
		"scene|wild mobs|mean KB/s|with 5% loss|to beat|max KB/s|max bytes", bytes)
	table(w, "The tick and its snapshots", "scene|p50 ms|p99 ms|with 5% loss|input ms|allocs/tick|in the sim", times)
}
