package dashboard

import (
	"slices"
	"time"

	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server"
)

// point is the figures that the page plots, at their worst over a step of time.
type point struct {
	// Time is the step's start, in Unix seconds.
	Time     int64                  `json:"time"`
	Players  int                    `json:"players"`
	TickP99  float64                `json:"tick_p99_ms"`
	Memory   uint64                 `json:"memory_bytes"`
	Queued   [runtime.Tiers]int     `json:"queued"`
	Lateness [runtime.Tiers]float64 `json:"lateness_p99_ms"`
}

func pointOf(now time.Time, status server.Status, memory uint64) point {
	p := point{Time: now.Unix(), Players: status.Players, TickP99: status.TickP99, Memory: memory}
	for _, tier := range status.Tiers {
		p.Queued[tier.Tier], p.Lateness[tier.Tier] = tier.Queued, tier.LatenessP99
	}
	return p
}

// series is the latest points, a step of some seconds apart.
type series struct {
	step   int64
	most   int
	points []point
}

func (s *series) add(p point) {
	p.Time -= p.Time % s.step
	// A clock that has been put back would otherwise leave the points out of order.
	s.points = slices.DeleteFunc(s.points, func(later point) bool { return later.Time > p.Time })
	if len(s.points) == 0 || s.points[len(s.points)-1].Time != p.Time {
		s.points = append(s.points[max(len(s.points)-s.most+1, 0):], p)
		return
	}
	worst := &s.points[len(s.points)-1]
	worst.Players = max(worst.Players, p.Players)
	worst.TickP99 = max(worst.TickP99, p.TickP99)
	worst.Memory = max(worst.Memory, p.Memory)
	for tier := range p.Queued {
		worst.Queued[tier] = max(worst.Queued[tier], p.Queued[tier])
		worst.Lateness[tier] = max(worst.Lateness[tier], p.Lateness[tier])
	}
}
