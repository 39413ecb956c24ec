package server

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/internal/net/transport"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/terrain"
)

const (
	// A client's window: its cells being made, and its bytes that the network has not taken. Jobs
	// run in order of asking, so equal windows are equal shares.
	windowCells = 12
	windowBytes = 128 << 10
	// maxFollowed is the cells of the largest view.
	maxFollowed = int(terrain.MaxLOD+1) * terrain.MaxDetail * terrain.MaxDetail * terrain.MaxDetail
	// maxStack is more than a view has in one stack, even as it moves.
	maxStack = 2 * terrain.MaxDetail
	// refreshPeriod is how often clients are sent the cells that have changed.
	refreshPeriod = 100 * time.Millisecond
)

// feed sends one client the cells that it follows. Any goroutine may use it.
type feed struct {
	atlas *cells.Cache

	mu        sync.Mutex
	stream    *transport.Stream
	closed    bool
	followed  map[terrain.ColumnPos][]followed
	count     int
	queues    [2][]terrain.CellPos // by atlas.Urgency; some may since have been dropped
	working   map[terrain.CellPos]*fetch
	frame     []byte
	unflushed int  // cells
	stuck     bool // the window has been full of bytes since the last check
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

func (f *feed) init(cells *cells.Cache) {
	f.atlas, f.followed, f.working = cells, map[terrain.ColumnPos][]followed{}, map[terrain.CellPos]*fetch{}
}

func (f *feed) attach(stream *transport.Stream) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed || f.stream != nil {
		return false
	}
	f.stream = stream
	stream.OnDrain(func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.stuck = false
		f.pump()
	})
	return true
}

func (f *feed) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.closed = true
	for pos := range f.working {
		f.cancel(pos)
	}
	if f.stream != nil {
		f.stream.Close()
	}
}

// stalled reports whether the client has taken nothing since the last call, with its window full.
func (f *feed) stalled() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	was := f.stuck
	f.stuck = f.stream != nil && f.stream.Unsent() >= windowBytes
	return was && f.stuck
}

func (f *feed) find(pos terrain.CellPos) *followed {
	stack := f.followed[pos.Column()]
	if i := slices.IndexFunc(stack, func(c followed) bool { return c.y == pos.Y }); i >= 0 {
		return &stack[i]
	}
	return nil
}

func (f *feed) cancel(pos terrain.CellPos) {
	if job := f.working[pos]; job != nil {
		job.ticket.Cancel()
		delete(f.working, pos)
	}
}

// want takes a client's request. Cells that touch the one that its player is in are ground.
func (f *feed) want(want *protocol.Want, player terrain.CellPos) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, pos := range want.Drop {
		if c := f.find(pos); c != nil {
			f.cancel(pos)
			stack := f.followed[pos.Column()]
			*c = stack[len(stack)-1]
			f.followed[pos.Column()] = stack[:len(stack)-1]
			if len(stack) == 1 {
				delete(f.followed, pos.Column())
			}
			f.count--
		}
	}
	for _, pos := range want.Add {
		if f.find(pos) != nil {
			continue
		}
		f.count++
		if f.count > maxFollowed || len(f.followed[pos.Column()]) >= maxStack {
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

// sweep bounds the queues of a client that asks and drops faster than it is served.
func (f *feed) sweep() {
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
func (f *feed) pump() {
	f.start()
	if len(f.working) == 0 {
		f.flush()
	}
}

func (f *feed) start() {
	for urgency := range f.queues {
		for queue := &f.queues[urgency]; len(*queue) > 0; *queue = (*queue)[1:] {
			if f.closed || len(f.working) >= windowCells || f.stream.Unsent() >= windowBytes {
				return
			}
			pos := (*queue)[0]
			if c := f.find(pos); c != nil && c.queued {
				f.cancel(pos)
				job := &fetch{urgency: cells.Urgency(urgency)}
				c.queued, f.working[pos] = false, job
				job.ticket = f.atlas.Want(pos, job.urgency, func(data *protocol.CellData) { f.deliver(pos, job, data) })
			}
		}
	}
}

func (f *feed) deliver(pos terrain.CellPos, job *fetch, data *protocol.CellData) {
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
			c.digest, f.frame = digest, protocol.Encode(f.frame[:0], data)
			f.stream.Queue(f.frame)
			f.unflushed++
		}
	}
	f.pump()
	if job.urgency == cells.Ground || f.unflushed >= 2*windowCells {
		f.flush()
	}
}

func (f *feed) flush() {
	if f.unflushed > 0 {
		f.unflushed = 0
		f.stream.Flush()
	}
}

// alters reports whether the client follows a cell, and if so notes that its copy is changing.
func (f *feed) alters(pos terrain.CellPos) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.find(pos)
	if c != nil {
		c.digest = 0
	}
	return c != nil
}

// resend queues the followed cells of changed stacks again, ahead of new scenery.
func (f *feed) resend(changed map[terrain.ColumnPos]int32) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var again []terrain.CellPos
	for column, top := range changed {
		for i := range f.followed[column] {
			if c := &f.followed[column][i]; c.y <= top && !c.queued {
				c.queued, again = true, append(again, column.Cell(c.y))
			}
		}
	}
	if len(again) > 0 {
		f.queues[cells.Scenery] = append(again, f.queues[cells.Scenery]...)
		f.pump()
	}
}

func (s *Server) resendChanged(turn *runtime.Turn) {
	if changed := s.atlas.Changed(); changed != nil {
		for _, p := range s.guests.sessions() {
			p.feed.resend(changed)
			turn.Checkpoint()
		}
	}
}
