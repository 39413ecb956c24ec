package bot

import (
	"context"
	"encoding/json"
	"io"
	"sync/atomic"

	"terrace.example/terrace/internal/text/files"
)

const maxLine = 1 << 20

// Lines is a brain that writes observations as JSON lines, and reads commands in the same way. It is done when in has
// ended and every command is answered. Its goroutine for reading stays until a read of in returns.
func Lines(in io.Reader, out io.Writer) Brain {
	return func(ctx context.Context, body Body) error {
		var ended atomic.Bool
		go func() {
			defer ended.Store(true)
			read(ctx, in, body)
		}()
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		for {
			last := ended.Load()
			o, err := body.Observe(ctx)
			if err == nil {
				err = encoder.Encode(o)
			}
			if err != nil || last && o.Open == 0 {
				return err
			}
		}
	}
}

func read(ctx context.Context, in io.Reader, body Body) {
	for line, err := range files.Lines(in, maxLine) {
		if err == nil && line == "" {
			continue
		}
		commands := []Command{{err: err}}
		if err == nil {
			commands = parse(line)
		}
		for _, c := range commands {
			if err := body.Do(ctx, c); err != nil {
				return
			}
		}
	}
}
