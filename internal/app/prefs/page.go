package prefs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A web page keeps only the settings that have been changed, as lines such as these:
//
//	view = 512
//	keys.fly = "G"
//
// They are TOML, but nobody edits them by hand. So they are read without the library for that, which would be a
// large part of the page's download. The build tag terracepage leaves out the files that use it.

// lineStart returns what comes before a setting's value.
func (s *setting) lineStart() string { return strings.TrimPrefix(s.table+"."+s.name, ".") + " = " }

// FromPage returns the settings that a page has kept, with the default for each that is missing or wrong, and what was
// wrong. It passes over those of other versions.
func FromPage(kept string) (p Prefs, problems []error) {
	p = PageDefault()
	settings := p.settings()
	for line := range strings.SplitSeq(kept, "\n") {
		for _, s := range settings {
			value, found := strings.CutPrefix(line, s.lineStart())
			if !found {
				continue
			}
			if text, err := strconv.Unquote(value); err == nil {
				value = text
			}
			if err := s.set(value); err != nil {
				problems = append(problems, fmt.Errorf("the saved setting %s is %.40q: %w", s.name, value, err))
			}
		}
	}
	return p, problems
}

// ForPage returns what a page has kept, with whatever differs between before and after written into it.
func ForPage(kept string, before, after Prefs) string {
	lines, old := strings.Split(kept, "\n"), before.settings()
	for i, s := range after.settings() {
		if s.toml != old[i].toml {
			lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, s.lineStart()) })
			lines = append(lines, s.lineStart()+s.toml)
		}
	}
	return strings.Join(lines, "\n")
}
