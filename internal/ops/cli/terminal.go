package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// Console is where commands come from, and where their answers and the log go. Unless both standard
// input and output are a terminal, those are just the standard streams.
type Console struct {
	In       io.Reader
	Out, Log io.Writer
	// Close puts the terminal back as it was.
	Close func()
}

// OpenConsole returns the console. In a terminal, Ctrl+C and Ctrl+D call stop. While the process is in the
// background it leaves the terminal to the shell, and it takes it up again after fg.
func OpenConsole(stop func()) *Console {
	c := &Console{os.Stdin, os.Stdout, os.Stderr, func() {}}
	in := int(os.Stdin.Fd())
	if !term.IsTerminal(in) {
		return c
	}
	keepRunningInBackground()
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		c.In = keyboard{taken: func() {}}
		return c
	}
	e := &editor{in: in, continued: make(chan os.Signal, 1)}
	e.line = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{suspender{keyboard{taken: e.take}, e}, os.Stdout}, "> ")
	lines, typed := io.Pipe()
	c.In, c.Out, c.Close = lines, e, e.close
	if term.IsTerminal(int(os.Stderr.Fd())) {
		c.Log = e
	}
	notifyContinued(e.continued)
	go func() {
		for range e.continued {
			e.take() // the shell has had the terminal meanwhile
		}
	}()
	e.take()
	go e.readLines(typed, stop)
	return c
}

// keyboard reads standard input, and waits while the process is in the background.
type keyboard struct {
	// taken is called when it is back in the foreground.
	taken func()
}

func (k keyboard) Read(into []byte) (int, error) {
	in := int(os.Stdin.Fd())
	for {
		if !inForeground(in) {
			if err := awaitForeground(in); err != nil {
				return 0, err
			}
			k.taken()
		}
		n, err := os.Stdin.Read(into)
		if n > 0 || inForeground(in) {
			return n, err
		}
	}
}

// awaitForeground looks now and then, as a shell sends no signal for fg to a job that is running.
func awaitForeground(terminal int) error {
	for {
		time.Sleep(100 * time.Millisecond)
		switch waits, err := inBackground(terminal); {
		case err != nil:
			return errLeftBehind
		case !waits:
			return nil
		}
	}
}

// errLeftBehind ends the input of a process whose terminal has closed while it was in the background. It goes on.
var errLeftBehind = errors.New("the terminal has closed")

func inForeground(terminal int) bool {
	behind, _ := inBackground(terminal)
	return !behind
}

// suspender acts on Ctrl+Z, which is only a byte while a line is being edited.
type suspender struct {
	keyboard
	editor *editor
}

func (s suspender) Read(into []byte) (int, error) {
	const ctrlZ = 0x1a
	n, err := s.keyboard.Read(into)
	if at := bytes.IndexByte(into[:n], ctrlZ); at >= 0 {
		s.editor.release()
		suspend()
		return at, err
	}
	return n, err
}

// editor keeps the line that is being typed below the answers and the log.
type editor struct {
	in        int
	line      *term.Terminal
	continued chan os.Signal

	mu sync.Mutex
	// before is the terminal's modes as the shell left them. It is nil while the shell has the terminal.
	before *term.State
	closed bool
}

// take puts the terminal in the modes for editing, if the process is in the foreground.
func (e *editor) take() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed || !inForeground(e.in) {
		return
	}
	before, err := term.MakeRaw(e.in)
	if err == nil && e.before == nil {
		e.before = before
		_, _ = e.line.Write(nil) // this draws the prompt again
	}
}

// release puts the terminal back as it was, unless the shell has it already.
func (e *editor) release() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.before != nil && inForeground(e.in) {
		_ = term.Restore(e.in, e.before)
		fmt.Print("\r\x1b[K")
	}
	e.before = nil
}

func (e *editor) close() {
	e.mu.Lock()
	first := !e.closed
	e.closed = true
	e.mu.Unlock()
	if first {
		signal.Stop(e.continued)
		close(e.continued)
	}
	e.release()
}

func (e *editor) Write(text []byte) (int, error) {
	e.mu.Lock()
	editing := e.before != nil && inForeground(e.in)
	e.mu.Unlock()
	if editing {
		return e.line.Write(text)
	}
	return os.Stdout.Write(text)
}

func (e *editor) readLines(to io.Writer, stop func()) {
	if !inForeground(e.in) { // the prompt must not be drawn over the shell's
		if err := awaitForeground(e.in); err != nil {
			e.close()
			return
		}
	}
	e.take()
	for {
		if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
			_ = e.line.SetSize(width, height)
		}
		line, err := e.line.ReadLine()
		if err != nil {
			e.close() // so that a second Ctrl+C is a signal
			if !errors.Is(err, errLeftBehind) {
				stop()
			}
			return
		}
		if strings.TrimSpace(line) != "" {
			_, _ = fmt.Fprintln(to, line)
		}
	}
}
