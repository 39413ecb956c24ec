package lua

import (
	"math/rand/v2"
	"slices"
)

// Config describes a sandbox.
type Config struct {
	// Folder goes before the names of files in messages.
	Folder string
	// Files holds what require can load, by a path with forward slashes, such as "lib/maths.lua".
	Files map[string]string
	// Seed starts math.random.
	Seed uint64
	// Memory is how many bytes the script may keep between calls.
	Memory int
	// Print gets what the script prints.
	Print func(string)
	// Held lists the values that the host keeps for the script, which count towards its memory.
	Held func() []Value
}

// Sandbox is one script's world. One goroutine at a time may use it.
type Sandbox struct {
	config Config
	meter  meter
	census census
	thread
	// raised is the error that is on its way to a pcall or the host, if any.
	raised *thrown
	// lastCalled has the code of the function that the host called last, and none of its values.
	lastCalled Function
	// jobs is those that have not ended, and job the one that is running, if any.
	jobs []*Job
	job  *Job

	globals       *Table
	stringLibrary *Table
	chunks        map[string]chunk
	// loaded has the result of each file that has been required.
	loaded *Table

	random *rand.PCG
	// serials counts the tables and functions that tostring has numbered.
	serials uint32
	// guess is the state of reuseEntry's search.
	guess      uint32
	eventHints [eventCount]int32
}

// New compiles the files, and returns a sandbox in which none has run yet.
func New(config Config) *Sandbox {
	s := &Sandbox{config: config, random: rand.NewPCG(config.Seed, 0), chunks: compileAll(config)}
	s.meter.end()
	s.reset()
	s.globals, s.loaded = s.List(), s.List()
	s.openBase()
	s.openStrings()
	s.Define("table", s.tableLibrary())
	s.openMaths()
	return s
}

// Builtin is a function that the host provides. Run pays for its own work with [Sandbox.Charge].
type Builtin struct {
	Name string
	Run  func(Args) int
}

// Define makes a global table of functions.
func (s *Sandbox) Define(name string, library []Builtin) *Table {
	t := s.List()
	s.set(s.globals, String(name), t)
	s.fill(t, library)
	return t
}

func (s *Sandbox) fill(t *Table, library []Builtin) {
	for _, b := range library {
		s.set(t, String(b.Name), s.newBuiltin(b))
	}
}

// Require runs a file, named as for Lua's require.
func (s *Sandbox) Require(name string, budget Budget) error {
	require := s.newBuiltin(Builtin{"require", s.require})
	_, err := s.Call(require, budget, func() []Value { return []Value{String(name)} })
	return err
}

// Call runs a function. Its arguments are made within the budget. No builtin may use it.
//
// An error is an [*Error], and ends that call alone. The sandbox can be called again, and its variables
// and tables are as the call left them.
func (s *Sandbox) Call(f *Function, budget Budget, args func() []Value) ([]Value, error) {
	s.meter.start(budget)
	var results []Value
	failure := s.attempt(f, func() { results = s.runCall(f, args) })
	s.meter.end()
	s.closeUpvalues(0)
	s.reset()
	if err := s.endCall(f, failure); err != nil {
		return nil, err
	}
	return results, nil
}

// attempt does some of the work of a call from the host, and returns why that failed, if it did.
func (s *Sandbox) attempt(f *Function, work func()) (failure *Error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			failure = s.failure(panicked, f)
		}
	}()
	work()
	return nil
}

func (s *Sandbox) runCall(f *Function, args func() []Value) []Value {
	s.push(f)
	if args != nil {
		for _, arg := range args() {
			if text, ok := arg.(String); ok {
				arg = s.Text(string(text)) // the script may keep it, so it counts as memory
			}
			s.push(arg)
		}
	}
	s.callTop(0, many)
	return slices.Clone(s.stack[:s.top])
}

// endCall checks the script's memory, and returns the error of a call that has just ended.
func (s *Sandbox) endCall(f *Function, failure *Error) error {
	s.raised = nil
	s.lastCalled = Function{proto: f.proto}
	if !s.withinMemory() {
		return s.overMemory()
	}
	if failure != nil {
		return failure
	}
	return nil
}
