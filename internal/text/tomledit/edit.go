package tomledit

import (
	"fmt"
	"slices"
	"strings"
)

// Set gives a key a value, which is written as TOML: a string has its quotes. The table is empty for the
// keys above any header, and both names are bare and in lower case. If several lines set the key, it
// changes the last; if none does, it adds one.
//
// It fails, and changes nothing, if the value would not be read back as it is given.
func (f *File) Set(table, key, value string) error {
	name, items := FullName(table, key), scan(f.text)
	var text string
	if it, ok := last(items, sets(name)); ok {
		text = f.replaced(it.value, value)
	} else {
		text = f.added(items, table, key, value)
	}
	it, ok := last(scan(text), sets(name))
	if !ok || it.Unreadable || text[it.value.start:it.value.end] != value {
		return fmt.Errorf("cannot set %s; look for a quote or a bracket in the file that is not closed", name)
	}
	f.text = text
	return nil
}

// Uncomment takes the # from the line of a setting that is commented out, unless another line sets it.
func (f *File) Uncomment(name string) {
	items := scan(f.text)
	if slices.ContainsFunc(items, sets(name)) {
		return
	}
	if i := slices.IndexFunc(items, func(it item) bool { return it.kind == disabled && it.Name == name }); i >= 0 {
		mark := items[i].lines.start + strings.IndexByte(f.text[items[i].lines.start:], '#')
		f.text = f.replaced(span{mark, items[i].key}, "")
	}
}

// Remove takes out the lines that set a name, even those that cannot be read, and reports whether there
// were any. It leaves the members of inline tables.
func (f *File) Remove(name string) (removed bool) {
	for _, it := range slices.Backward(scan(f.text)) {
		if sets(name)(it) && !it.member {
			f.text = f.replaced(it.lines, "")
			removed = true
		}
	}
	return removed
}

func sets(name string) func(item) bool {
	return func(it item) bool { return it.kind == setting && it.Name == name }
}

func last(items []item, wanted func(item) bool) (item, bool) {
	for _, it := range slices.Backward(items) {
		if wanted(it) {
			return it, true
		}
	}
	return item{}, false
}

func (f *File) replaced(part span, with string) string {
	return f.text[:part.start] + with + f.text[part.end:]
}

// added returns the text with a new setting, which follows the others of its table, however the file
// writes those.
func (f *File) added(items []item, table, key, value string) string {
	line := key + " = " + value
	if it, ok := last(items, func(it item) bool { return it.kind == inlineTable && it.Name == table }); ok {
		if slices.ContainsFunc(items, func(o item) bool { return o.member && o.lines == it.lines }) {
			line += ","
		}
		inside := it.value.start + len("{")
		return f.replaced(span{inside, inside}, " "+line)
	}
	if it, ok := last(items, func(it item) bool { return it.kind != disabled && it.Table == table }); ok {
		return f.withLines(it.lines.end, line)
	}
	if table == "" {
		if slices.ContainsFunc(items, func(it item) bool { return it.kind == header }) {
			return f.withLines(0, line)
		}
		return f.withLines(len(f.text), line)
	}
	dotted := func(it item) bool {
		return it.kind != disabled && it.Table == "" && strings.HasPrefix(it.Name, table+".")
	}
	if it, ok := last(items, dotted); ok {
		return f.withLines(it.lines.end, table+"."+line)
	}
	return f.withLines(len(f.text), "["+table+"]", line)
}

// withLines returns the text with more lines, at the start of a line or at the end of the text.
func (f *File) withLines(at int, lines ...string) string {
	end := f.lineEnding()
	text := strings.Join(lines, end) + end
	if at > 0 && !strings.ContainsAny(f.text[at-1:at], "\r\n") {
		text = end + text
	}
	return f.replaced(span{at, at}, text)
}

// lineEnding returns what ends the first line.
func (f *File) lineEnding() string {
	i := strings.IndexAny(f.text, "\r\n")
	switch {
	case i < 0:
		return "\n"
	case strings.HasPrefix(f.text[i:], "\r\n"):
		return "\r\n"
	}
	return f.text[i : i+1]
}
