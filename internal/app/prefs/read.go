//go:build !terracepage

package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/text/tomledit"
)

// maxBytes is far more than any settings take.
const maxBytes = 64 << 10

// readFile returns an empty file if there is none.
func readFile(path string) (*tomledit.File, error) {
	file, err := tomledit.Read(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return tomledit.New(""), nil
	}
	return file, err
}

// Load returns the settings in a file, with the default for each that is missing or wrong, and what
// was wrong.
func Load(path string) (p Prefs, problems []error) {
	file, err := readFile(path)
	if err != nil {
		return Default(), []error{err}
	}
	p = Default()
	settings := p.settings()
	var known []string
	for _, s := range settings {
		known = append(known, tomledit.FullName(s.table, s.name))
	}
	for _, entry := range file.Entries() {
		if err := apply(entry, settings, known); err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", path, entry.Line, err))
		}
	}
	p.Keys.yieldTo(file.Entries())
	for action, key := range p.Keys {
		if first, bound := p.Keys.Action(key); bound && first != Action(action) {
			problems = append(problems, fmt.Errorf("%s: %s is the key for both %s and %s; choose another for one",
				path, key, actions[first].name, actions[action].name))
		}
	}
	return p, problems
}

// yieldTo unbinds each of the yielding actions that a file does not list, if its key has another use.
func (k *Keys) yieldTo(entries []tomledit.Entry) {
	for _, action := range yielding {
		name, key := tomledit.FullName("keys", actions[action].name), k[action]
		if slices.ContainsFunc(entries, func(e tomledit.Entry) bool { return e.Name == name }) {
			continue
		}
		k[action] = ""
		if !slices.Contains(k[:], key) {
			k[action] = key
		}
	}
}

// apply gives an entry's value to its setting. known is the settings' full names.
func apply(e tomledit.Entry, settings []setting, known []string) error {
	at, bare := slices.Index(known, e.Name), strings.TrimPrefix(e.Name, e.Table+".")
	switch {
	case e.Unreadable:
		return fmt.Errorf("cannot read %.40q; write name = value, with text in straight quotes", e.Text)
	case at < 0 && slices.Contains(known, bare):
		return fmt.Errorf("move %s above the line [%.40s]", bare, e.Table)
	case at < 0:
		return fmt.Errorf("unknown setting %.40q%s", e.Name, suggest.Closest(e.Name, known))
	}
	if err := settings[at].set(e.Value); err != nil {
		return fmt.Errorf("%s is %.40q: %w", e.Name, e.Value, err)
	}
	return nil
}
