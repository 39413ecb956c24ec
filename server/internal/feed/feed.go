package feed

import (
	"errors"
	"slices"
	"sync"

	"golang.org/x/time/rate"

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
	// maxReady is how many cells that need no job are sent at a go, outside tier 2. Jobs take the rest.
	maxReady = 32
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
	// name is the player's.
	name     string
	audience *audience
	limit    limit
	// ration is the cells that a watcher may still be sent. It is nil for a player.
	ration *rate.Limiter

	mu     sync.Mutex
	stream Stream
	// early is what Send was given before there was a stream.
	early     [][]byte
	closed    bool
	followed  map[terrain.ColumnPos][]followed
	count     int
	districts map[district]int     // how many of the followed columns are in each
	player    terrain.CellPos      // the one that the player is in
	ahead     terrain.CellPos      // the one that they are heading for
	ready     protocol.CellData    // scratch space for start
	queues    [2][]terrain.CellPos // by cells.Urgency; some may since have been dropped
	working   map[terrain.CellPos]*fetch
	frame     []byte
	unflushed int  // how many cells are queued on the stream and not flushed
	urgent    bool // some of those are ground
	stuck     bool // the window has been full of bytes since the last check

	// failed is the cells whose reads have failed. They wait outside the window, so that others pass.
	failed map[terrain.CellPos]cells.Urgency
	// pause is how many resend periods they wait, and waited how many have gone by.
	pause, waited int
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
	f.sendEarly()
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
	}
	for d := range f.districts {
		f.audience.leave(d, f)
	}
	clear(f.districts)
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

func (f *Feed) follows(pos terrain.CellPos) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.find(pos) != nil
}

func (f *Feed) cancel(pos terrain.CellPos) {
	if job := f.working[pos]; job != nil {
		job.ticket.Cancel()
		delete(f.working, pos)
	}
}

// Locate says which cell the player is in. Those that touch it are ground, and go first.
func (f *Feed) Locate(player terrain.CellPos) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.player, f.ahead = player, player
}

// Lead says which cell the player is heading for, after [Feed.Locate]. Those that touch it are ground too, even if
// they were asked for as scenery.
func (f *Feed) Lead(ahead terrain.CellPos) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if ahead == f.ahead {
		return
	}
	f.ahead = ahead
	for pos := range terrain.SurroundingsIter(ahead, 1) {
		if c := f.find(pos); c != nil && c.queued {
			f.queues[cells.Ground] = append(f.queues[cells.Ground], pos)
		}
	}
	f.sweep()
}

// Want takes a request from the client, whose stream must be attached.
func (f *Feed) Want(want *protocol.Want) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil
	}
	for _, pos := range want.Drop {
		f.drop(pos)
	}
	for _, pos := range want.Add {
		if f.find(pos) != nil {
			continue
		}
		if f.count >= f.limit.cells || pos.LOD > f.limit.lod || len(f.followed[pos.Column()]) >= maxColumn {
			return errors.New("the client asked for more cells than any view holds that this server allows")
		}
		f.follow(pos)
		urgency := cells.Scenery
		if pos.Within(1, f.player) || pos.Within(1, f.ahead) {
			urgency = cells.Ground
		}
		f.queues[urgency] = append(f.queues[urgency], pos)
	}
	f.sweep()
	f.pump()
	return nil
}

func (f *Feed) follow(pos terrain.CellPos) {
	column := f.followed[pos.Column()]
	if len(column) == 0 {
		f.countColumn(pos.Column(), 1)
	}
	c := followed{y: pos.Y, queued: true}
	switch {
	case f.watches():
		c.missed = everyEdit
	case pos.LOD == 0: // the feed is in the audience by now, so it hears of any edit after this
		c.missed = f.audience.missed(pos)
	}
	f.followed[pos.Column()] = append(column, c)
	f.count++
}

// countColumn keeps the feed in the audience of each district in which it follows a column.
func (f *Feed) countColumn(column terrain.ColumnPos, more int) {
	d := districtOf(column)
	before := f.districts[d]
	f.districts[d] += more
	if before == 0 {
		f.audience.enter(d, f)
	} else if before+more == 0 {
		delete(f.districts, d)
		f.audience.leave(d, f)
	}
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
		f.countColumn(pos.Column(), -1)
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

// pump sends the cells that are ready, and starts jobs while the window has room. Finished cells go out
// together: ground once no more of it is on its way, and the rest once nothing is.
func (f *Feed) pump() {
	f.start()
	if len(f.working) == 0 || f.urgent && !f.makingGround() || f.unflushed >= 2*windowCells {
		f.flush()
	}
}

func (f *Feed) makingGround() bool {
	for _, job := range f.working {
		if job.urgency == cells.Ground {
			return true
		}
	}
	return false
}

func (f *Feed) start() {
	sent := 0
	for urgency := range f.queues {
		for queue := &f.queues[urgency]; len(*queue) > 0; *queue = (*queue)[1:] {
			if f.closed || len(f.working) >= windowCells || f.stream.Unsent() >= windowBytes {
				return
			}
			pos := (*queue)[0]
			c := f.find(pos)
			if c == nil || !c.queued {
				continue
			}
			covered := f.drawRation()
			if !covered {
				return
			}
			c.queued = false
			f.cancel(pos)
			if sent < maxReady && f.set.cache.Ready(pos, &f.ready) {
				sent++
				f.send(&f.ready, cells.Urgency(urgency))
			} else {
				f.fetch(pos, cells.Urgency(urgency))
			}
		}
	}
}

func (f *Feed) fetch(pos terrain.CellPos, urgency cells.Urgency) {
	job := &fetch{urgency: urgency}
	f.working[pos] = job
	if f.watches() {
		urgency = cells.Watched
	}
	job.ticket = f.set.cache.Want(cells.Request{
		Pos: pos, Urgency: urgency, Cause: f.name,
		Deliver: func(data *protocol.CellData) { f.deliver(pos, job, data) },
		Failed:  func() { f.fail(pos, job) },
	})
}

func (f *Feed) deliver(pos terrain.CellPos, job *fetch, data *protocol.CellData) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.working[pos] != job {
		return
	}
	delete(f.working, pos)
	if data != nil {
		f.send(data, job.urgency)
	}
	f.pump()
}

// send queues as much of a cell as the client's copy lacks.
func (f *Feed) send(data *protocol.CellData, urgency cells.Urgency) {
	message := f.find(data.Pos).update(data)
	if message == nil {
		return
	}
	f.frame = protocol.Encode(f.frame[:0], message)
	f.stream.Queue(f.frame)
	f.unflushed++
	f.urgent = f.urgent || urgency == cells.Ground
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
	f.set.note(f.set.failing, f)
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
	if len(f.failed) == 0 || f.closed {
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
		f.urgent = false
		f.stream.Flush()
	}
}

// noteEdit reports whether the client follows a cell. If it does, it is about to be told of an edit there, so
// the feed no longer knows what its copy looks like.
func (f *Feed) noteEdit(pos terrain.CellPos, revision protocol.Revision) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	c := f.find(pos)
	if c != nil {
		c.blocks = 0
		c.told = revision
	}
	return c != nil
}

// resend looks again at the followed cells of some changed columns, ahead of new scenery.
func (f *Feed) resend(columns []terrain.ColumnPos, changes map[terrain.ColumnPos]cells.ColumnChange) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var again []terrain.CellPos
	for _, column := range columns {
		change := changes[column]
		for i := range f.followed[column] {
			c := &f.followed[column][i]
			if c.y > change.Top {
				continue
			}
			if change.Replaced {
				c.live = false
				f.cancel(column.Cell(c.y)) // what is on its way may be from before, and would make the copy live
			}
			if !c.queued {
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
