package runtime

import (
	"fmt"
	"sync/atomic"
	"time"
)

// Tier is a class of urgency: 0 is the highest, and [Background] the lowest.
type Tier uint8

const (
	// Background is the tier of bulk work, which never occupies a foreground worker.
	Background Tier = 2
	// Tiers is the number of tiers.
	Tiers = 3
)

// Task is a named piece of work.
type Task struct {
	// Name appears in warnings and statistics. Use a constant: each name is kept for good.
	Name string
	Tier Tier
	// Lane, if set, keeps the task from running beside the lane's other tasks.
	Lane *Lane
	// Deadline is when the task should have started. Zero means now.
	Deadline Time
	// NotBefore is its earliest start. Zero means at once.
	NotBefore Time
	Run       func(*Turn)
	// Then, if set, follows each Run on the same worker, once the lane is free for other tasks. It is for
	// sending what Run has prepared.
	Then func()
	// Cause, if set, says whom the work is for. A warning names the cause that has taken most time.
	Cause string
}

// Handle names a submitted task or loop. Its zero value names none.
type Handle struct {
	rt   *Runtime
	slot *slot
	id   uint64
}

// Accepted reports whether the task was taken. A closed runtime or lane takes none.
func (h Handle) Accepted() bool { return h.rt != nil }

// Cancel withdraws a task or ends a loop, and reports whether it was still waiting to start.
// If it is running, its next checkpoint returns false.
func (h Handle) Cancel() bool {
	if h.rt == nil {
		return false
	}
	h.rt.mu.Lock()
	defer h.rt.mu.Unlock()
	if h.slot.id != h.id {
		return false
	}
	waiting := h.rt.cancel(h.slot)
	h.rt.dispatch()
	return waiting
}

// yieldEvery is how long background work may keep a core before it offers it to the kernel.
const yieldEvery = 200 * time.Microsecond

// Turn is a task's view of its own run. It is valid until the task returns.
type Turn struct {
	rt        *Runtime
	tier      Tier
	yielded   Time
	again     bool
	cancelled atomic.Bool
}

// Checkpoint lets more urgent threads have this core, and reports whether the task is still
// wanted. Background tasks call it at least every 0.2 ms; calling it more often is cheap.
func (t *Turn) Checkpoint() bool {
	t.offerCore(t.rt.Now())
	return !t.cancelled.Load()
}

// Again has the task run once more, with the same deadline, after any that are more urgent. Long work is
// cut into slices that way. Unlike submitting the next slice, it wakes no other worker. It does
// nothing once the task is cancelled or the runtime is closing.
func (t *Turn) Again() { t.again = true }

func (t *Turn) offerCore(now Time) {
	if t.tier != Background || now.Sub(t.yielded) < yieldEvery || t.rt.config.Clock != nil {
		return
	}
	yield()
	if quota := t.rt.quota; quota != nil {
		time.Sleep(quota.rest(now))
	}
	t.yielded = t.rt.Now()
}

// PanicError is a panic that the runtime caught in a task.
type PanicError struct {
	Task    string
	Message string
	Stack   string
}

func (e *PanicError) Error() string { return fmt.Sprintf("task %q panicked: %s", e.Task, e.Message) }

// slot holds a task from its submission until it ends. Slots are reused, so that submitting
// allocates nothing.
type slot struct {
	id       uint64 // which Handle owns it; zero when free
	ticket   uint64 // which queue entry is live; zero when it is in no queue
	queue    *queue
	run      func(*Turn)
	then     func()
	cause    string
	lane     *Lane
	tally    *tally
	deadline Time
	period   time.Duration // nonzero for a loop
	runner   *worker
	next     *slot // in the free list
}

// slotBatch is how many slots are allocated together.
const slotBatch = 256

func (rt *Runtime) newSlot() *slot {
	if rt.free == nil {
		batch := make([]slot, slotBatch)
		for i := range batch {
			batch[i].next, rt.free = rt.free, &batch[i]
		}
	}
	s := rt.free
	rt.free = s.next
	rt.live++
	return s
}

func (rt *Runtime) freeSlot(s *slot) {
	*s = slot{next: rt.free}
	rt.free = s
	rt.live--
}
