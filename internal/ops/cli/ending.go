package cli

import (
	"sync"
	"time"
)

const (
	// outputPatience is how long a program that is ending waits, in all, for whoever reads its output.
	outputPatience = 1700 * time.Millisecond
	// lastChance is how long a write still gets after that. It is plenty, if anyone is reading.
	lastChance = 50 * time.Millisecond
)

var endingBegan = sync.OnceValue(time.Now)

// BeginEnding notes that the program is on its way out. Only the first call counts.
func BeginEnding() { endingBegan() }

// AwaitOutput calls a function that writes some of a program's last output, and begins the ending if need be. If
// nobody reads, it returns while the function is still running, so that a stalled pipe cannot keep a program alive.
func AwaitOutput(write func()) {
	written := make(chan struct{})
	go func() {
		defer close(written)
		write()
	}()
	select {
	case <-written:
	case <-time.After(max(outputPatience-time.Since(endingBegan()), lastChance)):
	}
}
