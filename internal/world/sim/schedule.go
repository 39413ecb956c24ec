package sim

import (
	"cmp"
	"container/heap"
	"slices"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// schedule is the ticks that blocks have asked for: at most one for each place.
type schedule struct {
	// pages finds a tick by its place. The key is the page's lowest block.
	pages map[terrain.BlockPos][]*scheduledTick
	// Each tick is in one of these. Those that are stalled came due, and could not run. Stalled timers are apart, as
	// none of them is ever forgotten.
	ready, stalled, stalledTimers tickQueue
	// timers is how many of the ticks are timers.
	timers int
	// stalledOn lists the stalled ticks by what they wait for: a cell to be loaded, or a region to have a player near.
	stalledOn map[terrain.CellPos][]*scheduledTick
}

type scheduledTick struct {
	at terrain.BlockPos
	// due is the world's age at which it runs.
	due protocol.Tick
	// postponed is how much later that is than its block asked for. It is not saved.
	postponed protocol.Tick
	// period is how long a timer was set for. It is zero for any other tick.
	period protocol.Tick
	// cause is whose it is, and revision that of the record that scheduled it.
	cause    cause
	revision protocol.Revision

	queueIndex int
	stalled    bool
	cell       terrain.CellPos // that it is stalled on
	cellIndex  int
	failures   uint8 // of reading its block's data
}

func newSchedule() schedule {
	return schedule{
		pages:     map[terrain.BlockPos][]*scheduledTick{},
		stalledOn: map[terrain.CellPos][]*scheduledTick{},
	}
}

// pageEdge is the edge of the cube of blocks whose ticks are saved as one value. It keeps that value small
// enough to write again whenever one of them changes.
const pageEdge = 8

func pageOf(at terrain.BlockPos) terrain.BlockPos {
	return terrain.BlockPos{X: at.X &^ (pageEdge - 1), Y: at.Y &^ (pageEdge - 1), Z: at.Z &^ (pageEdge - 1)}
}

// len returns how many ticks there are besides the timers.
func (s *schedule) len() int { return len(s.ready) + len(s.stalled) + len(s.stalledTimers) - s.timers }

func (s *schedule) stalledQueue(t *scheduledTick) *tickQueue {
	if t.period > 0 {
		return &s.stalledTimers
	}
	return &s.stalled
}

func (s *schedule) find(at terrain.BlockPos) *scheduledTick {
	for _, t := range s.pages[pageOf(at)] {
		if t.at == at {
			return t
		}
	}
	return nil
}

// add schedules a tick at a place that has none.
func (s *schedule) add(t *scheduledTick) {
	s.pages[pageOf(t.at)] = append(s.pages[pageOf(t.at)], t)
	heap.Push(&s.ready, t)
	if t.period > 0 {
		s.timers++
	}
}

func (s *schedule) remove(t *scheduledTick) {
	s.dequeue(t)
	if t.period > 0 {
		s.timers--
	}
	page := pageOf(t.at)
	s.pages[page] = slices.DeleteFunc(s.pages[page], func(other *scheduledTick) bool { return other == t })
	if len(s.pages[page]) == 0 {
		delete(s.pages, page)
	}
}

// dequeue takes a tick out of its queue, and off the list of any cell that it is stalled on.
func (s *schedule) dequeue(t *scheduledTick) {
	if !t.stalled {
		heap.Remove(&s.ready, t.queueIndex)
		return
	}
	heap.Remove(s.stalledQueue(t), t.queueIndex)
	t.stalled = false
	list := s.stalledOn[t.cell]
	last := list[len(list)-1]
	last.cellIndex = t.cellIndex
	list[t.cellIndex] = last
	s.stalledOn[t.cell] = list[:len(list)-1]
	if len(list) == 1 {
		delete(s.stalledOn, t.cell)
	}
}

// stall sets a tick aside until release is called for a cell.
func (s *schedule) stall(t *scheduledTick, cell terrain.CellPos) {
	s.dequeue(t)
	t.stalled = true
	t.cell = cell
	t.cellIndex = len(s.stalledOn[cell])
	s.stalledOn[cell] = append(s.stalledOn[cell], t)
	heap.Push(s.stalledQueue(t), t)
}

// release makes the ticks that are stalled on a cell ready again.
func (s *schedule) release(cell terrain.CellPos) {
	for _, t := range s.stalledOn[cell] {
		heap.Remove(s.stalledQueue(t), t.queueIndex)
		t.stalled = false
		heap.Push(&s.ready, t)
	}
	delete(s.stalledOn, cell)
}

// postpone moves a tick to a later age.
func (s *schedule) postpone(t *scheduledTick, due protocol.Tick) {
	s.dequeue(t)
	t.postponed += due - t.due
	t.due = due
	heap.Push(&s.ready, t)
}

// tickQueue is a heap with the earliest tick first. Ticks that are due together go by place, lowest first,
// so their order is the same after a restart.
type tickQueue []*scheduledTick

func (q tickQueue) Len() int { return len(q) }

func (q tickQueue) Less(i, j int) bool {
	a, b := q[i], q[j]
	if a.due != b.due {
		return a.due < b.due
	}
	return cmp.Or(cmp.Compare(a.at.Y, b.at.Y), cmp.Compare(a.at.Z, b.at.Z), cmp.Compare(a.at.X, b.at.X)) < 0
}

func (q tickQueue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].queueIndex = i
	q[j].queueIndex = j
}

func (q *tickQueue) Push(item any) {
	t := item.(*scheduledTick)
	t.queueIndex = len(*q)
	*q = append(*q, t)
}

func (q *tickQueue) Pop() any {
	last := len(*q) - 1
	t := (*q)[last]
	(*q)[last] = nil
	*q = (*q)[:last]
	return t
}
