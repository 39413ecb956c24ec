package lua

import (
	"fmt"
	"math"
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
	// lookupCost is for finding a key that is neither in a table's array nor written in the source.
	lookupCost = 1
	// errorCost is for an error that pcall catches.
	errorCost = 300

	// The rates for allocating or copying bytes, reading text a byte at a time, hashing or comparing a
	// string, and moving or passing over values.
	bytesPerInstruction  = 32
	textPerInstruction   = 8
	hashedPerInstruction = 64
	movesPerInstruction  = 8

	unlimited = math.MaxInt / 2
)

// meter counts down a budget. Between calls it has no limit.
type meter struct {
	budget, left Budget
	// pauseAt is what is left when a job is due to pause. It is zero for any other call.
	pauseAt Budget
	// used is what the last call spent.
	used Budget
}

// overrun is the panic that ends a call whose budget is spent, or that is aborted. No pcall catches it.
type overrun string

func (m *meter) start(budget Budget) { *m = meter{budget: budget, left: budget, used: m.used} }

func (m *meter) end() {
	m.used = Budget{m.budget.Instructions - max(m.left.Instructions, 0), m.budget.Bytes - m.left.Bytes}
	m.start(Budget{unlimited, unlimited})
}

// Charge takes instructions from the budget of the call under way, and stops it if they are not there.
func (s *Sandbox) Charge(instructions int) {
	s.meter.left.Instructions -= instructions
	if s.meter.left.Instructions < 0 {
		s.meter.outOfInstructions()
	}
}

//go:noinline
func (m *meter) outOfInstructions() {
	const advice = "end the loop, do less at once, or use terrace.job"
	panic(overrun(fmt.Sprintf("one call ran more than %d instructions; %s", m.budget.Instructions, advice)))
}

// allocate pays for memory, before it is allocated.
func (s *Sandbox) allocate(bytes int) {
	if bytes > s.meter.left.Bytes {
		const advice = "; do less at once"
		panic(overrun("one call allocated more than " + size(s.meter.budget.Bytes) + advice))
	}
	s.meter.left.Bytes -= bytes
	if s.meter.left.Bytes < s.meter.pauseAt.Bytes {
		s.PauseSoon()
	}
	s.Charge(bytes / bytesPerInstruction)
}

func (s *Sandbox) read(text string) { s.Charge(len(text) / textPerInstruction) }

func (s *Sandbox) chargeMoves(values int) { s.Charge(values / movesPerInstruction) }

// chargeSkip pays for passing over one more empty place, after some number of others.
func (s *Sandbox) chargeSkip(earlier int) {
	if earlier%movesPerInstruction == movesPerInstruction-1 {
		s.Charge(1)
	}
}

func (s *Sandbox) chargeLookup(key Value) {
	text, _ := key.(String)
	s.Charge(lookupCost + len(text)/hashedPerInstruction)
}

// Used returns the instructions of the last call.
func (s *Sandbox) Used() int { return s.meter.used.Instructions }

func size(bytes int) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}
