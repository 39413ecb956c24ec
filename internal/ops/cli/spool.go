package cli

import (
	"io"
	"sync/atomic"
)

// spoolLines bounds the log that waits for a slow terminal or a full pipe.
const spoolLines = 4096

// spool writes from a goroutine, so that no task waits for whoever reads the log.
type spool struct {
	lines  chan []byte
	lost   atomic.Int64
	onLoss func(lines int64)
	done   chan struct{}
}

func newSpool(w io.Writer) *spool {
	s := &spool{lines: make(chan []byte, spoolLines), done: make(chan struct{})}
	go func() {
		defer close(s.done)
		for line := <-s.lines; line != nil; line = <-s.lines {
			_, _ = w.Write(line)
			if len(s.lines) == 0 && s.lost.Load() > 0 {
				s.onLoss(s.lost.Swap(0))
			}
		}
	}()
	return s
}

func (s *spool) Write(line []byte) (int, error) {
	select {
	case s.lines <- append([]byte{}, line...):
	default:
		s.lost.Add(1)
	}
	return len(line), nil
}

// close gives the rest of the log a moment to go out.
func (s *spool) close() {
	AwaitOutput(func() {
		s.lines <- nil
		<-s.done
	})
}
