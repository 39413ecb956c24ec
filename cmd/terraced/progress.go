package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"terrace.example/terrace/internal/ops/measure"
)

// progress shows a bar, or with no terminal a few lines, once work has taken a second.
func progress(doing string) func(done, total int) {
	var bar *progressbar.ProgressBar
	began, told := time.Now(), 0
	return func(done, total int) {
		if bar == nil && time.Since(began) > time.Second {
			bar = measure.Progress(doing, int64(total))
		}
		if bar != nil {
			_ = bar.Set(done)
		}
		if tenths := 10 * done / total; bar != nil && tenths > told && !term.IsTerminal(int(os.Stderr.Fd())) {
			told = tenths
			fmt.Fprintf(os.Stderr, "%s: %d%%\n", doing, 10*tenths)
		}
	}
}
