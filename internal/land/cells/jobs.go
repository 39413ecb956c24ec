package cells

import (
	"errors"
	"slices"
	"sync"
	"time"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Urgency orders the cells that are wanted.
type Urgency uint8

// Ground is what a body may touch. It comes before anyone's scenery.
const (
	Ground Urgency = iota
	Scenery
)

// Scenery is due so much later than ground that it would have to wait seconds to get ahead.
var jobKinds = [...]struct {
	name string
	due  time.Duration
}{Ground: {"load ground", 500 * time.Millisecond}, Scenery: {"load scenery", 10 * time.Second}}

// workDue is the deadline of the atlas's other tasks: after ground, and before scenery.
const workDue = 2 * time.Second

// Delivery receives a cell in a tier-2 task, and must not change it. It receives nil for one that
// cannot be read; that is logged.
type Delivery func(*protocol.CellData)

type job struct {
	pos     terrain.CellPos
	urgency Urgency
	tickets []*Ticket
	handle  runtime.Handle
}

// Ticket is one party's wish for a cell.
type Ticket struct {
	atlas   *Cache
	job     *job
	deliver Delivery
}

// Want asks for a cell, to be delivered once. It never blocks. Callers bound their tickets.
func (a *Cache) Want(pos terrain.CellPos, urgency Urgency, deliver Delivery) *Ticket {
	a.mu.Lock()
	defer a.mu.Unlock()
	j := a.jobs[pos]
	if j == nil {
		j = &job{pos: pos, urgency: urgency}
		a.jobs[pos] = j
		a.start(j)
	} else if urgency < j.urgency {
		j.urgency = urgency
		if j.handle.Cancel() {
			a.start(j)
		}
	}
	t := &Ticket{a, j, deliver}
	j.tickets = append(j.tickets, t)
	return t
}

// Cancel withdraws the wish, and with the last one the job. A delivery that has begun goes on.
func (t *Ticket) Cancel() {
	a, j := t.atlas, t.job
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.jobs[j.pos] != j {
		return
	}
	j.tickets = slices.DeleteFunc(j.tickets, func(o *Ticket) bool { return o == t })
	if len(j.tickets) == 0 {
		j.handle.Cancel()
		delete(a.jobs, j.pos)
	}
}

func (a *Cache) start(j *job) {
	kind := jobKinds[j.urgency]
	j.handle = a.rt.Submit(runtime.Task{Name: kind.name, Tier: runtime.Background, Deadline: a.rt.After(kind.due), Run: func(turn *runtime.Turn) { a.run(turn, j) }})
}

var scratch = sync.Pool{New: func() any { return new(terrain.Cell) }}

// maker makes the cells of one stack, as it was at one version.
type maker struct {
	*Cache
	edits
	turn    *runtime.Turn
	from    *stack
	version uint64
}

func (a *Cache) run(turn *runtime.Turn, j *job) {
	a.mu.Lock()
	s := a.stack(j.pos.Column())
	if s == nil {
		a.reads[j.urgency] = append(a.reads[j.urgency], j)
		signal(a.toRead)
		a.mu.Unlock()
		return
	}
	m, data := maker{a, a.editsOf(s), turn, s, s.version}, &protocol.CellData{Pos: j.pos, Revision: protocol.Revision(a.revision)}
	a.mu.Unlock()

	e, err := m.entry(j.pos.Y)
	if err == nil {
		data.Cell = e.cell
		if j.pos.LOD == 0 {
			data.Sky, data.Roofed = m.daylight(j.pos.Y)
		}
	}
	a.finish(j, data, err, func() bool { return s.version == m.version })
}

// finish delivers a job's result, or starts it again if an edit has overtaken it.
func (a *Cache) finish(j *job, data *protocol.CellData, err error, current func() bool) {
	var tickets []*Ticket
	a.mu.Lock()
	switch {
	case a.jobs[j.pos] != j:
	case !current():
		a.start(j)
	default:
		tickets = j.tickets
		delete(a.jobs, j.pos)
	}
	a.mu.Unlock()
	if err != nil && len(tickets) > 0 {
		a.log.Error("a cell cannot be loaded, and stays solid", "event", "cell_unreadable", "error", err.Error())
		data = nil
	}
	for _, t := range tickets {
		t.deliver(data)
	}
}

func (m *maker) entry(y int32) (*entry, error) {
	m.mu.Lock()
	e := m.from.entry(y)
	m.mu.Unlock()
	if e != nil {
		return e, nil
	}
	cell := scratch.Get().(*terrain.Cell)
	defer scratch.Put(cell)
	if err := m.build(m.gen, cell, y); err != nil {
		return nil, err
	}
	m.turn.Checkpoint()
	e = (&entry{y: y, cell: cell.Pack()})
	if m.pos.LOD == 0 {
		e.gaps = cell.Gaps()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.from.version == m.version {
		m.cache(m.from, e)
	}
	return e, nil
}

// daylight returns the columns in which nothing above a cell stops light, and whether any of
// that, above the natural ground, is players' work.
func (m *maker) daylight(y int32) (sky terrain.Skylight, roofed bool) {
	low, high := m.gen.Bounds(m.pos)
	sky, edited := terrain.OpenSky, m.heights()
	roofed = y >= low && len(edited) > 0 && edited[len(edited)-1] >= y
	for y, more := above(y, edited, high); more && sky != (terrain.Skylight{}); y, more = above(y, edited, high) {
		if y < low && !slices.Contains(edited, y) {
			return terrain.Skylight{}, roofed
		}
		if e, err := m.entry(y); err == nil {
			sky = sky.Through(&e.gaps)
		}
	}
	return sky, roofed
}

// readRetry is how often the stacks are asked for while the store is away.
const readRetry = 250 * time.Millisecond

// serveReads reads the stacks that jobs wait for, ground first. If the store is away, they wait for it.
func (a *Cache) serveReads() {
	var stalled []*job
	var retry <-chan time.Time
	for {
		select {
		case <-a.quit:
			return
		case <-a.toRead:
		case <-retry:
			a.mu.Lock()
			for _, j := range stalled {
				a.reads[j.urgency] = append(a.reads[j.urgency], j)
			}
			a.mu.Unlock()
			stalled, retry = nil, nil
		}
		for j := a.nextRead(); j != nil; j = a.nextRead() {
			if err := a.fetch(j.pos.Column()); !errors.Is(err, store.ErrAway) {
				a.finish(j, nil, err, func() bool { return err != nil })
			} else if stalled = append(stalled, j); retry == nil {
				retry = time.After(readRetry)
				a.away.Store(&err)
			}
		}
		if retry == nil {
			a.away.Store(nil)
		}
	}
}

// Away returns why some cells are waiting for the store to come back, or nil if none is.
func (a *Cache) Away() error {
	if err := a.away.Load(); err != nil {
		return *err
	}
	return nil
}

func (a *Cache) nextRead() *job {
	a.mu.Lock()
	defer a.mu.Unlock()
	for urgency := range a.reads {
		for queue := &a.reads[urgency]; len(*queue) > 0; {
			j := (*queue)[0]
			*queue = (*queue)[1:]
			if a.jobs[j.pos] == j {
				return j
			}
		}
	}
	return nil
}
