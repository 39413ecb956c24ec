package host

import (
	"context"
	"errors"
	"fmt"
	"time"

	"terrace.example/terrace/runtime"
)

// The tiers of the server's tasks.
const (
	tierInput runtime.Tier = iota
	tierWorld
	tierTerrain
)

// Task is a kind of work for the lane: its name in statistics and warnings, and its tier.
type Task struct {
	Name string
	Tier runtime.Tier
	// cause is whom the work is for, which a warning may name.
	cause string
}

// For returns the task, to be done for a player or a command that a warning may then name.
func (t Task) For(cause string) Task {
	t.cause = cause
	return t
}

// The work that comes to the lane from other packages. docs/runtime.md says what each does.
var (
	AcceptPlayer = Task{Name: "accept a player", Tier: tierInput}
	RemovePlayer = Task{Name: "remove a player", Tier: tierInput}
	ApplyInput   = Task{Name: "apply input", Tier: tierInput}
	ApplyEdit    = Task{Name: "apply an edit", Tier: tierInput}
	PassOnChat   = Task{Name: "pass on chat", Tier: tierInput}
	RunCommand   = Task{Name: "run a command", Tier: tierInput}
)

// The work that the host gives its own lane.
var (
	openWorld    = Task{Name: "open the world", Tier: tierInput}
	suspendWorld = Task{Name: "suspend the world", Tier: tierInput}
	confirmEdits = Task{Name: "confirm edits", Tier: tierInput}
	supplyData   = Task{Name: "supply a block's data", Tier: tierInput}
	runTick      = Task{Name: "tick", Tier: tierWorld}
	placeGround  = Task{Name: "place ground", Tier: tierWorld}
	tellStandbys = Task{Name: "tell of standbys", Tier: tierWorld}
	// In the world's tier, a stream of edits takes turns with ticks and yields to input.
	setBlocks = Task{Name: "set blocks", Tier: tierWorld, cause: "setblock"}
)

// dueIn is the deadline of every task that [Host.Do] submits. As it is the same for all, the tasks
// of a tier run in the order in which they came.
const dueIn = 50 * time.Millisecond

// ErrStopping is the answer to whatever was still waiting when the server began to stop.
var ErrStopping = errors.New("the server is stopping")

// ErrCutShort is the answer to what had begun by then.
var ErrCutShort = fmt.Errorf("%w, so this may or may not have been done", ErrStopping)

// bind makes a task for the runtime, with no times set. Nothing else hands out the Tx while the lane is open.
func (h *Host) bind(task Task, run func(*Tx)) runtime.Task {
	return runtime.Task{
		Name: task.Name, Tier: task.Tier, Cause: task.cause, Lane: h.lane, Run: func(*runtime.Turn) { run(h.tx) },
	}
}

// Do has the lane call run, and returns at once. It reports false if the lane has closed.
func (h *Host) Do(task Task, run func(*Tx)) bool {
	bound := h.bind(task, run)
	bound.Deadline = h.config.Runtime.After(dueIn)
	return h.config.Runtime.Submit(bound).Accepted()
}

// Ask has the lane call run, and returns its results.
func Ask[T any](h *Host, task Task, run func(*Tx) (T, error)) (T, error) {
	answers := make(chan answer[T], 1)
	h.Do(task, func(tx *Tx) {
		value, err := run(tx)
		answers <- answer[T]{value, err}
	})
	return await(h.ctx, answers)
}

// None is the result of an [Ask] that wants only an error. Its value is nil.
type None *struct{}

// Commit has the lane call run. If that returns an error, Commit returns it at once. Otherwise it
// waits for every record so far, run's included, and returns nil if they are on disk, or else why
// they were undone. If the server stops first, they may be either.
func (h *Host) Commit(task Task, run func(*Tx) error) error {
	if h.ctx.Err() != nil {
		return ErrStopping
	}
	answers := make(chan answer[None], 1)
	h.Do(task, func(tx *Tx) {
		done := func(err error) { answers <- answer[None]{err: err} }
		if err := run(tx); err != nil {
			done(err)
			return
		}
		tx.whenSaved(done)
	})
	_, err := await(h.ctx, answers)
	if errors.Is(err, ErrStopping) {
		return ErrCutShort
	}
	return err
}

// AwaitSaved returns once every record so far is saved or undone. Either way, the store and the cache
// of cells then hold all of them that will last, so the only error is [ErrStopping].
func (h *Host) AwaitSaved(task Task) error {
	err := h.Commit(task, func(*Tx) error { return nil })
	if errors.Is(err, ErrStopping) {
		return ErrStopping
	}
	return nil
}

type answer[T any] struct {
	value T
	err   error
}

// UnlessStopped returns the results of slow work that cannot be interrupted, or [ErrStopping] if ctx ends
// first. The work then goes on by itself, so it must use nothing that the server closes.
func UnlessStopped[T any](ctx context.Context, work func() (T, error)) (T, error) {
	answers := make(chan answer[T], 1)
	go func() {
		value, err := work()
		answers <- answer[T]{value, err}
	}()
	return await(ctx, answers)
}

// await gives up when the server stops, unless the answer has come by then.
func await[T any](ctx context.Context, answers <-chan answer[T]) (T, error) {
	a := answer[T]{err: ErrStopping}
	select {
	case a = <-answers:
	case <-ctx.Done():
		if len(answers) > 0 {
			a = <-answers
		}
	}
	return a.value, a.err
}
