package mods

import (
	"cmp"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/lua"
)

// check throws an error, if there is one.
func (m *mod) check(err error) {
	if err != nil {
		m.box.Charge(mistakeCost)
		m.box.Fail("%v", err)
	}
}

// name reads an argument that names something. No name is long, so only its start is looked at.
func (m *mod) name(a lua.Args, i int) string {
	const longest = 128
	name := a.String(i)
	return name[:min(len(name), longest)]
}

// choice returns the place of a word in a list, or throws an error that says what it could be.
func (m *mod) choice(what, word string, list []string) int {
	i := slices.Index(list, word)
	if i < 0 {
		hint := cmp.Or(suggest.Closest(word, list), "; choose from "+strings.Join(list, ", "))
		m.box.Fail("%s cannot be %.40q%s", what, word, hint)
	}
	return i
}

// fields is a table that describes something.
type fields struct {
	m      *mod
	values map[string]lua.Value
}

// fields reads the first argument. A field that is not known is most likely misspelt, so it is an error.
func (m *mod) fields(a lua.Args, known []string) fields {
	f := fields{m, map[string]lua.Value{}}
	for key, value := range m.box.Pairs(a.Table(1)) {
		name, _ := lua.AsString(key)
		f.values[known[m.choice("a field", name, known)]] = value
	}
	return f
}

// text returns a field, or nothing if it is absent.
func (f fields) text(name string) string {
	text, ok := f.values[name].(lua.String)
	if !ok && f.values[name] != nil {
		f.m.box.Fail("%s must be a string", name)
	}
	return string(text)
}

// number returns a field within a range, or the least of that if it is absent.
func (f fields) number(name string, least, most float64) float64 {
	if f.values[name] == nil {
		return least
	}
	return f.m.inRange(name, f.values[name], least, most)
}

func (m *mod) inRange(what string, value lua.Value, least, most float64) float64 {
	n, ok := value.(lua.Number)
	if !ok || !(float64(n) >= least && float64(n) <= most) {
		m.box.Fail("%s must be a number from %v to %v", what, least, most)
	}
	return float64(n)
}

// choice returns the place of a field in a list, or the first if it is absent.
func (f fields) choice(name string, list []string) int {
	return f.m.choice(name, cmp.Or(f.text(name), list[0]), list)
}
