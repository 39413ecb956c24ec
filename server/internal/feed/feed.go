package feed

import (
	"errors"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

const (
	// A client's window is the most cells that are being made for it, and the most bytes that wait
	// for the network to take them. Jobs run in order of asking, so equal windows are equal shares.
	windowCells = 12
	windowBytes = 128 << 10
	// MaxFollowed is the number of cells in the largest view.
	MaxFollowed = int(terrain.MaxLOD+1) * terrain.MaxDetail * terrain.MaxDetail * terrain.MaxDetail
	// maxColumn is more cells than a view has in one column, even as it moves.
	maxColumn = 2 * terrain.MaxDetail
	// A cell that could not be read is asked for again after so many resend periods.
	minPause, maxPause = 3, 20
)

// Stream is what a feed needs of a client's terrain stream. No method blocks.
type Stream interface {
	Queue(frame []byte) bool
	Flush()
	Unsent() int
	OnDrain(func())
	Close()
}

// Feed sends one client the cells that it follows. Any goroutine may use it.
type Feed struct {
	set *Set

	mu        sync.Mutex
	stream    Stream
	closed    bool
	followed  map[terrain.ColumnPos][]followed
	count     int
	queues    [2][]terrain.CellPos // by cells.Urgency; some may since have been dropped
	working   map[terrain.CellPos]*fetch
	frame     []byte
	unflushed int  // how many cells are queued on the stream and not flushed
	stuck     bool // the window has been full of bytes since the last check

	// failed is the cells whose reads have failed. They wait outside the window, so that others pass.
	failed map[terrain.CellPos]cells.Urgency
	// pause is how many resend periods they wait, and waited how many have gone by.
	pause, waited int
}

type followed struct {
	y      int32
	queued bool
	digest uint64 // of what the client has, or zero
}

type fetch struct {
	ticket  *cells.Ticket
	urgency cells.Urgency
}

// Attach gives the feed its stream. It reports false if the feed has one already, or is closed.
func (f *Feed) Attach(stream Stream) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed || f.stream != nil {
		return false
	}
	f.stream = stream
	f.set.add(f)
	stream.OnDrain(func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.stuck = false
		f.pump()
	})
	return true
}

// Close cancels the jobs that are under way, and closes the stream.
func (f *Feed) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	for pos := range f.working {
		f.cancel(pos)
	}
	if f.stream != nil {
		f.stream.Close()
		f.set.remove(f)
	}
}

// Stalled reports whether the client has taken nothing since the last call, with its window full.
func (f *Feed) Stalled() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	was := f.stuck
	f.stuck = f.stream != nil && f.stream.Unsent() >= windowBytes
	return was && f.stuck
}

func (f *Feed) find(pos terrain.CellPos) *followed {
	column := f.followed[pos.Column()]
	if i := slices.IndexFunc(column, func(c followed) bool { return c.y == pos.Y }); i >= 0 {
		return &column[i]
	}
	return nil
}

func (f *Feed) cancel(pos terrain.CellPos) {
	if job := f.working[pos]; job != nil {
		job.ticket.Cancel()
		delete(f.working, pos)
	}
}

// Want takes a request from the client, whose stream must be attached. The cells that touch the one
// that its player is in are ground, and go first.
func (f *Feed) Want(want *protocol.Want, player terrain.CellPos) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, pos := range want.Drop {
		f.drop(pos)
	}
	for _, pos := range want.Add {
		if f.find(pos) != nil {
			continue
		}
		f.count++
		if f.count > MaxFollowed || len(f.followed[pos.Column()]) >= maxColumn {
			return errors.New("the client asked for more cells than any view holds")
		}
		f.followed[pos.Column()] = append(f.followed[pos.Column()], followed{y: pos.Y, queued: true})
		urgency := cells.Scenery
		if pos.Within(1, player) {
			urgency = cells.Ground
		}
		f.queues[urgency] = append(f.queues[urgency], pos)
	}
	f.sweep()
	f.pump()
	return nil
}

func (f *Feed) drop(pos terrain.CellPos) {
	c := f.find(pos)
	if c == nil {
		return
	}
	f.cancel(pos)
	delete(f.failed, pos)
	f.count--
	column := f.followed[pos.Column()]
	last := len(column) - 1
	if last == 0 {
		delete(f.followed, pos.Column())
		return
	}
	*c = column[last]
	f.followed[pos.Column()] = column[:last]
}

// sweep bounds the queues of a client that asks and drops faster than it is served.
func (f *Feed) sweep() {
	if len(f.queues[0])+len(f.queues[1]) < 2*f.count+4*protocol.MaxWants {
		return
	}
	seen := map[terrain.CellPos]bool{}
	for urgency, queue := range f.queues {
		f.queues[urgency] = slices.DeleteFunc(queue, func(pos terrain.CellPos) bool {
			c, twice := f.find(pos), seen[pos]
			seen[pos] = true
			return c == nil || !c.queued || twice
		})
	}
}

// pump starts jobs while the window has room. Finished cells go out together, unless no more are
// on their way.
func (f *Feed) pump() {
	f.start()
	if len(f.working) == 0 {
		f.flush()
	}
}

func (f *Feed) start() {
	for urgency := range f.queues {
		for queue := &f.queues[urgency]; len(*queue) > 0; *queue = (*queue)[1:] {
			if f.closed || len(f.working) >= windowCells || f.stream.Unsent() >= windowBytes {
				return
			}
			pos := (*queue)[0]
			if c := f.find(pos); c != nil && c.queued {
				f.cancel(pos)
				job := &fetch{urgency: cells.Urgency(urgency)}
				c.queued = false
				f.working[pos] = job
				deliver := func(data *protocol.CellData) { f.deliver(pos, job, data) }
				job.ticket = f.set.cache.Try(pos, job.urgency, deliver, func() { f.fail(pos, job) })
			}
		}
	}
}

func (f *Feed) deliver(pos terrain.CellPos, job *fetch, data *protocol.CellData) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.working[pos] != job {
		return
	}
	delete(f.working, pos)
	if data != nil {
		// A cell that looks the same is not sent again, whatever its revision.
		same := *data
		same.Revision = 0
		f.frame = protocol.Encode(f.frame[:0], &same)
		if c, digest := f.find(pos), xxh3.Hash(f.frame)|1; c.digest != digest {
			c.digest = digest
			f.frame = protocol.Encode(f.frame[:0], data)
			f.stream.Queue(f.frame)
			f.unflushed++
		}
	}
	f.pump()
	if job.urgency == cells.Ground || f.unflushed >= 2*windowCells {
		f.flush()
	}
}

// fail sets aside a cell that could not be read.
func (f *Feed) fail(pos terrain.CellPos, job *fetch) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.working[pos] != job {
		return
	}
	delete(f.working, pos)
	f.failed[pos] = job.urgency
	f.set.failing.Store(true)
	f.pump()
}

// retry is called each resend period. It queues the failed cells again, after a pause that doubles while
// they keep failing. It reports whether it needs another call.
func (f *Feed) retry() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.waited++
	if f.waited < max(f.pause, minPause) {
		return f.pause > 0 || len(f.failed) > 0
	}
	f.waited = 0
	if len(f.failed) == 0 {
		f.pause = 0
		return false
	}
	f.pause = min(2*max(f.pause, minPause), maxPause)
	for pos, urgency := range f.failed {
		if c := f.find(pos); !c.queued {
			c.queued = true
			f.queues[urgency] = append(f.queues[urgency], pos)
		}
	}
	clear(f.failed)
	f.pump()
	return true
}

func (f *Feed) flush() {
	if f.unflushed > 0 {
		f.unflushed = 0
		f.stream.Flush()
	}
}

// Alters reports whether the client follows a cell. If it does, the caller is about to change the
// client's copy, so the feed forgets what that copy looks like.
func (f *Feed) Alters(pos terrain.CellPos) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.find(pos)
	if c != nil {
		c.digest = 0
	}
	return c != nil
}

// resend queues the followed cells of changed columns again, ahead of new scenery.
func (f *Feed) resend(changed map[terrain.ColumnPos]int32) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var again []terrain.CellPos
	for column, top := range changed {
		for i := range f.followed[column] {
			if c := &f.followed[column][i]; c.y <= top && !c.queued {
				c.queued = true
				again = append(again, column.Cell(c.y))
			}
		}
	}
	if len(again) > 0 {
		f.queues[cells.Scenery] = append(again, f.queues[cells.Scenery]...)
		f.pump()
	}
}
