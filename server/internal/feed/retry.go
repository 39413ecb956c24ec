package feed

import "terrace.example/terrace/terrain"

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
