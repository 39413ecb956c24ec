package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/suggest"
)

// maxBytes is far more than any settings take.
const maxBytes = 64 << 10

// readText returns a file's text, and none if there is no file.
func readText(path string) (string, error) {
	text, err := files.ReadText(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}

// line is a line of the file, with its ending.
type line struct {
	text string
	// within is the table that it lies in, or opens.
	within string
	// name is what it sets, with its table, if it can be read.
	name, value string
	unreadable  bool
}

var (
	oneLine = regexp.MustCompile(`[^\r\n]+(\r\n|\r|\n|$)|\r\n|\r|\n`)
	header  = regexp.MustCompile(`^\s*\[([^\]]*)\]\s*(#.*\s*)?$`)
)

// split reads each line as TOML by itself, so that a bad one spoils no other.
func split(text string) (lines []line) {
	within := ""
	for _, text := range oneLine.FindAllString(text, -1) {
		l := line{text: text}
		if match := header.FindStringSubmatch(text); match != nil {
			within = strings.ToLower(strings.Trim(match[1], ` "`))
		} else if name, value, err := assignment(text); err != nil {
			l.unreadable = true
		} else if name != "" {
			l.name, l.value = fullName(within, name), value
		}
		l.within = within
		lines = append(lines, l)
	}
	return lines
}

// assignment reads a line that is blank, a comment, or name = value.
func assignment(text string) (name, value string, err error) {
	text = strings.ToValidUTF8(strings.TrimSpace(text), "\uFFFD")
	var table map[string]any
	if err := toml.Unmarshal([]byte(text), &table); err != nil {
		return "", "", err
	}
	for len(table) > 0 {
		if len(table) > 1 {
			return "", "", errors.New("more than one setting")
		}
		for key, inner := range table {
			name, value = fullName(name, strings.ToLower(key)), fmt.Sprint(inner)
			table, _ = inner.(map[string]any)
		}
	}
	return name, value, nil
}

func fullName(table, name string) string {
	if table == "" {
		return name
	}
	return table + "." + name
}

// Load returns the settings in a file, with the default for each that is missing or wrong, and what
// was wrong.
func Load(path string) (Prefs, []error) {
	text, err := readText(path)
	if err != nil {
		return Default(), []error{err}
	}
	return parse(path, text)
}

func parse(path, text string) (p Prefs, problems []error) {
	p = Default()
	settings := p.settings()
	var names []string
	for _, s := range settings {
		names = append(names, fullName(s.table, s.name))
	}
	for i, l := range split(text) {
		var problem error
		switch at := slices.Index(names, l.name); {
		case l.unreadable:
			problem = fmt.Errorf("cannot read %.40q; write name = value, with text in straight quotes", strings.TrimSpace(l.text))
		case l.name == "":
		case at < 0 && slices.Contains(names, strings.TrimPrefix(l.name, l.within+".")):
			problem = fmt.Errorf("move %s above the line [%.40s]", strings.TrimPrefix(l.name, l.within+"."), l.within)
		case at < 0:
			problem = fmt.Errorf("unknown setting %.40q%s", l.name, suggest.Closest(l.name, names))
		default:
			if err := settings[at].set(l.value); err != nil {
				problem = fmt.Errorf("%s is %.40q: %w", l.name, l.value, err)
			}
		}
		if problem != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", path, i+1, problem))
		}
	}
	for action, key := range p.Keys {
		if first, _ := p.Keys.Action(key); first != Action(action) {
			problems = append(problems, fmt.Errorf("%s: %s is the key for both %s and %s; choose another for one", path, key, actions[first].name, actions[action].name))
		}
	}
	return p, problems
}
