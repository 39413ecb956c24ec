package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/bots/swarm"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// CapacityResult is how many players of each kind a server carried, while their clients shared its machine.
type CapacityResult struct {
	Wanderers int `json:"wanderers"`
	Explorers int `json:"explorers"`
	// These two say what failed with more: "input", "ticks", "terrain" or "refused". If it is "time", nothing had
	// when the trial ended.
	WanderersLimit string  `json:"wanderers_limit"`
	ExplorersLimit string  `json:"explorers_limit"`
	Cores          float64 `json:"cores"`
}

// trial is one kind of player, of whom more and more join.
type trial struct {
	options swarm.Options
	// It starts with first, and then grows by half, but by no more than step.
	first, step int
	// share is its part of the time, after which no new size is tried. The shares leave time to stop.
	share float64
	// behind, unless it is zero, is how many cells the median player may lack.
	behind int
}

var (
	wandering = trial{
		options: swarm.Options{Client: client.Config{View: terrain.View{Metres: 32}}, Area: 512},
		first:   100, step: 300, share: 0.5,
	}
	// Explorers start so far apart that none makes terrain for another. A face of one level's box is 64 cells.
	exploring = trial{
		options: swarm.Options{
			Client: client.Config{View: terrain.View{Metres: 4096, Detail: 8}}, Explore: true, Apart: 20_000,
		},
		first: 4, step: 100, share: 0.35, behind: 256,
	}
)

const (
	// Each size is watched for watchTime. One that fails is watched up to retries times more, as joining costs
	// more than playing does.
	watchTime, retries = 1500 * time.Millisecond, 2
	// promisedInput is the p99 in milliseconds, and leastRate the ticks a second that count as all of them.
	promisedInput, leastRate = 10, protocol.TicksPerSecond * 0.95
)

// Capacity finds how many wanderers a server on this machine carries, and then how many explorers. It
// takes about as long as it is told to.
func Capacity(ctx context.Context, rt *runtime.Runtime, lasts time.Duration) (_ *CapacityResult, err error) {
	result := &CapacityResult{Cores: rt.Cores()}
	result.Wanderers, result.WanderersLimit, err = wandering.run(ctx, rt, lasts)
	if err != nil {
		return nil, err
	}
	result.Explorers, result.ExplorersLimit, err = exploring.run(ctx, rt, lasts)
	return result, err
}

func (t trial) run(
	ctx context.Context, rt *runtime.Runtime, lasts time.Duration,
) (carried int, limit string, err error) {
	dir, err := os.MkdirTemp("", "capacity-")
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	server, err := startServer(ctx, dir, "--seed", "42", "--max-players", "100000")
	if err != nil {
		return 0, "", err
	}
	defer func() { err = errors.Join(err, server.stop()) }()
	t.options.Client.Runtime, t.options.Client.Address = rt, server.address
	crowd := swarm.New(t.options)
	defer crowd.Leave()

	timed, cancel := context.WithTimeout(ctx, time.Duration(t.share*float64(lasts)))
	defer cancel()
	for size := t.first; ; size += min(size/2, t.step) {
		refusal := crowd.Grow(timed, size)
		switch {
		case timed.Err() != nil:
			return carried, "time", ctx.Err()
		case refusal != nil && carried == 0:
			return 0, "", refusal
		case refusal != nil:
			return carried, "refused", nil
		}
		fault := t.watch(ctx, crowd)
		if fault != "" {
			return carried, fault, ctx.Err()
		}
		carried = size
	}
}

// watch returns what is wrong with the swarm's play, or nothing.
func (t trial) watch(ctx context.Context, crowd *swarm.Swarm) (fault string) {
	for range 1 + retries {
		fault = t.judge(crowd.Watch(ctx, watchTime))
		if fault == "" {
			break
		}
	}
	return fault
}

func (t trial) judge(r *swarm.Result) (fault string) {
	switch {
	case r.Dropped > 0 || r.TicksPerS < leastRate:
		return "ticks"
	case r.InputP99 > promisedInput:
		return "input"
	case t.behind != 0 && r.PendingCells > t.behind:
		return "terrain"
	}
	return ""
}

var limitWords = map[string]string{
	"input":   "with more, input took over 10 ms",
	"ticks":   "with more, ticks fell behind",
	"terrain": "with more, terrain fell behind",
	"refused": "the server refused more",
	"time":    "at least; nothing had failed when the time was up, so try a longer --duration",
}

// Describe prints the result for people.
func (r *CapacityResult) Describe(w io.Writer) {
	_, _ = fmt.Fprintf(w, "On %g cores, which their clients shared, a server carried either of these:\n", r.Cores)
	_, _ = fmt.Fprintf(w, "%6d wanderers, who walk about a square of 512 m (%s)\n",
		r.Wanderers, limitWords[r.WanderersLimit])
	_, _ = fmt.Fprintf(w, "%6d explorers, who fly over new land at 50 m/s and see 4 km (%s)\n",
		r.Explorers, limitWords[r.ExplorersLimit])
	_, _ = fmt.Fprintln(w, "With players on their own machines it carries more.")
}
