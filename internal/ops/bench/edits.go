package bench

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// EditsOptions describes a run of single edits through a real server's console.
type EditsOptions struct {
	// World is a folder for a new world, which is left there.
	World string
	Edits int
	// Rate is the edits offered in a second, or zero for as many as are taken.
	Rate int
	// Area is the edge of the square that they are scattered over, in metres. They are 32 m deep.
	Area int
	// Flags are passed on to the server.
	Flags []string
}

// EditsResult is how the edits, and a walking player beside them, fared.
type EditsResult struct {
	Edits     int     `json:"edits"`
	EditsPerS float64 `json:"edits_per_s"`
	// An edit's wait is from when it was due to be sent until its ok.
	ConfirmP50 float64 `json:"confirm_p50_ms"`
	ConfirmP99 float64 `json:"confirm_p99_ms"`
	InputP50   float64 `json:"input_p50_ms"`
	InputP99   float64 `json:"input_p99_ms"`
}

// Describe prints the result for people.
func (r *EditsResult) Describe(w io.Writer) {
	table(w, "Single edits, each confirmed on disk", "edits|a second|confirm p50 ms|p99 ms|input p50 ms|p99 ms",
		[]row{{strconv.Itoa(r.Edits), []float64{r.EditsPerS, r.ConfirmP50, r.ConfirmP99, r.InputP50, r.InputP99}}})
}

// Edits starts this program again as a server, and measures it.
func Edits(ctx context.Context, rt *runtime.Runtime, o EditsOptions) (_ *EditsResult, err error) {
	server, err := startServer(ctx, o.World, append([]string{"--generator", "flat"}, o.Flags...)...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, server.stop()) }()
	answers := server.answers
	name := fmt.Sprintf("bystander-%08x", rand.Uint32()) // its key is new, and a database may know earlier ones
	config := client.Config{Runtime: rt, Name: name, Address: server.address, View: terrain.View{Metres: 64}}
	player, err := client.Join(ctx, config)
	if err != nil {
		return nil, err
	}
	defer player.Close()
	trips := timeInput(rt, player)

	began, sent := time.Now(), make(chan time.Time, 1<<16)
	go offer(server.console, o, began, sent)
	var waits []time.Duration
	for due := range sent {
		if !answers.Scan() || answers.Text() != "ok" {
			err = cmp.Or(err, fmt.Errorf("an edit was answered with %q", answers.Text()))
		}
		waits = append(waits, time.Since(due))
	}
	input := trips()
	return &EditsResult{
		Edits:      o.Edits,
		EditsPerS:  measure.Round(float64(o.Edits) / time.Since(began).Seconds()),
		ConfirmP50: measure.Percentile(waits, 0.5),
		ConfirmP99: measure.Percentile(waits, 0.99),
		InputP50:   measure.Percentile(input, 0.5),
		InputP99:   measure.Percentile(input, 0.99),
	}, err
}

// offer writes the edits, and tells when each was due.
func offer(to io.Writer, o EditsOptions, began time.Time, sent chan<- time.Time) {
	defer close(sent)
	random := rand.New(rand.NewPCG(1, 1))
	blocks := []string{"brick", "planks", "glass", "log", "marble"}
	console := bufio.NewWriter(to)
	for i := range o.Edits {
		due := time.Now()
		if o.Rate > 0 {
			due = began.Add(time.Duration(i) * time.Second / time.Duration(o.Rate))
		}
		if time.Until(due) > 0 {
			_ = console.Flush() // a failure shows as a missing answer
			time.Sleep(time.Until(due))
		}
		sent <- due
		x, y, z := random.IntN(o.Area), 32+random.IntN(32), random.IntN(o.Area)
		_, _ = fmt.Fprintf(console, "setblock %d %d %d %s\n", x, y, z, blocks[i%len(blocks)])
	}
	_ = console.Flush()
}

// timeInput reverses a player 25 times a second. The function that it returns stops that, and gives
// the round trips.
func timeInput(rt *runtime.Runtime, player *client.Client) func() []time.Duration {
	var mu sync.Mutex
	var trips []time.Duration
	way := 1.0
	turn := func(*runtime.Turn) {
		start := time.Now()
		way = -way
		player.Steer(protocol.Toward(way, 0, 0), func(error) {
			mu.Lock()
			defer mu.Unlock()
			trips = append(trips, time.Since(start))
		})
	}
	loop := rt.Every(40*time.Millisecond, runtime.Task{Name: "steer a bot", Tier: 1, Lane: rt.NewLane(), Run: turn})
	return func() []time.Duration {
		loop.Cancel()
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(trips)
	}
}
