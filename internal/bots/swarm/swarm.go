// Package swarm loads a server with real clients, and measures what they get.
package swarm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"terrace.example/terrace/client"
	"terrace.example/terrace/internal/bots/bot"
	"terrace.example/terrace/internal/ops/measure"
	"terrace.example/terrace/protocol"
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
	// Apart, unless it is zero, starts the players in the air, in a row with that many metres between them.
	Apart int
}

const (
	// joining is how many players join at once.
	joining = 4
	// maxSamples bounds the memory of a long run, which then keeps a fair sample.
	maxSamples = 1 << 20
)

// Swarm is the players who have joined. One goroutine may use it.
type Swarm struct {
	Options
	// run keeps its names apart from those of earlier swarms.
	run     int
	offered int

	mu      sync.Mutex
	members []*member
	// result has what joining found, and counts the inputs of the watch that is under way.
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
	s := New(options)
	defer s.Leave()
	err := s.Grow(ctx, options.Players)
	if len(s.members) == 0 {
		return nil, cmp.Or(ctx.Err(), err)
	}
	result := s.Watch(ctx, options.Duration)
	if result.Reason != "" {
		s.Client.Logger.Warn("players were refused or dropped",
			"refused", result.Refused, "dropped", result.Dropped, "reason", result.Reason)
	}
	return result, nil
}

// New returns a swarm that nobody has joined. It ignores the options' Duration, and uses their Players only
// to share out the explorers' headings.
func New(options Options) *Swarm { return &Swarm{Options: options, run: rand.N(1 << 20)} }

// Grow offers more players until so many have been, and returns why the first of them was refused.
func (s *Swarm) Grow(ctx context.Context, players int) (failure error) {
	bar, start := measure.Progress("joining", int64(players-s.offered)), time.Now()
	var joiners sync.WaitGroup
	for first := range joining {
		joiners.Go(func() {
			for i := s.offered + first; i < players && ctx.Err() == nil; i += joining {
				m, err := s.join(ctx, i)
				s.mu.Lock()
				_ = bar.Add(1)
				if err != nil {
					failure = cmp.Or(failure, err)
					s.result.Refused++
					s.result.Reason = failure.Error()
				} else {
					s.members = append(s.members, m)
				}
				s.mu.Unlock()
			}
		})
	}
	joiners.Wait()
	s.offered = players
	s.result.Joined = len(s.members)
	s.result.JoinTime = measure.Round(time.Since(start).Seconds())
	return failure
}

// startHeight is above most hills, in metres.
const startHeight = 200

func (s *Swarm) join(ctx context.Context, i int) (*member, error) {
	config := s.Client
	config.Name = fmt.Sprintf("swarm-%05x-%d", s.run, i)
	if s.Apart != 0 {
		config.At = &protocol.Vec{0, startHeight * protocol.Metre, protocol.Length(i*s.Apart) * protocol.Metre}
	}
	c, err := client.Join(ctx, config)
	if err != nil {
		return nil, err
	}
	heading := 2 * math.Pi * float64(i) / float64(max(s.Players, 1))
	pilot := &bot.Pilot{Explore: s.Explore, Heading: heading, Area: s.Area, Timed: s.timed}
	return &member{Client: c, pilot: pilot.Start(config.Runtime, c)}, nil
}

func (s *Swarm) timed(took time.Duration) {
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

// Watch lets the players play for a while, and looks at every client each second.
func (s *Swarm) Watch(ctx context.Context, duration time.Duration) *Result {
	for _, m := range s.members {
		m.first = m.Stats()
		m.last = m.first
	}
	s.mu.Lock()
	s.timing = true
	s.samples, s.result.Inputs = nil, 0
	s.mu.Unlock()
	seconds := max(int64(duration/time.Second), 1)
	bar, start := measure.Progress("playing", seconds), time.Now()
	var most, elapsed float64
	for second := int64(1); second <= seconds && ctx.Err() == nil; second++ {
		due := start.Add(duration * time.Duration(second) / time.Duration(seconds))
		select {
		case <-time.After(time.Until(due)):
		case <-ctx.Done():
		}
		span := time.Since(start).Seconds() - elapsed
		for _, m := range s.members {
			stats := m.Stats()
			rate := float64(stats.SnapshotBytes-m.last.SnapshotBytes) / max(span, min(duration.Seconds(), 1))
			most = max(most, rate)
			m.last = stats
		}
		elapsed += span
		_ = bar.Add(1)
	}
	return s.sumUp(elapsed, most)
}

// sumUp returns the result, given the seconds that the run took and the most bytes that a client got in a second.
func (s *Swarm) sumUp(elapsed, most float64) *Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timing = false
	r := new(s.result)
	r.InputP50, r.InputP99 = measure.Percentile(s.samples, 0.5), measure.Percentile(s.samples, 0.99)
	var bytes, ticks float64
	var pending []float64
	for _, m := range s.members {
		if err := m.Err(); err != nil {
			r.Dropped++
			r.Reason = cmp.Or(r.Reason, err.Error())
		}
		bytes += float64(m.last.SnapshotBytes - m.first.SnapshotBytes)
		ticks += float64(m.last.Tick - m.first.Tick)
		r.Mismatches += m.last.Mismatches
		pending = append(pending, float64(m.last.PendingCells))
	}
	total := elapsed * float64(len(s.members))
	r.KBPerSMax, r.KBPerSMean = measure.Round(most/1000), measure.Round(bytes/1000/total)
	r.TicksPerS = measure.Round(ticks / total)
	r.PendingCells = int(measure.Median(pending))
	return r
}

// Leave returns when all the players have.
func (s *Swarm) Leave() {
	var leavers sync.WaitGroup
	for _, m := range s.members {
		m.pilot.Cancel()
		leavers.Go(m.Close)
	}
	leavers.Wait()
}
