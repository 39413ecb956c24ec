package cells

import (
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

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

// workDue is the deadline of the cache's other tasks: after ground, and before scenery.
const workDue = 2 * time.Second

// Delivery receives a cell in a tier-2 task, and must not change it. It receives nil for one that
// is damaged; that is logged. After any other failure the cell is read again, until it comes.
type Delivery func(*protocol.CellData)

type job struct {
	pos     terrain.CellPos
	urgency Urgency
	tickets []*Ticket
	handle  runtime.Handle
	// failure is why the last read of its column failed, while it waits for the next.
	failure error
}

// Ticket is one caller's request for a cell.
type Ticket struct {
	cache   *Cache
	job     *job
	deliver Delivery
	failed  func()
}

// Want asks for a cell, to be delivered once. It never blocks. Callers bound their tickets.
func (c *Cache) Want(pos terrain.CellPos, urgency Urgency, deliver Delivery) *Ticket {
	return c.Try(pos, urgency, deliver, nil)
}

// Try is Want for a caller that tries again by itself. If a read fails for a reason that may pass, the
// ticket ends and failed is called, which must not block.
func (c *Cache) Try(pos terrain.CellPos, urgency Urgency, deliver Delivery, failed func()) *Ticket {
	c.mu.Lock()
	defer c.mu.Unlock()
	j := c.jobs[pos]
	if j == nil {
		j = &job{pos: pos, urgency: urgency}
		c.jobs[pos] = j
		c.start(j)
	} else if urgency < j.urgency {
		j.urgency = urgency
		cancelled := j.handle.Cancel()
		if cancelled {
			c.start(j)
		}
	}
	t := &Ticket{c, j, deliver, failed}
	j.tickets = append(j.tickets, t)
	return t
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
		Name: kind.name, Tier: runtime.Background, Deadline: c.rt.After(kind.due),
		Run: func(turn *runtime.Turn) { c.run(turn, j) },
	})
}

var scratch = sync.Pool{New: func() any { return new(terrain.Cell) }}

// maker makes the cells of one column, as it was at one version.
type maker struct {
	*Cache
	edits
	turn    *runtime.Turn
	from    *cachedColumn
	version uint64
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
		data.Cell = e.cell
		if j.pos.LOD == 0 {
			data.Sky, data.Roofed = m.daylight(j.pos.Y)
		}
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
	e = &entry{y: y, cell: cell.Pack()}
	if m.pos.LOD == 0 {
		e.gaps = cell.Gaps()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.from.version == m.version {
		m.keep(m.from, e)
	}
	return e, nil
}

// The pause before a failed read is tried again doubles from readRetry to maxReadRetry.
const readRetry, maxReadRetry = 250 * time.Millisecond, 2 * time.Second

// serveReads reads the columns that jobs wait for, ground first.
func (c *Cache) serveReads() {
	var stalled []*job
	var retry <-chan time.Time
	pause, quiet := readRetry, rate.Sometimes{Interval: time.Minute}
	for {
		select {
		case <-c.quit:
			return
		case <-c.toRead:
		case <-retry:
			c.mu.Lock()
			for _, j := range stalled {
				c.reads[j.urgency] = append(c.reads[j.urgency], j)
			}
			c.mu.Unlock()
			stalled, retry = nil, nil
			pause = min(2*pause, maxReadRetry)
		}
		for j := c.nextRead(); j != nil; j = c.nextRead() {
			err := c.fetch(j.pos.Column())
			if err == nil || errors.As(err, new(*store.Damage)) {
				c.finish(j, nil, err, func() bool { return err != nil }) // with no error, that starts it again
				continue
			}
			quiet.Do(func() {
				c.log.Warn("a cell cannot be loaded yet", "event", "cell_unreadable", "error", err.Error())
			})
			waits := c.stall(j, err)
			if waits {
				stalled = append(stalled, j)
			}
		}
		if len(stalled) == 0 {
			pause = readRetry
		} else if retry == nil {
			retry = time.After(pause)
		}
	}
}

// stall ends the tickets of a job whose callers try again by themselves, and reports whether any is left.
func (c *Cache) stall(j *job, failure error) (waits bool) {
	var ended []*Ticket
	c.mu.Lock()
	if c.jobs[j.pos] == j {
		j.failure = failure
		j.tickets = slices.DeleteFunc(j.tickets, func(t *Ticket) bool {
			if t.failed != nil {
				ended = append(ended, t)
			}
			return t.failed != nil
		})
		waits = len(j.tickets) > 0
		if !waits {
			delete(c.jobs, j.pos)
		}
	}
	c.mu.Unlock()
	for _, t := range ended {
		t.failed()
	}
	return waits
}

func (c *Cache) nextRead() *job {
	c.mu.Lock()
	defer c.mu.Unlock()
	for urgency := range c.reads {
		for queue := &c.reads[urgency]; len(*queue) > 0; {
			j := (*queue)[0]
			*queue = (*queue)[1:]
			if c.jobs[j.pos] == j {
				return j
			}
		}
	}
	return nil
}
