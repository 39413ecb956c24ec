// Package manifest reads what a mod says of itself in its mod.toml, and the settings that a host gives it.
//
//	m, err := manifest.Parse(text)
//	overrides, err := manifest.ParseOverrides(hostsText)
//	m.Settings, err = overrides.Apply("shop", m.Settings)
//	order, faults := manifest.Order(mods)
package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"terrace.example/terrace/internal/text/names"
	"terrace.example/terrace/internal/text/suggest"
)

// File is the name of a manifest, in its mod's folder.
const File = "mod.toml"

// The limits of a manifest.
const (
	// MaxBytes is the size of its file, and of the host's file of settings.
	MaxBytes        = 64 << 10
	maxDependencies = 64
	maxDescription  = 200
)

// Manifest is what a mod says of itself. A mod with no file has the zero value.
type Manifest struct {
	Version      Version
	Description  string
	Dependencies []Dependency
	// Settings are in order of name.
	Settings []Setting
}

// Dependency is another mod that one needs, and that loads before it.
type Dependency struct {
	Name string
	// Least is the oldest version that will do.
	Least Version
	// Optional is set if the mod also loads without it.
	Optional bool
}

// written is a manifest as its file has it.
type written struct {
	Version         string         `toml:"version"`
	Description     string         `toml:"description"`
	Depends         []string       `toml:"depends"`
	OptionalDepends []string       `toml:"optional_depends"`
	Settings        map[string]any `toml:"settings"`
}

// forms says how each key is written.
var forms = map[string]string{
	"version":          `version = "1.0"`,
	"description":      `description = "What it does."`,
	"depends":          `depends = ["money", "claims >= 1.2"]`,
	"optional_depends": `optional_depends = ["money"]`,
	"settings":         "[settings], and then a line for each",
}

// Parse reads a manifest. An error starts with the file's name.
func Parse(text string) (Manifest, error) {
	var w written
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&w); err != nil {
		return Manifest{}, explain(err)
	}
	m, err := w.manifest()
	if err != nil {
		return Manifest{}, fmt.Errorf("%s: %w", File, err)
	}
	return m, nil
}

// explain puts the decoder's error in a modder's words.
func explain(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		key, known := unknown.Errors[0].Key()[0], slices.Sorted(maps.Keys(forms))
		hint := cmp.Or(suggest.Closest(key, known), "; choose from "+strings.Join(known, ", "))
		return fmt.Errorf("%s:%d: unknown key %.40q%s", File, line, key, hint)
	}
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok && len(wrong.Key()) == 1 && forms[wrong.Key()[0]] != "" {
		line, _ := wrong.Position()
		return fmt.Errorf("%s:%d: write it like %s, and only once", File, line, forms[wrong.Key()[0]])
	}
	return locate(File, err)
}

// locate puts a file's name before the decoder's error, and the line if that is known.
func locate(file string, err error) error {
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := wrong.Position()
		file = fmt.Sprintf("%s:%d", file, line)
	}
	return fmt.Errorf("%s: %s", file, strings.TrimPrefix(err.Error(), "toml: "))
}

func (w *written) manifest() (m Manifest, err error) {
	if len(w.Description) > maxDescription {
		return m, fmt.Errorf("the description is longer than %d bytes", maxDescription)
	}
	m.Description = names.Printable(w.Description)
	if w.Version != "" {
		m.Version, err = parseVersion(w.Version)
		if err != nil {
			return m, err
		}
	}
	if len(w.Depends)+len(w.OptionalDepends) > maxDependencies {
		return m, fmt.Errorf("a mod may depend on at most %d others", maxDependencies)
	}
	for i, text := range slices.Concat(w.Depends, w.OptionalDepends) {
		d, err := parseDependency(text)
		if err != nil {
			return m, err
		}
		d.Optional = i >= len(w.Depends)
		m.Dependencies = append(m.Dependencies, d)
	}
	m.Settings, err = settingsOf(w.Settings)
	return m, err
}

func parseDependency(text string) (d Dependency, err error) {
	name, least, hasLeast := strings.Cut(text, ">=")
	d.Name = strings.TrimSpace(name)
	if !IsName(d.Name) {
		return d, fmt.Errorf(`%.40q is no dependency; write a mod's name, as in "money" or "money >= 1.2"`, text)
	}
	if hasLeast {
		d.Least, err = parseVersion(least)
	}
	return d, err
}

// Dependency returns the one on a mod, whose name may be in any letter case.
func (m *Manifest) Dependency(name string) (Dependency, bool) {
	i := slices.IndexFunc(m.Dependencies, func(d Dependency) bool { return strings.EqualFold(d.Name, name) })
	if i < 0 {
		return Dependency{}, false
	}
	return m.Dependencies[i], true
}
