// Package schedule keeps the ticks that blocks have asked for, in the order that they are due.
//
//	s := schedule.New[cause]()
//	s.Add(&schedule.Tick[cause]{At: at, Due: now + 20})
//	for t := s.Next(); t != nil && t.Due <= now; t = s.Next() { … s.Remove(t) }
//
// A place has at most one plain tick and one timer. One that cannot run yet is stalled on a cell, and costs nothing
// until that cell is released.
package schedule

import (
	"container/heap"
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// Tick is a plain tick or a timer. C is what the caller knows of its cause.
type Tick[C comparable] struct {
	At terrain.BlockPos
	// Due is the world's age at which it runs.
	Due protocol.Tick
	// Postponed is how much later that is than its block asked for.
	Postponed protocol.Tick
	// Cause is whose a plain tick is, and Revision that of the record that scheduled it.
	Cause    C
	Revision protocol.Revision
	// Timer is zero for a plain tick.
	Timer
	// Failures counts the times that its block's data could not be read.
	Failures uint8

	queueIndex int
	// stall is nil while it is ready.
	stall      *stall[C]
	stallIndex int
}

// Timer is what only a timer has.
type Timer struct {
	// Period is how long it was set for.
	Period protocol.Tick
	// Mod is whose limit it counts against, and Block tells the kind of block that it was set for from others.
	Mod   string
	Block uint32
}

// IsTimer reports whether it is one.
func (t *Tick[C]) IsTimer() bool { return t.Period > 0 }

// IsStalledOn reports whether it waits for a cell.
func (t *Tick[C]) IsStalledOn(cell terrain.CellPos) bool {
	return t.stall != nil && t.stall.cell == cell
}

// stall is the plain ticks, or the timers, that wait for one cell.
type stall[C comparable] struct {
	stallKey
	ticks []*Tick[C]
}

type stallKey struct {
	cell   terrain.CellPos
	timers bool
}

// Schedule is all of a world's ticks.
type Schedule[C comparable] struct {
	// pages finds a tick by its place. The key is the page's lowest block.
	pages map[terrain.BlockPos][]*Tick[C]
	// stalled has only the plain ticks that are, so that the oldest can be forgotten.
	ready, stalled queue[C]
	stalls         map[stallKey]*stall[C]
	// waking is the timers that have been released and are not ready yet, oldest first.
	waking []*stall[C]
	// plain counts the plain ticks, and timers each mod's timers.
	plain  int
	timers map[string]int
}

// New returns an empty one.
func New[C comparable]() Schedule[C] {
	return Schedule[C]{
		pages: map[terrain.BlockPos][]*Tick[C]{}, stalls: map[stallKey]*stall[C]{}, timers: map[string]int{},
	}
}

// PageEdge is the edge of the cube of blocks whose ticks are saved as one value. It keeps that value small
// enough to write again whenever one of them changes.
const PageEdge = 8

// PageOf returns the lowest block of the page that a place is on.
func PageOf(at terrain.BlockPos) terrain.BlockPos {
	return terrain.BlockPos{X: at.X &^ (PageEdge - 1), Y: at.Y &^ (PageEdge - 1), Z: at.Z &^ (PageEdge - 1)}
}

// Page returns the ticks and the timers on the page that a place is on. The slice must not be changed.
func (s *Schedule[C]) Page(at terrain.BlockPos) []*Tick[C] { return s.pages[PageOf(at)] }

// Len returns how many plain ticks there are.
func (s *Schedule[C]) Len() int { return s.plain }

// Timers returns how many a mod has.
func (s *Schedule[C]) Timers(mod string) int { return s.timers[mod] }

// Find returns the plain tick at a place, or nil.
func (s *Schedule[C]) Find(at terrain.BlockPos) *Tick[C] { return s.find(at, false) }

// FindTimer returns the timer at a place, or nil.
func (s *Schedule[C]) FindTimer(at terrain.BlockPos) *Tick[C] { return s.find(at, true) }

// Rival returns the tick that is in the way of one, as it has the same place and is of the same kind, or nil.
func (s *Schedule[C]) Rival(t *Tick[C]) *Tick[C] { return s.find(t.At, t.IsTimer()) }

func (s *Schedule[C]) find(at terrain.BlockPos, timer bool) *Tick[C] {
	for _, t := range s.Page(at) {
		if t.At == at && t.IsTimer() == timer {
			return t
		}
	}
	return nil
}

// Next returns the earliest that is ready, or nil.
func (s *Schedule[C]) Next() *Tick[C] { return s.ready.first() }

// OldestStalled returns the earliest plain tick that is stalled, or nil.
func (s *Schedule[C]) OldestStalled() *Tick[C] { return s.stalled.first() }

// Plain returns a new list of the plain ticks.
func (s *Schedule[C]) Plain() []*Tick[C] {
	return slices.DeleteFunc(slices.Concat(s.ready, s.stalled), (*Tick[C]).IsTimer)
}

// Add schedules a tick that has no [Schedule.Rival].
func (s *Schedule[C]) Add(t *Tick[C]) {
	s.pages[PageOf(t.At)] = append(s.Page(t.At), t)
	heap.Push(&s.ready, t)
	s.count(t, 1)
}

// Remove takes out one that has been added.
func (s *Schedule[C]) Remove(t *Tick[C]) {
	s.dequeue(t)
	s.count(t, -1)
	page := PageOf(t.At)
	s.pages[page] = slices.DeleteFunc(s.pages[page], func(other *Tick[C]) bool { return other == t })
	if len(s.pages[page]) == 0 {
		delete(s.pages, page)
	}
}

func (s *Schedule[C]) count(t *Tick[C], more int) {
	if t.IsTimer() {
		s.timers[t.Mod] += more
	} else {
		s.plain += more
	}
}

// dequeue takes a tick out of whatever it waits in.
func (s *Schedule[C]) dequeue(t *Tick[C]) {
	waiting := t.stall
	if waiting == nil {
		heap.Remove(&s.ready, t.queueIndex)
		return
	}
	if !t.IsTimer() {
		heap.Remove(&s.stalled, t.queueIndex)
	}
	t.stall = nil
	end := len(waiting.ticks) - 1
	last := waiting.ticks[end]
	last.stallIndex = t.stallIndex
	waiting.ticks[t.stallIndex] = last
	waiting.ticks = waiting.ticks[:end]
	if end == 0 && s.stalls[waiting.stallKey] == waiting {
		delete(s.stalls, waiting.stallKey)
	}
}

// Stall sets a tick aside until a cell is released.
func (s *Schedule[C]) Stall(t *Tick[C], cell terrain.CellPos) {
	s.dequeue(t)
	key := stallKey{cell, t.IsTimer()}
	if s.stalls[key] == nil {
		s.stalls[key] = &stall[C]{stallKey: key}
	}
	t.stall = s.stalls[key]
	t.stallIndex = len(t.stall.ticks)
	t.stall.ticks = append(t.stall.ticks, t)
	if !t.IsTimer() {
		heap.Push(&s.stalled, t)
	}
}

// Release makes the plain ticks that are stalled on a cell ready again. Its timers, of which there may be very many,
// are left for [Schedule.Wake].
func (s *Schedule[C]) Release(cell terrain.CellPos) {
	plain, timers := stallKey{cell, false}, stallKey{cell, true}
	if waiting := s.stalls[plain]; waiting != nil {
		for _, t := range waiting.ticks {
			heap.Remove(&s.stalled, t.queueIndex)
			t.stall = nil
			heap.Push(&s.ready, t)
		}
		delete(s.stalls, plain)
	}
	if waiting := s.stalls[timers]; waiting != nil {
		s.waking = append(s.waking, waiting)
		delete(s.stalls, timers)
	}
}

// Wake makes up to some number of the timers that have been released ready.
func (s *Schedule[C]) Wake(most int) {
	for most > 0 && len(s.waking) > 0 {
		if left := s.waking[0].ticks; len(left) == 0 {
			s.waking[0], s.waking = nil, s.waking[1:]
		} else {
			t := left[len(left)-1]
			s.Postpone(t, t.Due)
			most--
		}
	}
}

// Postpone makes a tick ready, to run at an age that is no earlier than it was due.
func (s *Schedule[C]) Postpone(t *Tick[C], due protocol.Tick) {
	s.dequeue(t)
	t.Postponed += due - t.Due
	t.Due = due
	heap.Push(&s.ready, t)
}
