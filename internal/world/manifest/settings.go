package manifest

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"terrace.example/terrace/internal/text/suggest"
)

// OverridesFile is where a host sets mods' settings, in the folder of mods. It has a table for each mod.
const OverridesFile = "settings.toml"

// Kind is what sort of value a setting takes, as people are told it.
type Kind string

// The kinds.
const (
	Flag   Kind = "true or false"
	Number Kind = "a number"
	Text   Kind = "text in quotes"
	Texts  Kind = "a list of texts in quotes"
)

// Setting is a named value. Its kind says which field holds that.
type Setting struct {
	Name   string
	Kind   Kind
	Flag   bool
	Number float64
	Text   string
	Texts  []string
}

// settingOf takes a value as the decoder gives it. The result has no kind if no setting can be so.
func settingOf(name string, value any) Setting {
	switch v := value.(type) {
	case bool:
		return Setting{Name: name, Kind: Flag, Flag: v}
	case int64:
		return Setting{Name: name, Kind: Number, Number: float64(v)}
	case float64:
		if !math.IsNaN(v) {
			return Setting{Name: name, Kind: Number, Number: v}
		}
	case string:
		return Setting{Name: name, Kind: Text, Text: v}
	case []any:
		s := Setting{Name: name, Kind: Texts}
		for _, entry := range v {
			text, ok := entry.(string)
			if !ok {
				return Setting{}
			}
			s.Texts = append(s.Texts, text)
		}
		return s
	}
	return Setting{}
}

func settingsOf(values map[string]any) (settings []Setting, err error) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s := settingOf(name, values[name])
		if s.Kind == "" {
			return nil, fmt.Errorf("the setting %.40q must be %s, %s, %s, or %s", name, Number, Text, Texts, Flag)
		}
		settings = append(settings, s)
	}
	return settings, nil
}

// Find returns the place of a setting in a list, or an error that says what it could be.
func Find(settings []Setting, name string) (int, error) {
	known := make([]string, len(settings))
	for i, s := range settings {
		if s.Name == name {
			return i, nil
		}
		known[i] = s.Name
	}
	hint := cmp.Or(suggest.Closest(name, known), "; the mod's "+File+" lists its settings under [settings]")
	return 0, fmt.Errorf("unknown setting %.40q%s", name, hint)
}

// Overrides is the values that a host has given, by the mod's name in lower case and then the setting's.
type Overrides map[string]map[string]any

// ParseOverrides reads a host's file. An error starts with the file's name.
func ParseOverrides(text string) (Overrides, error) {
	var tables map[string]any
	if err := toml.Unmarshal([]byte(text), &tables); err != nil {
		return nil, locate(OverridesFile, err)
	}
	overrides := Overrides{}
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		table, ok := tables[name].(map[string]any)
		if !ok {
			return nil, fmt.Errorf("%s: %.40q is no mod's; put it under a line such as [shop]", OverridesFile, name)
		}
		if _, twice := overrides[strings.ToLower(name)]; twice {
			return nil, fmt.Errorf("%s: [%.40s] is there twice; join the two", OverridesFile, name)
		}
		overrides[strings.ToLower(name)] = table
	}
	return overrides, nil
}

// Apply returns a mod's settings with the host's values in place of the defaults.
func (o Overrides) Apply(mod string, defaults []Setting) ([]Setting, error) {
	settings, values := slices.Clone(defaults), o[strings.ToLower(mod)]
	for _, name := range slices.Sorted(maps.Keys(values)) {
		i, err := Find(settings, name)
		if err != nil {
			return nil, fmt.Errorf("%s: under [%s]: %w", OverridesFile, mod, err)
		}
		given := settingOf(name, values[name])
		if given.Kind != settings[i].Kind {
			return nil, fmt.Errorf("%s: under [%s]: %s must be %s", OverridesFile, mod, name, settings[i].Kind)
		}
		settings[i] = given
	}
	return settings, nil
}
