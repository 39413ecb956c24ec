package replica

import (
	goruntime "runtime"
	"sync/atomic"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// batchViewers is how many snapshots one task makes: few enough for input to pass between tasks.
const batchViewers = 8

// Broadcast makes one tick's snapshots in parallel, as tier-1 tasks.
type Broadcast struct {
	rt       *runtime.Runtime
	each     func(e *Encoder, viewer int)
	done     func()
	chains   []runtime.Task
	viewers  int64
	next     atomic.Int64
	running  atomic.Int32
	busy     atomic.Bool
	deadline runtime.Time
}

// NewBroadcast returns a broadcast that calls each for every viewer, and then done.
func NewBroadcast(rt *runtime.Runtime, each func(e *Encoder, viewer int), done func()) *Broadcast {
	b := &Broadcast{rt: rt, each: each, done: done, chains: make([]runtime.Task, goruntime.NumCPU())}
	for i := range b.chains {
		encoder := new(Encoder)
		b.chains[i] = runtime.Task{Name: "send snapshots", Tier: 1, Run: func(turn *runtime.Turn) { b.run(turn, i, encoder) }}
	}
	return b
}

// Busy reports whether a broadcast is under way. The scene and the viewers are its own until it is not.
func (b *Broadcast) Busy() bool { return b.busy.Load() }

// Start begins a broadcast. None may be under way.
func (b *Broadcast) Start(viewers int) {
	chains := min(len(b.chains), viewers/(4*batchViewers)+1)
	b.viewers, b.deadline = int64(viewers), b.rt.After(protocol.TickPeriod)
	b.busy.Store(true)
	b.next.Store(0)
	b.running.Store(int32(chains))
	for i := range chains {
		b.submit(i)
	}
}

func (b *Broadcast) submit(chain int) {
	task := b.chains[chain]
	task.Deadline = b.deadline
	b.rt.Submit(task)
}

func (b *Broadcast) run(turn *runtime.Turn, chain int, e *Encoder) {
	end := b.next.Add(batchViewers)
	for viewer := end - batchViewers; viewer < min(end, b.viewers); viewer++ {
		b.each(e, int(viewer))
	}
	if end < b.viewers {
		turn.Checkpoint()
		b.submit(chain)
	} else if b.running.Add(-1) == 0 {
		b.busy.Store(false)
		b.done()
	}
}
