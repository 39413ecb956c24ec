package snapshot

import (
	goruntime "runtime"
	"slices"
	"sync/atomic"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

// batchViewers is how many snapshots one task makes: few enough for input to pass between tasks.
const batchViewers = 16

// Broadcast makes one tick's snapshots in parallel, as tier-1 tasks.
type Broadcast struct {
	rt      *runtime.Runtime
	each    func(e *Encoder, viewer int)
	done    func(time.Duration)
	chains  []runtime.Task
	order   []uint64 // each viewer's place along a Z curve, above its index
	next    atomic.Int64
	running atomic.Int32
	busy    atomic.Bool
	began   runtime.Time
}

// NewBroadcast returns a broadcast that calls each for every viewer, and then done with the time
// since the tick began.
func NewBroadcast(rt *runtime.Runtime, each func(e *Encoder, viewer int), done func(time.Duration)) *Broadcast {
	b := &Broadcast{rt: rt, each: each, done: done, chains: make([]runtime.Task, goruntime.NumCPU())}
	for i := range b.chains {
		encoder := new(Encoder)
		run := func(turn *runtime.Turn) { b.run(turn, i, encoder) }
		b.chains[i] = runtime.Task{Name: "send snapshots", Tier: 1, Run: run}
	}
	return b
}

// Busy reports whether a broadcast is under way. The census and the viewers are its own until it is not.
func (b *Broadcast) Busy() bool { return b.busy.Load() }

// Add puts the next viewer, numbered from zero, in the coming broadcast. None may be under way.
func (b *Broadcast) Add(v *Viewer) {
	spread := func(l protocol.Length) uint64 {
		n := uint64(uint16(l / protocol.Metre >> 3))
		n = (n | n<<8) & 0x00ff00ff
		n = (n | n<<4) & 0x0f0f0f0f
		n = (n | n<<2) & 0x33333333
		return (n | n<<1) & 0x55555555
	}
	b.order = append(b.order, (spread(v.Pos[0])|spread(v.Pos[2])<<1)<<32|uint64(len(b.order)))
}

// Start sends the snapshots of a tick that began at a time.
// Neighbours are served together, as they see the same entities.
func (b *Broadcast) Start(began runtime.Time) {
	slices.Sort(b.order)
	chains := min(len(b.chains), len(b.order)/(2*batchViewers)+1)
	b.began = began
	b.busy.Store(true)
	b.next.Store(0)
	b.running.Store(int32(chains))
	for i := range chains {
		b.submit(i)
	}
}

func (b *Broadcast) submit(chain int) {
	task := b.chains[chain]
	task.Deadline = b.began.Add(protocol.TickPeriod)
	b.rt.Submit(task)
}

func (b *Broadcast) run(turn *runtime.Turn, chain int, e *Encoder) {
	end := int(b.next.Add(batchViewers))
	for i := end - batchViewers; i < min(end, len(b.order)); i++ {
		b.each(e, int(uint32(b.order[i])))
	}
	if end < len(b.order) {
		turn.Checkpoint()
		b.submit(chain)
		return
	}
	running := b.running.Add(-1)
	if running == 0 {
		b.order = b.order[:0]
		took := b.rt.Now().Sub(b.began)
		b.busy.Store(false)
		b.done(took)
	}
}
