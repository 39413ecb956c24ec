package feed

import (
	"terrace.example/terrace/internal/land/cells"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

type fetch struct {
	ticket  *cells.Ticket
	urgency cells.Urgency
}

// Stalled reports whether the client has taken nothing since the last call, with its window full.
func (f *Feed) Stalled() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	was := f.stuck
	f.stuck = f.stream != nil && f.stream.Unsent() >= windowBytes
	return was && f.stuck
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

func (f *Feed) cancel(pos terrain.CellPos) {
	if job := f.working[pos]; job != nil {
		job.ticket.Cancel()
		delete(f.working, pos)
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

func (f *Feed) flush() {
	if f.unflushed > 0 {
		f.unflushed = 0
		f.urgent = false
		f.stream.Flush()
	}
}
