package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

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

// OpenConsole returns the console. In a terminal, Ctrl+C and Ctrl+D call stop.
func OpenConsole(stop func()) *Console {
	c := &Console{os.Stdin, os.Stdout, os.Stderr, func() {}}
	in := int(os.Stdin.Fd())
	switch {
	case term.IsTerminal(in) && !inForeground(in): // reading would stop the process
		c.In = strings.NewReader("")
		return c
	case !term.IsTerminal(in) || !term.IsTerminal(int(os.Stdout.Fd())):
		return c
	}
	before, err := term.MakeRaw(in)
	if err != nil {
		return c
	}
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stdout}, "> ")
	restore := sync.OnceFunc(func() {
		_ = term.Restore(in, before)
		fmt.Print("\r\x1b[K")
	})
	lines, typed := io.Pipe()
	c.In, c.Out, c.Close = lines, editor, restore
	if term.IsTerminal(int(os.Stderr.Fd())) {
		c.Log = editor
	}
	go func() {
		for {
			if width, height, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
				_ = editor.SetSize(width, height)
			}
			line, err := editor.ReadLine()
			if err != nil {
				restore() // so that a second Ctrl+C is a signal
				stop()
				return
			}
			if strings.TrimSpace(line) != "" {
				_, _ = fmt.Fprintln(typed, line)
			}
		}
	}()
	return c
}
