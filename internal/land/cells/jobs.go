package cells

import (
	"slices"
	"time"

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

// Urgency orders the cells that are wanted.
type Urgency uint8

// Ground is what a body may touch. It comes before anyone's scenery. Watched is what only watchers want.
const (
	Ground Urgency = iota
	Scenery
	Watched
)

// Scenery is due so much later than ground that it would have to wait seconds to get ahead. What is watched
// would have to wait so long that it never does.
var jobKinds = [...]struct {
	name string
	due  time.Duration
}{
	Ground:  {"load ground", 500 * time.Millisecond},
	Scenery: {"load scenery", 10 * time.Second},
	Watched: {"load for watchers", time.Hour},
}

// workDue is the deadline of the cache's other tasks: after ground, and before scenery.
const workDue = 2 * time.Second

// Delivery receives a cell in a tier-2 task, and must not change it. It receives nil for one that
// is damaged; that is logged. After any other failure the cell is read again, until it comes.
type Delivery func(*protocol.CellData)

type job struct {
	pos     terrain.CellPos
	urgency Urgency
	cause   string
	tickets []*Ticket
	handle  runtime.Handle
	// failure is why the last read of its column failed, while it waits for the next.
	failure error
	// wild is part of the result, and is set by the task that delivers it.
	wild terrain.Packed
}

// Ticket is one caller's request for a cell.
type Ticket struct {
	cache   *Cache
	job     *job
	deliver Delivery
	wild    *terrain.Packed
	failed  func()
}

// Request is a caller's wish for a cell.
type Request struct {
	Pos     terrain.CellPos
	Urgency Urgency
	// Cause is whom it is for, as in a [runtime.Task].
	Cause   string
	Deliver Delivery
	// Wild, if it is set, is filled in before Deliver is called, as [Cache.ReadyWithWild] would.
	Wild *terrain.Packed
	// Failed is for a caller that tries again by itself. If it is set, and a read fails for a reason that may
	// pass, the ticket ends and Failed is called, which must not block.
	Failed func()
}

// Ready fills in a cell if there is no work to do for it, and reports whether it has. It never blocks.
func (c *Cache) Ready(pos terrain.CellPos, data *protocol.CellData) bool {
	var unwanted terrain.Packed
	return c.ReadyWithWild(pos, data, &unwanted)
}

// ReadyWithWild also fills in the wild blocks of a level-0 cell: what the generator makes there, less its landmarks.
// They are empty in a base layer.
func (c *Cache) ReadyWithWild(pos terrain.CellPos, data *protocol.CellData, wild *terrain.Packed) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	col := c.columns[pos.Column()]
	if col == nil {
		return false
	}
	e := col.entry(pos.Y)
	if e == nil || !e.light.known || e.light.version != col.version {
		return false
	}
	c.used.MoveToFront(col.place)
	*wild = e.wild
	*data = protocol.CellData{
		Pos: pos, Revision: protocol.Revision(c.revision), Sky: e.light.sky, Roofed: e.light.roofed, Cell: e.cell,
		Tints: col.tintsFor(e.cell),
	}
	return true
}

// Want asks for a cell, to be delivered once. It never blocks. Callers bound their tickets.
func (c *Cache) Want(r Request) *Ticket {
	c.mu.Lock()
	defer c.mu.Unlock()
	j := c.jobs[r.Pos]
	if j == nil {
		j = &job{pos: r.Pos, urgency: r.Urgency, cause: r.Cause}
		c.jobs[r.Pos] = j
		c.start(j)
	} else if r.Urgency < j.urgency {
		c.hurry(j, r)
	}
	t := &Ticket{c, j, r.Deliver, r.Wild, r.Failed}
	j.tickets = append(j.tickets, t)
	return t
}

// hurry gives a job the urgency of a later request, whether it waits for a worker or for the store.
func (c *Cache) hurry(j *job, r Request) {
	reads := &c.reads[j.urgency]
	j.urgency, j.cause = r.Urgency, r.Cause
	if i := slices.Index(*reads, j); i >= 0 {
		*reads = slices.Delete(*reads, i, i+1)
		c.reads[j.urgency] = append(c.reads[j.urgency], j)
		return
	}
	cancelled := j.handle.Cancel()
	if cancelled {
		c.start(j)
	}
}

// Cancel withdraws the request. The job ends with its last ticket. A delivery that has begun goes on.
func (t *Ticket) Cancel() {
	c, j := t.cache, t.job
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.jobs[j.pos] != j {
		return
	}
	j.tickets = slices.DeleteFunc(j.tickets, func(o *Ticket) bool { return o == t })
	if len(j.tickets) == 0 {
		j.handle.Cancel()
		delete(c.jobs, j.pos)
	}
}

// Failure returns why the cell is waiting to be read again, or nil if it is not.
func (t *Ticket) Failure() error {
	t.cache.mu.Lock()
	defer t.cache.mu.Unlock()
	return t.job.failure
}

func (c *Cache) start(j *job) {
	j.failure = nil
	kind := jobKinds[j.urgency]
	j.handle = c.rt.Submit(runtime.Task{
		Name: kind.name, Tier: runtime.Background, Deadline: c.rt.After(kind.due), Cause: j.cause,
		Run: func(turn *runtime.Turn) { c.run(turn, j) },
	})
}

func (c *Cache) run(turn *runtime.Turn, j *job) {
	c.mu.Lock()
	col := c.column(j.pos.Column())
	if col == nil {
		c.reads[j.urgency] = append(c.reads[j.urgency], j)
		signal(c.toRead)
		c.mu.Unlock()
		return
	}
	m := maker{c, c.editsOf(col), turn, col, col.version}
	data := &protocol.CellData{Pos: j.pos, Revision: protocol.Revision(c.revision)}
	c.mu.Unlock()

	e, err := m.entry(j.pos.Y)
	if err == nil {
		j.wild = e.wild
		data.Cell, data.Tints = e.cell, m.tintsFor(e.cell)
		if j.pos.LOD == 0 {
			data.Sky, data.Roofed = m.daylight(j.pos.Y)
		}
		m.keepLight(e, data)
	}
	c.finish(j, data, err, func() bool { return col.version == m.version })
}

// finish delivers a job's result, or starts it again if an edit has overtaken it.
func (c *Cache) finish(j *job, data *protocol.CellData, err error, current func() bool) {
	var tickets []*Ticket
	c.mu.Lock()
	switch {
	case c.jobs[j.pos] != j:
	case !current():
		c.start(j)
	default:
		tickets = j.tickets
		delete(c.jobs, j.pos)
	}
	c.mu.Unlock()
	if err != nil && len(tickets) > 0 {
		c.log.Error("a cell cannot be loaded, and stays solid", "event", "cell_unreadable", "error", err.Error())
		data = nil
	}
	for _, t := range tickets {
		if t.wild != nil {
			*t.wild = j.wild
		}
		t.deliver(data)
	}
}
