package feed

import (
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
