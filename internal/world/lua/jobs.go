package lua

import "slices"

// maxPausedStack bounds the stack of a job that has paused, which a census copies in one go.
const maxPausedStack = 1 << 14

// Job is a call that is run a stretch at a time. Other calls may be made in between.
//
// It pauses only where no Go code waits for it: between the instructions of a script, and in a sort. Inside a pcall, a
// metamethod or a callback of the library, it runs on.
type Job struct {
	function *Function
	started  bool
	// thread is its calls, while it is paused.
	thread thread
	// sorting is set while its innermost call is a sort.
	sorting *sorting
	// paused is set when the current stretch has to end.
	paused bool
}

// NewJob returns one that has not started. It lasts until it ends or [Sandbox.Drop] is called.
func (s *Sandbox) NewJob(f *Function) *Job {
	j := &Job{function: f}
	j.thread.reset()
	s.jobs = append(s.jobs, j)
	return j
}

// Jobs returns how many have not ended.
func (s *Sandbox) Jobs() int { return len(s.jobs) }

// Resume runs a job until it ends, or has used half of the budget and can pause. An error ends it. No builtin may use
// this.
func (s *Sandbox) Resume(j *Job, budget Budget) (ended bool, err error) {
	s.job, j.paused = j, false
	s.thread, j.thread = j.thread, s.thread
	s.meter.start(budget)
	s.meter.pauseAt = Budget{budget.Instructions / 2, budget.Bytes / 2}
	failure := s.attempt(j.function, func() { s.runJob(j) })
	s.meter.end()
	s.thread, j.thread = j.thread, s.thread
	s.job = nil
	err = s.endCall(j.function, failure)
	ended = err != nil || !j.paused
	if ended {
		s.Drop(j)
	}
	return ended, err
}

func (s *Sandbox) runJob(j *Job) {
	s.nesting = 1
	if !j.started {
		j.started = true
		s.push(j.function)
		s.startCall(0, 0, 0)
	}
	for len(s.frames) > 0 && !j.paused {
		if j.sorting == nil {
			s.run()
		} else if j.sorting.advance() {
			j.sorting = nil
			s.finishCall(s.top, 0)
		}
	}
	j.paused = len(s.frames) > 0
	if j.paused && len(s.stack) > maxPausedStack {
		s.fault("stack overflow")
	}
}

// Drop ends a job that is not running.
func (s *Sandbox) Drop(j *Job) {
	j.thread.closeUpvalues(0)
	s.jobs = slices.DeleteFunc(s.jobs, func(other *Job) bool { return other == j })
}

// CanPause reports whether the running builtin was called by a job, at a place where that can pause.
func (s *Sandbox) CanPause() bool { return s.job != nil && s.nesting == 1 }

// PauseSoon has the running job, if there is one, pause at the next place where it can.
func (s *Sandbox) PauseSoon() {
	if s.job != nil {
		s.meter.pauseAt.Instructions = unlimited
	}
}

// pauses reports whether the stretch of a job ends here, as it is due to and can.
func (s *Sandbox) pauses() bool {
	if s.meter.left.Instructions > s.meter.pauseAt.Instructions || !s.CanPause() {
		return false
	}
	s.job.paused = true
	return true
}

// held returns all that a job which is not running can reach by itself.
func (j *Job) held() []Value {
	values := append([]Value{j.function}, j.thread.stack...)
	if j.sorting != nil {
		values = append(values, j.sorting.from, j.sorting.to)
	}
	return values
}
