package console

import (
	"context"

	"terrace.example/terrace/server/internal/host"
)

// future is where one command's outcome arrives.
type future chan outcome

type outcome struct {
	result string
	// prose is nil if the command has none, so that its result must do.
	prose  []string
	remark string
	err    error
}

func newFuture() future { return make(future, 1) }

func (f future) put(o outcome) { f <- o }

func (f future) set(result string, err error) { f.put(outcome{result: result, err: err}) }

func (f future) ready() bool { return len(f) > 0 }

func (f future) outcome(ctx context.Context) outcome {
	o, ok := receive(ctx, f)
	if !ok {
		o.err = host.ErrCutShort
	}
	return o
}

func (f future) await(ctx context.Context) (string, error) {
	o := f.outcome(ctx)
	return o.result, o.err
}

// receive returns a channel's next value. It gives up once ctx has ended and the channel is empty.
func receive[T any](ctx context.Context, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-ctx.Done():
		select {
		case value, ok = <-from:
		default:
		}
	}
	return value, ok
}
