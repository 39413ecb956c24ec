package commit

import (
	"log/slog"
	"time"

	"terrace.example/terrace/internal/storage/history"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

const (
	// confirmAtOnce is how many records one task confirms, so that input passes between.
	confirmAtOnce = 128
	// busyBatch is how many records must come during one commit for the queue to count as busy.
	busyBatch = 16
	// GatherTime is how long a busy queue rests between commits. Commits that followed one another at
	// once would take a whole core from input.
	GatherTime = 10 * time.Millisecond
)

// World is the simulation, as a queue sees it.
type World interface {
	// Apply is given sim.Saved and sim.NotSaved. While it applies sim.Saved, it may add more records.
	Apply(sim.Command) error
	Revision() protocol.Revision
}

// Queue groups records into batches: while one is being written, the next gathers. One goroutine at
// a time may use it.
type Queue struct {
	write func([]history.Record)
	log   *slog.Logger

	waiting []history.Record
	// staged is the next record's changes, if they are in the store already.
	staged *store.Staged
	// held is set while no batch may start: one is being written or confirmed, or the queue is resting.
	held    bool
	failing bool
	// failures counts the batches that could not be saved.
	failures int
	// written is the last revision of the latest batch. Everything up to concluded is saved or undone.
	written, concluded protocol.Revision
	waiters            []waiter
}

type waiter struct {
	revision protocol.Revision
	done     func(error)
}

// NewQueue returns a queue for a world that is saved up to a revision. It passes each batch to write,
// which must not block, and passes no other until [Queue.Confirm] has been told the outcome.
func NewQueue(saved protocol.Revision, write func([]history.Record), log *slog.Logger) *Queue {
	return &Queue{write: write, log: log, concluded: saved}
}

// Stage says that the changes of the next record are in the store already. Nil takes that back.
func (q *Queue) Stage(changes *store.Staged) { q.staged = changes }

// Add queues a record, and starts a commit if none is under way.
func (q *Queue) Add(r *sim.Record) {
	record := history.RecordOf(r, time.Now())
	record.Staged = q.staged
	q.staged = nil
	q.waiting = append(q.waiting, record)
	q.start()
}

func (q *Queue) start() {
	if q.held || len(q.waiting) == 0 {
		return
	}
	batch := q.waiting
	q.waiting = nil
	q.held = true
	q.written = protocol.Revision(batch[len(batch)-1].Revision)
	q.write(batch)
}

// Busy reports whether records are coming faster than they can be committed one by one.
func (q *Queue) Busy() bool { return len(q.waiting) >= busyBatch }

// Next is what the caller of [Queue.Confirm] must do afterwards.
type Next uint8

// What may come after a confirmation.
const (
	Nothing     Next = iota
	ConfirmMore      // call Confirm again, with no error, in a new task
	Gather           // call Resume after GatherTime
)

// Confirm tells the world, and those who wait, the outcome of the batch that was being written.
//
// The queue stays held until all have been told. So a record that is added meanwhile joins the next
// batch, and never starts a second commit beside it.
func (q *Queue) Confirm(world World, failure error) Next {
	if failure != nil {
		q.undo(world, failure)
	} else {
		through := min(q.concluded+confirmAtOnce, q.written)
		_ = world.Apply(sim.Saved{Through: through}) // it is never refused
		q.conclude(through, nil)
		if through < q.written {
			return ConfirmMore
		}
	}
	q.report(failure)
	if q.Busy() {
		return Gather
	}
	q.Resume()
	return Nothing
}

// Resume lets the next commit start.
func (q *Queue) Resume() {
	q.held = false
	q.start()
}

func (q *Queue) undo(world World, failure error) {
	q.waiting = nil
	q.failures++
	_ = world.Apply(sim.NotSaved{Reason: failure.Error()}) // it is never refused
	q.conclude(world.Revision(), failure)
}

// report logs the start and the end of an outage.
func (q *Queue) report(failure error) {
	switch {
	case failure != nil && !q.failing:
		q.log.Error("edits are refused until saving works again", "event", "saving_failed", "error", failure.Error())
	case failure == nil && q.failing:
		q.log.Info("saving works again", "event", "saving_resumed")
	}
	q.failing = failure != nil
}

func (q *Queue) conclude(through protocol.Revision, failure error) {
	q.concluded = through
	for len(q.waiters) > 0 && q.waiters[0].revision <= through {
		done := q.waiters[0].done
		q.waiters = q.waiters[1:]
		done(failure)
	}
}

// Failures returns how many commits have failed so far.
func (q *Queue) Failures() int { return q.failures }

// Concluded reports whether every record up to a revision is saved or undone.
func (q *Queue) Concluded(revision protocol.Revision) bool { return revision <= q.concluded }

// WhenSaved calls done once every record up to a revision is saved, or has failed to be. Revisions
// must not go down from one call to the next.
func (q *Queue) WhenSaved(revision protocol.Revision, done func(error)) {
	if q.Concluded(revision) {
		done(nil)
		return
	}
	q.waiters = append(q.waiters, waiter{revision, done})
}
