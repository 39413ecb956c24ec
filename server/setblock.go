package server

import (
	"sync/atomic"

	"golang.org/x/time/rate"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// editsAtOnce is how many one task applies or confirms, so that input passes between.
	editsAtOnce = 128
	// The cells of the console's edits stay loaded for keptBeats after their last, up to maxKept of them, as
	// a script's next edits are likely to be near.
	keptBeats, maxKept = 2 * protocol.TicksPerSecond, 4096
	// While anyone is online, the console's edits are paced to this many a second. Flat out they would take
	// every core from input.
	settingRate = 25_000
)

// setting is the setblock commands that are under way. They are applied in order, but their cells load
// together, and many share a commit.
type setting struct {
	// arrivals is those that the lane has not seen, and room has a place for each that is not applied.
	arrivals  chan *setBlock
	room      chan struct{}
	scheduled atomic.Bool
	pace      *rate.Limiter
	// drained is signalled whenever none is left.
	drained chan struct{}

	// The lane owns these.
	queue []*setBlock
	kept  map[terrain.CellPos]protocol.Tick // the beat of each one's last edit
}

type setBlock struct {
	edit sim.Edit
	done func(result string, err error)
}

func (q *setting) init() {
	q.arrivals, q.room, q.drained = make(chan *setBlock, maxUnanswered), make(chan struct{}, maxUnanswered), make(chan struct{}, 1)
	q.pace, q.kept = rate.NewLimiter(settingRate, 4*editsAtOnce), map[terrain.CellPos]protocol.Tick{}
}

// setBlock returns at once, and answers once the edit is saved.
func (s *Server) setBlock(c *call) (string, error) {
	at, block := c.blockPos(), c.block(s.catalogue)
	if c.err != nil {
		return "", c.err
	}
	if s.gauges.attended() && s.setting.pace.Wait(s.stopping) != nil {
		return "", errStopping
	}
	select {
	case s.setting.room <- struct{}{}:
	case <-s.stopping.Done():
		return "", errStopping
	}
	s.setting.arrivals <- &setBlock{sim.Edit{Author: c.author(), Edit: protocol.Edit{At: at, Block: block.String()}}, c.done}
	s.scheduleSetting()
	return "", errLater
}

// awaitSetting returns when every setblock so far is applied, so that the next command sees them.
func (s *Server) awaitSetting() {
	for ok := true; ok && len(s.setting.room) > 0; {
		_, ok = receiveOrStop(s, s.setting.drained)
	}
}

// scheduleSetting is in the world's tier, where a stream of edits takes turns with ticks and yields to input.
func (s *Server) scheduleSetting() {
	if !s.setting.scheduled.Swap(true) {
		s.onLane("set blocks", tierWorld, s.setBlocks)
	}
}

func (s *Server) setBlocks() {
	q := &s.setting
	q.scheduled.Store(false)
	for range min(len(q.arrivals), editsAtOnce) {
		next := <-q.arrivals
		q.queue = append(q.queue, next)
		s.apply(sim.Hold{Cell: next.edit.At.Cell(0)})
	}
	applied := 0
	for ; applied < editsAtOnce && len(q.queue) > 0 && (!s.loading(q.queue[0].edit.At.Cell(0)) || s.atlas.Away() != nil); applied++ {
		s.applySetBlock(q.queue[0])
		q.queue[0], q.queue = nil, q.queue[1:]
		<-q.room
	}
	if applied == editsAtOnce || len(q.arrivals) > 0 {
		s.scheduleSetting()
	} else if len(q.queue) == 0 {
		select {
		case q.drained <- struct{}{}:
		default:
		}
	}
}

func (s *Server) applySetBlock(b *setBlock) {
	kept, cell := s.setting.kept, b.edit.At.Cell(0)
	refusal := s.apply(b.edit)
	if away := s.atlas.Away(); away != nil && s.loading(cell) {
		refusal = cells.NotSaved(away).Error()
	}
	_, held := kept[cell]
	if held || len(kept) < maxKept && refusal == "" {
		kept[cell] = s.ticking.beat
	}
	if _, keeps := kept[cell]; held || !keeps {
		s.apply(sim.Release{Cell: cell})
	}
	if refusal != "" {
		b.done("", refused(refusal))
	} else {
		s.whenSaved(func(err error) { b.done("", err) })
	}
}

// tendSetting looks again at an edit that waits, and lets go of some cells that the console has finished with.
func (s *Server) tendSetting() {
	if len(s.setting.queue) > 0 {
		s.scheduleSetting()
	}
	looks := 0
	for cell, beat := range s.setting.kept {
		looks++
		if looks > editsAtOnce {
			return
		} else if s.ticking.beat-beat > keptBeats {
			delete(s.setting.kept, cell)
			s.apply(sim.Release{Cell: cell})
		}
	}
}
