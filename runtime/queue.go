package runtime

import "slices"

// entry is a place in a queue. It is dead once its slot no longer carries its ticket.
type entry struct {
	at     Time
	ticket uint64
	slot   *slot
}

func (e entry) before(o entry) bool { return e.at < o.at || e.at == o.at && e.ticket < o.ticket }

func (e entry) dead() bool { return e.slot.ticket != e.ticket }

// queue orders entries by time, then ticket. Most work arrives in that order already and
// waits in a plain run; the rest waits in a four-way heap. Removal is lazy.
type queue struct {
	run  []entry
	head int
	heap []entry
	live int
}

const heapWays = 4

func (q *queue) push(at Time, s *slot) {
	e := entry{at, s.ticket, s}
	s.queue = q
	q.live++
	if q.head == len(q.run) || q.run[len(q.run)-1].before(e) {
		if q.head > len(q.run)/2 {
			q.run, q.head = q.run[:copy(q.run, q.run[q.head:])], 0
		}
		q.run = append(q.run, e)
		return
	}
	i := len(q.heap)
	q.heap = append(q.heap, e)
	for i > 0 && e.before(q.heap[(i-1)/heapWays]) {
		q.heap[i] = q.heap[(i-1)/heapWays]
		i = (i - 1) / heapWays
	}
	q.heap[i] = e
}

// first returns the earliest live entry, or nil.
func (q *queue) first() *entry {
	for q.live > 0 {
		e := q.earliest()
		if !e.dead() {
			return e
		}
		q.discard(e)
	}
	return nil
}

func (q *queue) earliest() *entry {
	if len(q.heap) == 0 || q.head < len(q.run) && q.run[q.head].before(q.heap[0]) {
		return &q.run[q.head]
	}
	return &q.heap[0]
}

// take removes the entry that first returned.
func (q *queue) take(e *entry) *slot {
	s := e.slot
	q.live--
	q.discard(e)
	return s
}

func (q *queue) discard(e *entry) {
	if len(q.heap) == 0 || e != &q.heap[0] {
		q.head++
		return
	}
	last := len(q.heap) - 1
	q.heap[0], q.heap = q.heap[last], q.heap[:last]
	if last > 0 {
		q.sink(0)
	}
}

func (q *queue) sink(i int) {
	heap, e := q.heap, q.heap[i]
	for child := i*heapWays + 1; child < len(heap); child = i*heapWays + 1 {
		least := child
		for c := child + 1; c < min(child+heapWays, len(heap)); c++ {
			if heap[c].before(heap[least]) {
				least = c
			}
		}
		if !heap[least].before(e) {
			break
		}
		heap[i], i = heap[least], least
	}
	heap[i] = e
}

// remove kills a slot's entry. It sweeps once most entries are dead, so that work that is
// submitted and cancelled over and over takes bounded memory.
func (q *queue) remove(s *slot) {
	s.ticket = 0
	q.live--
	if len(q.heap)+len(q.run)-q.head < 2*q.live+64 {
		return
	}
	q.run, q.head = slices.DeleteFunc(slices.Delete(q.run, 0, q.head), entry.dead), 0
	q.heap = slices.DeleteFunc(q.heap, entry.dead)
	for i := len(q.heap) - 1; i >= 0; i-- {
		q.sink(i)
	}
}

// slots returns the live slots, in no order.
func (q *queue) slots() []*slot {
	slots := make([]*slot, 0, q.live)
	for _, e := range slices.Concat(q.run[q.head:], q.heap) {
		if !e.dead() {
			slots = append(slots, e.slot)
		}
	}
	return slots
}
