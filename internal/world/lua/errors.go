package lua

import (
	"fmt"
	"strings"
)

// Error is why a call from the host failed. Every error that a [Sandbox] returns is one.
type Error struct {
	Cause Cause
	// Message starts with the file and line.
	Message string
	// Traceback has a line for each call that was under way, from the innermost. A long one lacks its middle.
	Traceback []string
}

func (e *Error) Error() string { return e.Message }

// Cause is the kind of an [Error].
type Cause uint8

// The causes.
const (
	Thrown     Cause = iota // the script or a builtin threw an error that nothing caught
	OverBudget              // the call used up its instructions or its bytes, or was aborted
	OverMemory              // the script keeps more than its memory, whatever this call did
)

const (
	// maxMessage is how much of an error is reported.
	maxMessage = 300
	// ownFault marks a panic that no script should be able to cause.
	ownFault = "a fault in Terrace's Lua"
	// noOperand is for a value that the running instruction has no name for.
	noOperand = -1
)

// thrown is a Lua error on its way to pcall or to the host, as a panic.
type thrown struct{ value Value }

// raise throws a value as it is.
func (s *Sandbox) raise(v Value) {
	s.raised = &thrown{v}
	panic(s.raised)
}

// raiseAt throws a message, after the place of the call that is some levels out from the innermost.
func (s *Sandbox) raiseAt(level int, message string) {
	if place := s.placeAt(level); place != "" {
		s.raise(s.join([]string{place, message}, " "))
	}
	s.raise(s.Text(message))
}

// Fail throws an error at the line that called the running builtin. It may be called only while the
// script runs.
func (s *Sandbox) Fail(format string, args ...any) { s.raiseAt(1, fmt.Sprintf(format, args...)) }

// fault throws an error about the running instruction.
func (s *Sandbox) fault(message string) { s.raiseAt(0, message) }

// wrongType throws the error for a value that cannot be used so. It is an operand of the running
// instruction, counted from 0.
func (s *Sandbox) wrongType(action string, v Value, operand int) {
	if name := s.operandName(len(s.frames)-1, operand); name.kind != "" {
		s.fault(fmt.Sprintf("attempt to %s %s '%.100s' (a %s value)", action, name.kind, name.name, typeName(v)))
	}
	s.fault("attempt to " + action + " a " + typeName(v) + " value")
}

// failure describes what a call from the host panicked with. The frames are still as they were then.
func (s *Sandbox) failure(panicked any, called *Function) *Error {
	err := &Error{Traceback: s.traceback()}
	switch p := panicked.(type) {
	case *thrown:
		err.Message = "it threw a " + typeName(p.value)
		if text, ok := AsString(p.value); ok {
			err.Message = strings.Clone(strings.TrimSpace(text[:min(len(text), maxMessage)]))
		}
	case overrun:
		err.Cause, err.Message = OverBudget, string(p)
	default:
		err.Message = fmt.Sprintf("%s: %v", ownFault, p)
	}
	if !strings.HasPrefix(err.Message, s.config.Folder+"/") {
		err.Message = s.innermostPlace(called) + " " + err.Message
	}
	return err
}
