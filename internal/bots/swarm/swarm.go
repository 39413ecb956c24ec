// Package swarm loads a server with real clients, and measures what they get.
package swarm

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/runtime"
)

// Options describes a run.
type Options struct {
	// Client is each player's configuration, less its name and key.
	Client   client.Config
	Players  int
	Duration time.Duration
	Explore  bool
	Area     float64
}

// Result is what a run measured, from when the last player had joined.
type Result struct {
	Joined  int `json:"joined"`
	Refused int `json:"refused"`
	Dropped int `json:"dropped"`
	// Reason is why the first player was refused or dropped.
	Reason     string  `json:"reason,omitempty"`
	Inputs     int     `json:"inputs"`
	InputP50   float64 `json:"input_p50_ms"`
	InputP99   float64 `json:"input_p99_ms"`
	TicksPerS  float64 `json:"ticks_per_s"`
	KBPerSMean float64 `json:"kb_per_s_mean"`
	KBPerSMax  float64 `json:"kb_per_s_max"`
	Mismatches int     `json:"mismatches"`
}

// Describe prints the result for people.
func (r *Result) Describe(w io.Writer) {
	_, _ = fmt.Fprintf(w, "joined     %d (%d refused, %d dropped) %s\n", r.Joined, r.Refused, r.Dropped, r.Reason)
	_, _ = fmt.Fprintf(w, "input      p50 %g ms, p99 %g ms, of %d changes\n", r.InputP50, r.InputP99, r.Inputs)
	_, _ = fmt.Fprintf(w, "ticks      %g a second\n", r.TicksPerS)
	_, _ = fmt.Fprintf(w, "snapshots  mean %g KB/s, at most %g\n", r.KBPerSMean, r.KBPerSMax)
	_, _ = fmt.Fprintf(w, "mismatches %d\n", r.Mismatches)
}

const (
	// joining is how many players join at once.
	joining = 4
	// maxSamples bounds the memory of a long run, which then keeps a fair sample.
	maxSamples = 1 << 20
)

type swarm struct {
	Options
	mu      sync.Mutex
	members []*member
	result  Result
	samples []time.Duration
	timing  bool
}

type member struct {
	*client.Client
	pilot       runtime.Handle
	first, last client.Stats
}

// Run joins the players, lets them play, and leaves. It fails only if none could join.
func Run(ctx context.Context, options Options) (*Result, error) {
	s := &swarm{Options: options}
	defer s.leave()
	err := s.join(ctx)
	if len(s.members) == 0 {
		return nil, cmp.Or(ctx.Err(), err)
	}
	s.watch(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timing = false
	s.result.InputP50, s.result.InputP99 = measure.Percentile(s.samples, 0.5), measure.Percentile(s.samples, 0.99)
	return new(s.result), nil
}

func (s *swarm) join(ctx context.Context) (failure error) {
	bar, run := measure.Progress("joining", int64(s.Players)), rand.N(1<<20)
	var joiners sync.WaitGroup
	for first := range joining {
		joiners.Go(func() {
			for i := first; i < s.Players && ctx.Err() == nil; i += joining {
				config := s.Client
				config.Name = fmt.Sprintf("swarm-%05x-%d", run, i)
				c, err := client.Join(ctx, config)
				s.mu.Lock()
				_ = bar.Add(1)
				if err != nil {
					failure = cmp.Or(failure, err)
					s.result.Refused++
					s.result.Reason = failure.Error()
				} else {
					heading := 2 * math.Pi * float64(i) / float64(s.Players)
					pilot := &bot.Pilot{Explore: s.Explore, Heading: heading, Area: s.Area, Timed: s.timed}
					s.members = append(s.members, &member{Client: c, pilot: pilot.Start(config.Runtime, c)})
				}
				s.mu.Unlock()
			}
		})
	}
	joiners.Wait()
	s.result.Joined = len(s.members)
	return failure
}

func (s *swarm) timed(took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.timing {
		return
	}
	s.result.Inputs++
	if len(s.samples) < maxSamples {
		s.samples = append(s.samples, took)
	} else if i := rand.N(s.result.Inputs); i < maxSamples {
		s.samples[i] = took
	}
}

// watch waits out the run, and looks at every client each second.
func (s *swarm) watch(ctx context.Context) {
	for _, m := range s.members {
		m.first = m.Stats()
		m.last = m.first
	}
	s.mu.Lock()
	s.timing = true
	s.mu.Unlock()
	seconds := max(int64(s.Duration/time.Second), 1)
	bar, start := measure.Progress("playing", seconds), time.Now()
	var most, elapsed float64
	for second := int64(1); second <= seconds && ctx.Err() == nil; second++ {
		due := start.Add(s.Duration * time.Duration(second) / time.Duration(seconds))
		select {
		case <-time.After(time.Until(due)):
		case <-ctx.Done():
		}
		span := time.Since(start).Seconds() - elapsed
		for _, m := range s.members {
			stats := m.Stats()
			rate := float64(stats.SnapshotBytes-m.last.SnapshotBytes) / max(span, min(s.Duration.Seconds(), 1))
			most = max(most, rate)
			m.last = stats
		}
		elapsed += span
		_ = bar.Add(1)
	}
	s.sumUp(elapsed, most)
}

// sumUp fills in the result, given the seconds that the run took and the most bytes that a client got in a second.
func (s *swarm) sumUp(elapsed, most float64) {
	r := &s.result
	var bytes, ticks float64
	for _, m := range s.members {
		if err := m.Err(); err != nil {
			r.Dropped++
			r.Reason = cmp.Or(r.Reason, err.Error())
		}
		bytes += float64(m.last.SnapshotBytes - m.first.SnapshotBytes)
		ticks += float64(m.last.Tick - m.first.Tick)
		r.Mismatches += m.last.Mismatches
	}
	total := elapsed * float64(len(s.members))
	r.KBPerSMax, r.KBPerSMean = measure.Round(most/1000), measure.Round(bytes/1000/total)
	r.TicksPerS = measure.Round(ticks / total)
	if r.Reason != "" {
		s.Client.Logger.Warn("players were refused or dropped",
			"refused", r.Refused, "dropped", r.Dropped, "reason", r.Reason)
	}
}

func (s *swarm) leave() {
	var leavers sync.WaitGroup
	for _, m := range s.members {
		m.pilot.Cancel()
		leavers.Go(m.Close)
	}
	leavers.Wait()
}
