package server

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/protocol"
)

const (
	// maxOrders bounds the commands that wait their turn.
	maxOrders = 64
	// maxUnanswered bounds those that have run and wait for the disk. It is the largest group commit
	// that one console can make.
	maxUnanswered = 4096
	// maxLine is far more than any command needs.
	maxLine = 4096
)

// order is a console command. Orders run one at a time, but the next may start while an edit is
// being saved. done is called once, on any goroutine, and must not block.
type order struct {
	line string
	by   *session // nil for the console
	done func(result string, err error)
}

func (s *Server) serveOrders() {
	for {
		select {
		case o := <-s.orders:
			s.obey(o)
		case <-s.stopping.Done():
			return
		}
	}
}

type outcome struct {
	result string
	err    error
}

// future is where a command's outcome arrives.
type future chan outcome

func (s *Server) submit(line string, to future) {
	select {
	case s.orders <- order{line: line, done: func(result string, err error) { to <- outcome{result, err} }}:
	case <-s.stopping.Done():
	}
}

// receiveOrStop returns what a channel has or gets. It gives up once the server is stopping and
// the channel is empty.
func receiveOrStop[T any](s *Server, from <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-from:
	case <-s.stopping.Done():
		select {
		case value, ok = <-from:
		default:
		}
	}
	return value, ok
}

func (s *Server) await(f future) (string, error) {
	o, ok := receiveOrStop(s, f)
	if !ok {
		return "", errStopping
	}
	return o.result, o.err
}

// Execute runs a console command and returns its result. An edit is on disk when it returns nil.
func (s *Server) Execute(line string) (string, error) {
	f := make(future, 1)
	s.submit(line, f)
	return s.await(f)
}

// Console runs each line of in as a command, and writes one line for each to out, in order: "ok"
// and the result, or "error" and the reason. It returns when in has ended or the server has stopped,
// and every line that was read is answered. A goroutine stays until its read of in returns.
func (s *Server) Console(in io.Reader, out io.Writer) error {
	pending := make(chan future, maxUnanswered)
	go func() {
		defer close(pending)
		for line, err := range files.Lines(in, maxLine) {
			f := make(future, 1)
			select {
			case pending <- f:
			case <-s.stopping.Done():
				return
			}
			if err != nil {
				f <- outcome{err: err}
			} else {
				s.submit(line, f)
			}
		}
	}()
	return s.writeAnswers(pending, out)
}

// writeAnswers gathers those that are ready into one write, and never waits with one unwritten.
func (s *Server) writeAnswers(pending <-chan future, out io.Writer) error {
	w := bufio.NewWriter(out)
	for f, ok := receiveOrStop(s, pending); ok; f, ok = receiveOrStop(s, pending) {
		if len(f) == 0 && w.Flush() != nil {
			break
		}
		result, err := s.await(f)
		line := strings.TrimSpace("ok " + result)
		if err != nil {
			line = "error " + protocol.Printable(err.Error())
		}
		if _, err := fmt.Fprintln(w, line); err != nil || len(pending) == 0 && w.Flush() != nil {
			break
		}
	}
	return w.Flush() // it keeps the first error
}
