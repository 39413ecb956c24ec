package lua

import (
	"fmt"
	"slices"
	"strconv"
)

// place returns the file and line that a frame has reached, each followed by a colon. A builtin has none.
func (f *frame) place() string {
	proto := f.function.proto
	if proto == nil {
		return ""
	}
	return proto.path + ":" + strconv.Itoa(int(f.origin().line)) + ":"
}

func (f *frame) origin() origin { return f.function.proto.origins[max(f.pc-1, 0)] }

// placeAt returns the place of the call that is some levels out from the innermost. One that ended in a
// tail call counts as a level, and has no place.
func (s *Sandbox) placeAt(level int) string {
	s.chargeMoves(min(level, len(s.frames)))
	for i := len(s.frames) - 1; i >= 0 && level >= 0; i-- {
		if level == 0 {
			return s.frames[i].place()
		}
		level -= 1 + int(s.frames[i].tailCalls)
	}
	return ""
}

// innermostPlace returns the line that the script has reached or, if none, where a function is defined.
func (s *Sandbox) innermostPlace(otherwise *Function) string {
	for _, f := range slices.Backward(s.frames) {
		if place := f.place(); place != "" {
			return place
		}
	}
	if otherwise.proto == nil {
		return s.config.Folder + ":"
	}
	return fmt.Sprintf("%s:%d:", otherwise.proto.path, otherwise.proto.line)
}

// operandName returns the name of an operand of the instruction that a frame is running.
func (s *Sandbox) operandName(frame, operand int) variableName {
	if frame < 0 || operand == noOperand || s.frames[frame].function.proto == nil {
		return variableName{}
	}
	f := &s.frames[frame]
	if o := f.origin(); operand < int(o.to-o.from) {
		return f.function.proto.names[int(o.from)+operand]
	}
	return variableName{}
}

// calledAs returns the name by which a frame's function was called.
func (s *Sandbox) calledAs(frame int) variableName {
	if frame == 0 || s.frames[frame].tailCalls > 0 {
		return variableName{}
	}
	if caller := &s.frames[frame-1]; caller.function.proto != nil {
		if op := caller.function.proto.code[caller.pc-1].op; op == opCall || op == opTailCall {
			return s.operandName(frame-1, 0)
		}
	}
	return variableName{}
}

func (s *Sandbox) traceback() []string {
	const innermost, outermost = 10, 5
	var lines []string
	for i := len(s.frames) - 1; i >= 0; i-- {
		if i == len(s.frames)-1-innermost && i > outermost {
			lines = append(lines, fmt.Sprintf("(%d more calls)", i+1-outermost))
			i = outermost - 1
		}
		lines = append(lines, s.describeFrame(i))
		if s.frames[i].tailCalls > 0 {
			lines = append(lines, "(tail calls)")
		}
	}
	return lines
}

func (s *Sandbox) describeFrame(i int) string {
	f := &s.frames[i]
	switch proto, name := f.function.proto, s.calledAs(i).name; {
	case proto == nil:
		return "in builtin '" + f.function.builtin.Name + "'"
	case name != "" && name != "?":
		return fmt.Sprintf("%s in function '%.100s'", f.place(), name)
	case proto.line == 0:
		return f.place() + " in main chunk"
	default:
		return fmt.Sprintf("%s in the function at line %d", f.place(), proto.line)
	}
}
