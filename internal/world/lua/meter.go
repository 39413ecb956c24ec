package lua

import (
	"fmt"
	"math"
	"time"
)

// Budget is what one call may use.
type Budget struct {
	// Instructions counts those of the virtual machine, and the library's work at the same rate.
	Instructions int
	// Bytes counts all that is allocated, kept or not.
	Bytes int
}

// Work is priced so that an instruction takes about the same time, whatever it is spent on.
const (
	// builtinCost is for entering a function of the library.
	builtinCost = 2
	// bytesPerInstruction is the rate for allocating or copying, and textPerInstruction for reading
	// text a byte at a time.
	bytesPerInstruction = 32
	textPerInstruction  = 8
	// errorCost is for an error that pcall catches.
	errorCost = 300

	unlimited = math.MaxInt / 2
)

// meter counts down a budget. It is a context only because gopher-lua asks its context for Done
// before every instruction.
type meter struct {
	sandbox     *Sandbox
	budget      Budget
	left, bytes int
	// overrun is set once the budget is spent. Every later instruction throws it again, so pcall
	// cannot swallow it.
	overrun Value
	used    Budget
	// surcharge is on every instruction of a script that inherits deeply, as any of them may follow the chain.
	surcharge int
}

func (m *meter) start(budget Budget) {
	m.budget, m.left, m.bytes, m.overrun = budget, budget.Instructions, budget.Bytes, nil
}

func (m *meter) spent() Budget {
	return Budget{m.budget.Instructions - max(m.left, 0), m.budget.Bytes - max(m.bytes, 0)}
}

func (m *meter) end() { m.used, m.left, m.bytes = m.spent(), unlimited, unlimited }

func (m *meter) Done() <-chan struct{} {
	m.left -= 1 + m.surcharge
	if m.left < 0 {
		m.stop()
	}
	return nil
}

func (*meter) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*meter) Err() error                  { return nil }
func (*meter) Value(any) any               { return nil }

func (m *meter) stop() {
	if m.overrun == nil {
		reason := fmt.Sprintf("one call ran more than %d instructions; end the loop, or spread the work over timers",
			m.budget.Instructions)
		if m.bytes < 0 {
			reason = fmt.Sprintf("one call allocated more than %s; spread the work over timers", size(m.budget.Bytes))
		}
		m.overrun = String(m.sandbox.Where() + " " + reason)
	}
	m.left = -1
	m.sandbox.raise(m.overrun)
}

// Charge takes instructions from the budget of the call under way, and stops it if they are not there.
func (s *Sandbox) Charge(instructions int) {
	s.meter.left -= instructions
	if s.meter.left < 0 {
		s.meter.stop()
	}
}

// allocate pays for memory. Where the script chooses the size, it comes before the allocation.
func (s *Sandbox) allocate(bytes int) {
	s.meter.bytes -= bytes
	if s.meter.bytes < 0 {
		s.meter.stop()
	}
	s.Charge(bytes / bytesPerInstruction)
}

func (s *Sandbox) read(text string) { s.Charge(len(text) / textPerInstruction) }

// Used returns the instructions of the last call.
func (s *Sandbox) Used() int { return s.meter.used.Instructions }

func size(bytes int) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}
