package lua

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// maxUpvalues is Lua's own limit, and room for the operators. Making a closure takes their square.
const maxUpvalues = 60 + int(operatorCount)

// chunk is a compiled file, or why it is not one. Called with the operators, it returns the file's function.
type chunk struct {
	proto *glua.FunctionProto
	err   error
}

func compile(path, source string) (c chunk) {
	// The rewriter refuses by a panic, and gopher-lua's compiler has some of its own.
	defer func() {
		switch p := recover().(type) {
		case nil:
		case refusal:
			c.err = fmt.Errorf("%s:%d: %s", path, p.line, p.reason)
		default:
			c.err = fmt.Errorf("%s:1: it cannot be compiled: %v", path, p)
		}
	}()
	statements, err := parse.Parse(strings.NewReader(source), path)
	if syntax := (*parse.Error)(nil); errors.As(err, &syntax) {
		if syntax.Pos.Line == parse.EOF {
			last := 1 + strings.Count(strings.TrimSpace(source), "\n")
			const hint = "is an end, a bracket or a quote missing?"
			return chunk{err: fmt.Errorf("%s:%d: %s at the end of the file; %s", path, last, syntax.Message, hint)}
		}
		return chunk{err: fmt.Errorf("%s:%d: %s near %.40q", path, syntax.Pos.Line, syntax.Message, syntax.Token)}
	} else if err != nil {
		panic(err)
	}
	c.proto, err = glua.Compile(rewrite(statements), path)
	if failure := (*glua.CompileError)(nil); errors.As(err, &failure) {
		panic(refusal{failure.Line, failure.Message})
	}
	checkUpvalues(c.proto)
	return c
}

func checkUpvalues(proto *glua.FunctionProto) {
	if len(proto.DbgUpvalues) > maxUpvalues {
		panic(refusal{proto.LineDefined, "a function uses more than 60 locals from outside it; put some in a table"})
	}
	for _, inner := range proto.FunctionPrototypes {
		checkUpvalues(inner)
	}
}

// require runs one of the sandbox's files, once.
func (s *Sandbox) require(a Args) int {
	name := a.String(1)
	s.allocate(2 * len(name))
	stem := strings.ReplaceAll(name, ".", "/")
	paths := []string{stem + ".lua", stem + "/init.lua"}
	found := slices.IndexFunc(paths, func(path string) bool { _, ok := s.chunks[path]; return ok })
	if found < 0 {
		s.Fail("module %.40q not found: there is no %s/%.60s", name, s.config.Folder, paths[0])
	}
	c, key := s.chunks[paths[found]], String(paths[found])
	switch result := s.loaded.RawGet(key); {
	case result == Bool(false):
		s.Fail("module %.40q requires itself, or failed before", name)
	case result != Nil:
		return a.Return(result)
	case c.err != nil:
		s.raise(String(c.err.Error()))
	}
	s.set(s.loaded, key, Bool(false))
	result := a.call(a.call(a.l.NewFunctionFromProto(c.proto), s.operators...), String(name))
	if !glua.LVAsBool(result) {
		result = Bool(true)
	}
	s.set(s.loaded, key, result)
	return a.Return(result)
}
