package server

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// Status is a server's health, as the status command prints it.
type Status struct {
	Tick        protocol.Tick `json:"tick"`
	TickRate    int           `json:"tick_rate"`
	Paused      bool          `json:"paused"`
	Players     int           `json:"players"`
	Entities    int           `json:"entities"`
	CellsLoaded int           `json:"cells_loaded"`
	// TickP99 is from a tick's start to its last snapshot, in milliseconds, over ten seconds.
	TickP99 float64      `json:"tick_p99_ms"`
	Tiers   []TierStatus `json:"tiers"`
}

// TierStatus is one tier of the runtime.
type TierStatus struct {
	Tier        int     `json:"tier"`
	Queued      int     `json:"queued"`
	Done        uint64  `json:"done"`
	Late        uint64  `json:"late"`
	LatenessP99 float64 `json:"lateness_p99_ms"`
}

// gauges is what Status reads, so that it answers even when the lane does not.
type gauges struct {
	mu      sync.Mutex
	status  Status
	players []Player
	times   [10 * protocol.TicksPerSecond]time.Duration
	count   int
}

func (g *gauges) setPlayers(sessions map[protocol.EntityID]*session) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.status.Players, g.players = len(sessions), g.players[:0]
	for _, p := range sessions {
		g.players = append(g.players, Player{p.name, p.place.Pos.Metres()})
	}
}

// attended reports whether anyone is online.
func (g *gauges) attended() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.status.Players > 0
}

func (g *gauges) setWorld(w *sim.World) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.status.Tick, g.status.CellsLoaded, g.status.Entities = w.Tick(), w.CellsLoaded(), len(w.Entities())
	g.status.Paused, g.status.TickRate = w.Clock().Paused, int(w.Clock().Rate)
}

func (g *gauges) ticked(took time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.times[g.count%len(g.times)] = took
	g.count++
}

func (g *gauges) lastTick() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.times[max(g.count-1, 0)%len(g.times)]
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// Status returns the server's health. It never blocks for long.
func (s *Server) Status() Status {
	g := &s.gauges
	g.mu.Lock()
	status, times := g.status, slices.Clone(g.times[:min(g.count, len(g.times))])
	g.mu.Unlock()
	slices.Sort(times)
	if len(times) > 0 {
		status.TickP99 = millis(times[(len(times)*99-1)/100])
	}
	for tier, c := range s.rt.Stats().Tiers {
		status.Tiers = append(status.Tiers, TierStatus{tier, c.Queued, c.Done, c.Late, millis(c.LatenessP99)})
	}
	return status
}

// Player is someone who is online.
type Player struct {
	Name string     `json:"name"`
	Pos  [3]float64 `json:"pos"`
}

// Players returns those who are online, by name, as of the last tick. It never blocks for long.
func (s *Server) Players() []Player {
	g := &s.gauges
	g.mu.Lock()
	players := append([]Player{}, g.players...)
	g.mu.Unlock()
	slices.SortFunc(players, func(a, b Player) int { return cmp.Compare(a.Name, b.Name) })
	return players
}
