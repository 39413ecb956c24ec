package snapshot

import (
	"math"
	"slices"
	"sync/atomic"
	"time"

	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
)

const (
	// batchViewers is how many snapshots one task makes and sends: few enough for input to pass between tasks.
	batchViewers = 32
	// chainViewers is the fewest that are worth waking another core for.
	chainViewers = 320
)

// Sender is what one core needs to make and send snapshots. The broadcast empties its outbox.
type Sender struct {
	Outbox  transport.Outbox
	encoder Encoder
	frame   []byte
}

// Frame completes a viewer's snapshot as [Encoder.Encode] does, and returns the message. That is valid until
// the next call.
func (s *Sender) Frame(census *Census, v *Viewer, snapshot *protocol.Snapshot) []byte {
	s.encoder.Encode(census, v, snapshot)
	s.frame = protocol.Encode(s.frame[:0], snapshot)
	return s.frame
}

// Broadcast makes one tick's snapshots in parallel, as tier-1 tasks.
type Broadcast struct {
	rt      *runtime.Runtime
	each    func(s *Sender, viewer int)
	done    func(time.Duration)
	chains  []runtime.Task
	order   []uint64 // each viewer's place along a Z curve, above its index
	shares  []share
	running atomic.Int32
	busy    atomic.Bool
	began   runtime.Time
}

// share is the viewers that one core starts with. They are neighbours, so its encoder has seen their entities.
type share struct {
	next atomic.Int64
	end  int
}

// NewBroadcast returns a broadcast that calls each for every viewer, and then done with the time
// since the tick began.
func NewBroadcast(rt *runtime.Runtime, each func(s *Sender, viewer int), done func(time.Duration)) *Broadcast {
	b := &Broadcast{rt: rt, each: each, done: done, chains: make([]runtime.Task, int(math.Ceil(rt.Cores())))}
	b.shares = make([]share, len(b.chains))
	for i := range b.chains {
		sender := new(Sender)
		run := func(turn *runtime.Turn) { b.run(turn, i, sender) }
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
	chains := min(len(b.chains), len(b.order)/chainViewers+1)
	b.began = began
	b.busy.Store(true)
	b.shares = b.shares[:chains]
	for i := range b.shares {
		b.shares[i].next.Store(int64(i * len(b.order) / chains))
		b.shares[i].end = (i + 1) * len(b.order) / chains
	}
	b.running.Store(int32(chains))
	for _, task := range b.chains[:chains] {
		task.Deadline = began.Add(protocol.TickPeriod)
		b.rt.Submit(task)
	}
}

// take returns the next batch of a chain's own share or, once that is done, of another's.
func (b *Broadcast) take(chain int) []uint64 {
	for i := range b.shares {
		share := &b.shares[(chain+i)%len(b.shares)]
		start := int(share.next.Add(batchViewers)) - batchViewers
		if start < share.end {
			return b.order[start:min(start+batchViewers, share.end)]
		}
	}
	return nil
}

func (b *Broadcast) run(turn *runtime.Turn, chain int, s *Sender) {
	batch := b.take(chain)
	if batch != nil {
		for _, viewer := range batch {
			b.each(s, int(uint32(viewer)))
		}
		s.Outbox.Send()
		turn.Again()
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
