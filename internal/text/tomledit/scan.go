package tomledit

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// Entry is a setting, or a line that cannot be read.
type Entry struct {
	// Line is the number of the line on which it begins, and Text is that line.
	Line int
	Text string
	// Table is the name in the header above it, and Name its own, which includes that: "keys.jump".
	// Both are in lower case. A line that cannot be read has a Name only if it begins as a setting does.
	Table, Name string
	// Value is a string's text, or any other value as Go prints it.
	Value      string
	Unreadable bool
}

// Entries returns what the file holds, in order. A line that cannot be read spoils no other.
func (f *File) Entries() (entries []Entry) {
	for _, it := range scan(f.text) {
		if it.kind == setting {
			entries = append(entries, it.Entry)
		}
	}
	return entries
}

type kind uint8

const (
	setting     kind = iota
	header           // its Name is that of its table
	inlineTable      // its members follow it
	disabled         // a setting that is commented out
)

// span is a range of bytes in a text.
type span struct{ start, end int }

// item is an entry, or something else that an edit must know of, with where it lies.
type item struct {
	Entry
	kind kind
	// lines is all those that it is on, with the last one's end.
	lines span
	// key is where its key begins.
	key   int
	value span
	// member is set within an inline table.
	member bool
}

// FullName returns the Name of a key in a table.
func FullName(table, key string) string {
	if table == "" {
		return key
	}
	return table + "." + key
}

// forParser returns a text with every byte where it was, but with what editors leave and TOML forbids
// replaced: a lone carriage return, bytes that are not UTF-8, and unusual space around a line.
func forParser(text string) []byte {
	data := []byte(text)
	for i, r := range text {
		switch {
		case r == '\r' && !strings.HasPrefix(text[i:], "\r\n"):
			data[i] = '\n'
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			data[i] = '?'
		}
	}
	for line := range bytes.Lines(data) {
		line = bytes.TrimRight(line, "\r\n")
		blank(line[len(bytes.TrimRightFunc(line, unicode.IsSpace)):])
		blank(line[:len(line)-len(bytes.TrimLeftFunc(line, unicode.IsSpace))])
	}
	return data
}

func blank(data []byte) {
	for i := range data {
		data[i] = ' '
	}
}

// scanner goes through a text one expression at a time, so that it can go on after a bad one.
type scanner struct {
	text   string
	data   []byte
	parser unstable.Parser
	// base is where in data the parser's input begins.
	base  int
	items []item
}

func scan(text string) []item {
	s := scanner{text: text, data: forParser(text)}
	table := ""
	for at, line := 0, 1; at < len(text); {
		it := item{Entry: Entry{Line: line, Table: table}, lines: span{at, s.lineEnd(at)}}
		it.Text = strings.TrimSpace(text[at:it.lines.end])
		it.key = s.skip(at, " ")
		found := s.expression(it)
		end := it.lines.end
		if len(found) > 0 {
			table, end = found[0].Table, found[0].lines.end
		}
		s.items = append(s.items, found...)
		line += bytes.Count(s.data[at:end], []byte("\n"))
		at = end
	}
	return s.items
}

// lineEnd returns the start of the line after the one that a place is on.
func (s *scanner) lineEnd(at int) int {
	if i := bytes.IndexByte(s.data[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(s.data)
}

// skip returns the first place, from one on, whose byte is not among some.
func (s *scanner) skip(at int, some string) int {
	return len(s.data) - len(bytes.TrimLeft(s.data[at:], some))
}

// parse returns the first expression in some data, or nil if there is none or it is not TOML.
func (s *scanner) parse(data []byte) *unstable.Node {
	s.parser.Reset(data)
	found := s.parser.NextExpression()
	if !found {
		return nil
	}
	return s.parser.Expression()
}

// expression returns the items that begin on a line. It is given one with that line's place filled in.
func (s *scanner) expression(it item) []item {
	if it.Text == "" {
		return nil
	}
	if s.data[it.key] == '#' {
		return s.comment(it)
	}
	s.base = it.key
	node := s.parse(s.data[it.key:])
	if node == nil {
		return []item{s.unreadable(it)}
	}
	if node.Kind != unstable.KeyValue {
		name, _ := s.name(node)
		it.kind, it.Table, it.Name = header, name, name
		return []item{it}
	}
	it.lines.end = s.lineEnd(s.base + int(node.Raw.Offset+node.Raw.Length))
	return s.assignment(it, it.Table, node)
}

// name returns the dotted key of an assignment or a header, and where that ends.
func (s *scanner) name(node *unstable.Node) (name string, end int) {
	var parts []string
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		parts = append(parts, strings.ToLower(string(key.Data)))
		end = s.base + int(key.Raw.Offset+key.Raw.Length)
	}
	return strings.Join(parts, "."), end
}

// assignment returns the item of key = value in a table, followed by any members that the value has.
func (s *scanner) assignment(it item, table string, node *unstable.Node) []item {
	name, keyEnd := s.name(node)
	it.Name = FullName(table, name)
	it.value = span{s.skip(keyEnd, " \t="), s.base + int(node.Raw.Offset+node.Raw.Length)}
	if node.Value().Kind != unstable.InlineTable {
		var decoded struct{ V any }
		err := toml.Unmarshal(append([]byte("V = "), s.data[it.value.start:it.value.end]...), &decoded)
		it.kind, it.Value, it.Unreadable = setting, fmt.Sprint(decoded.V), err != nil
		return []item{it}
	}
	it.kind = inlineTable
	items := []item{it}
	it.member = true
	for members := node.Value().Children(); members.Next(); {
		items = append(items, s.assignment(it, it.Name, members.Node())...)
	}
	return items
}

// comment returns an item if a comment is a setting and nothing else.
func (s *scanner) comment(it item) []item {
	it.key = s.skip(it.key, "# \t")
	node := s.parse(s.data[it.key:it.lines.end])
	if node == nil || node.Kind != unstable.KeyValue {
		return nil
	}
	name, _ := s.name(node)
	it.kind, it.Name = disabled, FullName(it.Table, name)
	return []item{it}
}

// unreadable gives a bad line a name and a value if it begins with a key, so that an edit can mend it.
func (s *scanner) unreadable(it item) item {
	it.Unreadable = true
	key, rest, assigns := bytes.Cut(s.data[it.key:it.lines.end], []byte("="))
	node := s.parse(fmt.Appendf(nil, "%s= 0", key))
	if !assigns || node == nil || node.Kind != unstable.KeyValue {
		return it
	}
	name, _ := s.name(node)
	it.Name = FullName(it.Table, name)
	value, _, _ := bytes.Cut(rest, []byte(" #"))
	value = bytes.TrimRight(value, " \t\r\n")
	end := it.lines.end - len(rest) + len(value)
	it.value = span{end - len(bytes.TrimLeft(value, " \t")), end}
	return it
}
