package host

import (
	"slices"
	"sync/atomic"

	"golang.org/x/time/rate"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// maxUnapplied bounds the console's edits that wait for the lane or for their cells.
	maxUnapplied = 4096
	// editsAtOnce is how many one task applies, so that input passes between.
	editsAtOnce = 128
	// A cell stays loaded for keptBeats after the console's last edit of it, as a script's next edits
	// are likely to be near. At most maxKept cells are kept so.
	keptBeats, maxKept = 2 * protocol.TicksPerSecond, 4096
	// settingRate is how many edits a second the console may make while anyone is online. Flat out
	// they would take every core from input.
	settingRate = 25_000
	// slowedRate is how many it may make while folding is behind.
	slowedRate = 500
)

type setBlock struct {
	edit sim.Edit
	// cells is those that must be loaded for it.
	cells []terrain.CellPos
	by    *Setter
	done  func(error)
}

// intake is where the console's single edits wait for the lane. Any goroutine may use it.
type intake struct {
	arrivals chan *setBlock
	// unapplied holds a token for each edit that has arrived and is not applied yet.
	unapplied        chan struct{}
	scheduled        atomic.Bool
	pace, slowedPace *rate.Limiter
}

func newIntake() *intake {
	return &intake{
		arrivals:   make(chan *setBlock, maxUnapplied),
		unapplied:  make(chan struct{}, maxUnapplied),
		pace:       rate.NewLimiter(settingRate, 4*editsAtOnce),
		slowedPace: rate.NewLimiter(slowedRate, editsAtOnce),
	}
}

// Setter makes the single edits of one sender of commands. One goroutine at a time may use it.
type Setter struct {
	host      *Host
	unapplied atomic.Int32
	// revision is that of its latest edit that was applied. The lane owns it.
	revision protocol.Revision
	// drained is signalled whenever none is left unapplied.
	drained chan struct{}
}

// NewSetter returns a setter that has made no edit.
func (h *Host) NewSetter() *Setter { return &Setter{host: h, drained: make(chan struct{}, 1)} }

// Set queues an edit, and blocks only while they come too fast. Edits are applied in order, but their cells
// load together, and many share a commit. Unless it returns an error, the lane calls done once the edit is
// saved or refused.
func (s *Setter) Set(author string, at terrain.BlockPos, block terrain.Block, done func(error)) error {
	h := s.host
	if pace := h.paceOf(author); pace != nil {
		if err := pace.Wait(h.ctx); err != nil {
			return ErrStopping
		}
	}
	select {
	case h.intake.unapplied <- struct{}{}:
	case <-h.ctx.Done():
		return ErrStopping
	}
	s.unapplied.Add(1)
	edit := sim.Edit{Author: author, Edit: protocol.Edit{At: at, Block: block.ID()}}
	h.intake.arrivals <- &setBlock{edit, h.Content().CellsToHold(at, block), s, done}
	h.scheduleSetting()
	return nil
}

// paceOf returns the limit on an author's edits just now, if any. A player's are limited already, as chat.
func (h *Host) paceOf(author string) *rate.Limiter {
	switch {
	case author != names.Console:
		return nil
	case h.cache.Behind():
		return h.intake.slowedPace
	case h.gauges.attended():
		return h.intake.pace
	}
	return nil
}

func (s *Setter) applied() {
	left := s.unapplied.Add(-1)
	if left == 0 {
		select {
		case s.drained <- struct{}{}:
		default:
		}
	}
}

// AwaitApplied returns when each of the setter's edits is applied, or the server is stopping.
func (s *Setter) AwaitApplied() {
	for s.unapplied.Load() > 0 {
		select {
		case <-s.drained:
		case <-s.host.ctx.Done():
			return
		}
	}
}

// AwaitAnswered returns when each of the setter's edits that is applied has been answered, or the server is stopping.
func (s *Setter) AwaitAnswered() {
	waiting, _ := Ask(s.host, RunCommand, func(tx *Tx) (bool, error) { return !tx.commits.Concluded(s.revision), nil })
	if waiting {
		_ = s.host.AwaitSaved(RunCommand) // its only error is that the server is stopping
	}
}

func (h *Host) scheduleSetting() {
	already := h.intake.scheduled.Swap(true)
	if !already {
		h.Do(setBlocks, func(tx *Tx) { tx.setting.advance(tx) })
	}
}

// setting is the lane's side of the intake.
type setting struct {
	// queue is the edits whose cells have been asked for, in order.
	queue []*setBlock
	// kept is the cells that stay loaded, each with the beat of its last edit.
	kept map[terrain.CellPos]protocol.Tick
}

// advance asks for the cells of some new edits, and applies some whose cells are there.
func (s *setting) advance(tx *Tx) {
	in := tx.host.intake
	in.scheduled.Store(false)
	for range min(len(in.arrivals), editsAtOnce) {
		next := <-in.arrivals
		s.queue = append(s.queue, next)
		for _, cell := range next.cells {
			tx.apply(sim.Hold{Cell: cell})
		}
	}
	applied := 0
	for applied < editsAtOnce && s.ready(tx) {
		s.apply(tx, s.queue[0])
		s.queue[0].by.applied()
		s.queue[0] = nil
		s.queue = s.queue[1:]
		<-in.unapplied
		applied++
	}
	if applied == editsAtOnce || len(in.arrivals) > 0 {
		tx.host.scheduleSetting()
	}
}

// ready reports whether the first edit can be answered. It does not wait for a read to be tried again.
func (s *setting) ready(tx *Tx) bool {
	if len(s.queue) == 0 {
		return false
	}
	return !slices.ContainsFunc(s.queue[0].cells, tx.ground.loading)
}

func (s *setting) apply(tx *Tx, b *setBlock) {
	err := tx.Apply(b.edit)
	if failure := tx.ground.failure(b.cells); err != nil && failure != nil {
		err = cells.NotSaved(failure)
	}
	// Each edit has a Hold on its cells. That of the first edit in a kept cell lasts until tend releases it.
	for _, cell := range b.cells {
		_, wasKept := s.kept[cell]
		startsKeeping := !wasKept && err == nil && len(s.kept) < maxKept
		if wasKept || startsKeeping {
			s.kept[cell] = tx.beats.count
		}
		if !startsKeeping {
			tx.apply(sim.Release{Cell: cell})
		}
	}
	if err != nil {
		b.done(err)
		return
	}
	b.by.revision = tx.world.Revision()
	tx.whenSaved(b.done)
}

// wake has the edits that wait for their cells looked at again.
func (s *setting) wake(h *Host) {
	if len(s.queue) > 0 {
		h.scheduleSetting()
	}
}

// tend runs once a beat. It lets go of some of the cells that the console has finished with.
func (s *setting) tend(tx *Tx) {
	s.wake(tx.host)
	looks := 0
	for cell, lastEdit := range s.kept {
		looks++
		if looks > editsAtOnce {
			return
		}
		if tx.beats.count-lastEdit > keptBeats {
			delete(s.kept, cell)
			tx.apply(sim.Release{Cell: cell})
		}
	}
}
