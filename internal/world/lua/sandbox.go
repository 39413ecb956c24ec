package lua

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

// The kinds of value that a host handles.
type (
	// Value is any Lua value.
	Value = glua.LValue
	// Table is a Lua table. Make one with [Sandbox.List] or [Sandbox.Record], and read it with [Sandbox.Pairs].
	Table = glua.LTable
	// Function is a Lua function.
	Function = glua.LFunction
	// String is a Lua string.
	String = glua.LString
	// Number is a Lua number.
	Number = glua.LNumber
	// Bool is a Lua boolean.
	Bool = glua.LBool
)

// Nil is Lua's nil.
var Nil = glua.LNil

const (
	// maxDepth is how deep calls may nest, and maxProtected how deep pcall may.
	maxDepth     = 200
	maxProtected = 16
	// maxValues is the most that "..." or unpack may give, as each is copied by every call that passes it on.
	maxValues = 250
	// maxRegisters bounds the locals and arguments of all the calls under way.
	maxRegisters = 1 << 13
	// maxMessage is how much of an error is reported.
	maxMessage = 300
)

// These are gopher-lua's settings for the whole process.
func init() {
	// Setting an index under this fills the gap below it; larger ones go in the hash.
	glua.MaxArrayIndex = 1 << 10
	// An __index chain is followed within one instruction.
	glua.MaxTableGetLoop = 10
	// Lua 5.0's "arg" would be a table that nobody pays for.
	glua.CompatVarArg = false
}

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
	random *rand.PCG

	// root only makes threads. Each level of pcall has its own, as an error in gopher-lua cuts
	// the closures of every call on its thread off from their locals.
	root    *glua.LState
	threads []*glua.LState
	level   int
	guard   *Function
	pending func() []Value // the arguments of the call that is starting
	// thrownAt is the place of the latest error.
	thrownAt string

	operators []Value
	chunks    map[string]chunk
	loaded    *Table
	strings   *Table // the metatable of all strings
	names     *Table // what tostring calls each table or function
	named     int
	probe     uint32 // where addKey looks for room next
}

// New compiles the files, and returns a sandbox in which none has run yet.
func New(config Config) *Sandbox {
	s := &Sandbox{
		config: config,
		random: rand.NewPCG(config.Seed, 0),
		chunks: map[string]chunk{},
		loaded: newTable(),
		names:  newTable(),
	}
	s.root = glua.NewState(glua.Options{
		SkipOpenLibs: true, CallStackSize: maxDepth,
		RegistrySize: 512, RegistryGrowStep: 512, RegistryMaxSize: maxRegisters,
	})
	s.guard = s.root.NewFunction(s.guarded)
	s.meter = meter{sandbox: s, left: unlimited, bytes: unlimited}
	s.openOperators()
	s.openBase()
	s.openStrings()
	s.Define("table", s.tableLibrary())
	s.openMaths()
	for name, source := range config.Files {
		s.chunks[name] = compile(config.Folder+"/"+name, source)
	}
	return s
}

// Builtin is a function that the host provides. Run pays for its own work with [Sandbox.Charge].
type Builtin struct {
	Name string
	Run  func(Args) int
}

func (s *Sandbox) function(b Builtin) *Function {
	return s.root.NewFunction(func(l *glua.LState) int {
		s.Charge(builtinCost)
		return b.Run(Args{s, l, b.Name})
	})
}

// Define makes a global table of functions.
func (s *Sandbox) Define(name string, library []Builtin) *Table {
	t := newTable()
	s.root.SetGlobal(name, t)
	s.fill(t, library)
	return t
}

func (s *Sandbox) fill(t *Table, library []Builtin) {
	for _, b := range library {
		t.RawSetString(b.Name, s.function(b))
	}
}

// Require runs a file, named as for Lua's require.
func (s *Sandbox) Require(name string, budget Budget) error {
	_, err := s.Call(s.function(Builtin{"require", s.require}), budget, func() []Value { return []Value{String(name)} })
	return err
}

// Call runs a function. Its arguments are made within the budget. An error starts with the file and
// line. After one, the script may be in any state.
func (s *Sandbox) Call(f *Function, budget Budget, args func() []Value) (results []Value, err error) {
	s.meter.start(budget)
	defer s.meter.end()
	results, thrown := s.protect(f, args)
	if thrown != nil {
		return nil, s.report(thrown, f)
	}
	if !s.countMemory() {
		return nil, fmt.Errorf("%s it keeps more than %s in memory; let go of what it no longer needs",
			s.defined(f), size(s.config.Memory))
	}
	return results, nil
}

// protect calls a value on the next thread, and returns its results or else what it threw.
func (s *Sandbox) protect(f Value, args func() []Value) (results []Value, thrown Value) {
	if s.level == len(s.threads) {
		thread, _ := s.root.NewThread()
		thread.SetContext(&s.meter)
		s.threads = append(s.threads, thread)
	}
	l := s.threads[s.level]
	s.level++
	defer func() { l.SetTop(0); s.level-- }()
	s.pending, s.thrownAt = args, ""
	l.Push(s.guard)
	l.Push(f)
	if failure := (*glua.ApiError)(nil); errors.As(l.PCall(1, glua.MultRet, nil), &failure) {
		if text, ok := failure.Object.(String); ok && strings.Contains(string(text), ": 0x") {
			return nil, String(addresses.ReplaceAllString(string(text), "$1"))
		}
		return nil, failure.Object
	}
	return Args{l: l}.From(1), nil
}

// addresses are in gopher-lua's message for a key that is a table or function.
var addresses = regexp.MustCompile(`'(table|function): 0x[0-9a-f]+'`)

// guarded is the first call on a thread, made once PCall has chosen how errors are thrown.
func (s *Sandbox) guarded(l *glua.LState) int {
	l.Panic = s.throw
	if s.pending != nil {
		for _, arg := range s.pending() {
			l.Push(arg)
		}
	}
	l.Call(l.GetTop()-1, glua.MultRet)
	return l.GetTop()
}

// throw gives the error a trace, or gopher-lua would make one at a cost that nobody pays.
func (s *Sandbox) throw(l *glua.LState) {
	s.thrownAt = s.Where()
	panic(&glua.ApiError{Type: glua.ApiErrorRun, Object: l.Get(-1), StackTrace: "none"})
}

// Where returns the file and line that the script has reached, each followed by a colon.
func (s *Sandbox) Where() string { return s.where(1) }

// where returns the place of a Lua function that is running: 1 is the innermost, and 2 its caller.
func (s *Sandbox) where(level int) string {
	for i := s.level - 1; i >= 0; i-- {
		for depth := range maxDepth {
			if _, ok := s.threads[i].GetStack(depth); !ok {
				break
			}
			if place := s.threads[i].Where(depth); strings.HasPrefix(place, s.config.Folder+"/") {
				level--
				if level <= 0 {
					return place
				}
			}
		}
	}
	return ""
}

// defined stands in for a place when no line is to blame.
func (s *Sandbox) defined(f *Function) string {
	if f.Proto == nil {
		return s.config.Folder + ":"
	}
	return fmt.Sprintf("%s:%d:", f.Proto.SourceName, f.Proto.LineDefined)
}

func (s *Sandbox) report(thrown Value, f *Function) error {
	message := "it threw a " + thrown.Type().String()
	if text, ok := AsString(thrown); ok {
		message = strings.TrimSpace(text[:min(len(text), maxMessage)])
	}
	switch {
	case strings.HasPrefix(message, s.config.Folder+"/"):
		return errors.New(message)
	case s.thrownAt != "":
		return fmt.Errorf("%s %s", s.thrownAt, message)
	}
	return fmt.Errorf("%s %s", s.defined(f), message)
}

// Fail throws an error at the script's current line. It may be called only while the script runs.
func (s *Sandbox) Fail(format string, args ...any) {
	s.raise(String(strings.TrimSpace(s.Where() + " " + fmt.Sprintf(format, args...))))
}

func (s *Sandbox) raise(thrown Value) { s.threads[s.level-1].Error(thrown, 0) }
