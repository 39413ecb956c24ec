package mods

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Kinds is a set of the kinds of event.
type Kinds uint16

const allVetoes = Kinds(1<<Leave - 1)

func (k Kinds) has(kind Kind) bool { return k&(1<<kind) != 0 }

// String lists their names.
func (k Kinds) String() string {
	var list []string
	for kind := range kindCount {
		if k.has(kind) {
			list = append(list, kindNames[kind])
		}
	}
	return strings.Join(list, ", ")
}

var (
	eventInScript = regexp.MustCompile(`["'](` + strings.Join(kindNames[:Leave], "|") + `)["']`)
	vetoInScript  = regexp.MustCompile(`(?:\.before\b|\[["']before["']\])(?:\s*\(\s*` + eventInScript.String() + `)?`)
)

// meantToGuard returns the events that the scripts of a mod that did not load would have had vetoes for, as far
// as their text shows. Where an event is not spelled out in the call, it may be any that the scripts name.
func meantToGuard(scripts []string) Kinds {
	var guarded, named Kinds
	unclear := false
	for _, script := range scripts {
		for _, match := range vetoInScript.FindAllStringSubmatch(script, -1) {
			guarded |= kindsNamed(match[1])
			unclear = unclear || match[1] == ""
		}
		for _, match := range eventInScript.FindAllStringSubmatch(script, -1) {
			named |= kindsNamed(match[1])
		}
	}
	switch {
	case !unclear:
		return guarded
	case named == 0:
		return allVetoes
	}
	return named
}

func kindsNamed(name string) Kinds {
	if kind := slices.Index(kindNames[:], name); kind >= 0 {
		return 1 << kind
	}
	return 0
}

func isScript(name string) bool { return strings.EqualFold(path.Ext(name), ".lua") }

func (s *Source) scripts() (scripts []string) {
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if isScript(name) {
			scripts = append(scripts, s.Files[name])
		}
	}
	return scripts
}

// guardsOfUnreadable is meantToGuard for a file or folder in dir that cannot be taken as a mod. If its scripts
// cannot even be looked at, it may have guarded anything.
func guardsOfUnreadable(dir, name string) Kinds {
	var scripts []string
	files, room := os.DirFS(dir), maxModFolder
	err := fs.WalkDir(files, name, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case hidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case hidden(entry.Name()), entry.IsDir(), !isScript(name):
			return nil
		}
		content, err := readFile(files, name, room)
		room -= len(content)
		if room < 0 {
			return fs.ErrInvalid
		}
		scripts = append(scripts, strings.ReplaceAll(content, "\x00", "")) // which makes UTF-16 legible
		return err
	})
	if err != nil {
		return allVetoes
	}
	return meantToGuard(scripts)
}
