package mods

import (
	"cmp"
	"encoding/hex"
	"image/color"
	"maps"
	"path"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/lua"
	"terrace.example/terrace/internal/world/manual"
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
	if i >= 0 {
		return i
	}
	const longestAdvice = 200 // or the error would be cut off
	advice := "; choose from " + strings.Join(list, ", ")
	if len(advice) > longestAdvice {
		advice = "; see docs/mod-api.md for those that there are"
	}
	m.box.Fail("%s cannot be %.40q%s", what, word, cmp.Or(suggest.Closest(word, list), advice))
	return i
}

// fields is a table that describes something.
type fields struct {
	m      *mod
	values map[string]lua.Value
}

// fields reads a table. A field that its record lacks is most likely misspelt, so it is an error.
func (m *mod) fields(table *lua.Table, record *manual.Record) fields {
	f, known := fields{m, map[string]lua.Value{}}, record.Names()
	for key, value := range m.box.Pairs(table) {
		name, _ := lua.AsString(key)
		f.values[known[m.choice("a field", name, known)]] = value
	}
	return f
}

// optionsAt reads an argument that is a table of options, and may be left out.
func (m *mod) optionsAt(a lua.Args, i int, record *manual.Record) fields {
	if a.Get(i) == lua.Nil {
		return fields{m: m}
	}
	return m.fields(a.Table(i), record)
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

// numberOr is number with a default.
func (f fields) numberOr(name string, absent, least, most float64) float64 {
	if !f.has(name) {
		return absent
	}
	return f.number(name, least, most)
}

func (f fields) has(name string) bool { return f.values[name] != nil }

// flag returns a field, or false if it is absent.
func (f fields) flag(name string) bool {
	flag, ok := f.values[name].(lua.Bool)
	if !ok && f.has(name) {
		f.m.box.Fail("%s must be true or false", name)
	}
	return bool(flag)
}

// function returns a field, or nil if it is absent.
func (f fields) function(name string) *lua.Function {
	function, ok := f.values[name].(*lua.Function)
	if !ok && f.has(name) {
		f.m.box.Fail("%s must be a function", name)
	}
	return function
}

// table returns a field, or nil if it is absent.
func (f fields) table(name string) *lua.Table {
	table, ok := f.values[name].(*lua.Table)
	if !ok && f.has(name) {
		f.m.box.Fail("%s must be a table", name)
	}
	return table
}

// list returns the values of a field that is a list of at most some number, or nothing if it is absent.
func (f fields) list(name string, most int) []lua.Value {
	if !f.has(name) {
		return nil
	}
	return f.m.list(name, f.table(name), most)
}

// list returns the values of a table whose keys are 1, 2 and so on.
func (m *mod) list(what string, table *lua.Table, most int) (values []lua.Value) {
	for key, value := range m.box.Pairs(table) {
		if key != lua.Number(len(values)+1) {
			m.box.Fail("%s must be a list, with no names and no gaps", what)
		}
		if len(values) == most {
			m.box.Fail("%s may hold at most %d", what, most)
		}
		values = append(values, value)
	}
	return values
}

// texts returns a field that is a list of strings, or one string.
func (f fields) texts(name string, most int) (texts []string) {
	if text, ok := f.values[name].(lua.String); ok {
		return []string{string(text)}
	}
	for _, value := range f.list(name, most) {
		text, ok := value.(lua.String)
		if !ok {
			f.m.box.Fail("%s must be a list of strings", name)
		}
		texts = append(texts, string(text))
	}
	return texts
}

// records returns a field that is a list of tables.
func (f fields) records(name string, record *manual.Record, most int) (records []fields) {
	for _, value := range f.list(name, most) {
		table, ok := value.(*lua.Table)
		if !ok {
			f.m.box.Fail("%s must be a list of tables", name)
		}
		records = append(records, f.m.fields(table, record))
	}
	return records
}

// file returns the file in the mod's folder that a field names, or nil. The extension is the one that it should have.
func (f fields) file(field, extension string) []byte {
	source, name := &f.m.source, f.text(field)
	if name == "" {
		return nil
	}
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if why, unread := source.Unread[clean]; unread {
		f.m.box.Fail("%s/%.80s: %s", source.folder(), name, why)
	}
	content, found := source.Files[clean]
	if !found {
		closest := suggest.Closest(name, slices.Sorted(maps.Keys(source.Files)))
		hint := cmp.Or(closest, "; "+field+" is a "+extension+" file in the mod's folder")
		f.m.box.Fail("there is no %s/%.80s%s", source.folder(), name, hint)
	}
	if content == "" {
		f.m.box.Fail("%s/%s is empty", source.folder(), name)
	}
	return []byte(content)
}

// colour returns the field of that name, or zero.
func (f fields) colour() color.RGBA {
	text := f.text("colour")
	if text == "" {
		return color.RGBA{}
	}
	rgb, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(rgb) != 3 {
		f.m.box.Fail(`colour must be like "#c04030", and not %.40q`, text)
	}
	return color.RGBA{rgb[0], rgb[1], rgb[2], 255}
}

// choice returns the place of a field in a list, or the first if it is absent.
func (f fields) choice(name string, list []string) int {
	return f.m.choice(name, cmp.Or(f.text(name), list[0]), list)
}
