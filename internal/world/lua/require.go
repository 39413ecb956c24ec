package lua

import (
	"maps"
	"slices"
	"strings"
)

// chunk is a compiled file, or why it is not one.
type chunk struct {
	proto *prototype
	err   error
}

// compileAll does at the start what no call's budget could pay for.
func compileAll(config Config) map[string]chunk {
	chunks := map[string]chunk{}
	for name, source := range config.Files {
		if strings.HasSuffix(name, ".lua") {
			proto, err := compile(config.Folder+"/"+name, source)
			chunks[name] = chunk{proto, err}
		}
	}
	return chunks
}

// SyntaxErrors returns those of all the files, required or not, in order of name.
func (s *Sandbox) SyntaxErrors() (errs []error) {
	for _, name := range slices.Sorted(maps.Keys(s.chunks)) {
		if err := s.chunks[name].err; err != nil {
			errs = append(errs, err)
		}
	}
	return errs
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
	switch result := s.get(s.loaded, key); {
	case result == Bool(false):
		s.Fail("module %.40q requires itself, or failed before", name)
	case result != nil:
		return a.Return(result)
	case c.err != nil:
		s.raise(s.Text(c.err.Error()))
	}
	s.set(s.loaded, key, Bool(false))
	result := s.callBack(s.newClosure(c.proto, nil), String(name))
	if !truth(result) {
		result = Bool(true)
	}
	s.set(s.loaded, key, result)
	return a.Return(result)
}
