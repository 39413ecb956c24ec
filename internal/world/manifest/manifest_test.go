package manifest

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

const whole = `version = "v1.2"
description = "Sells things."
depends = ["money>=1.0.3"]
optional_depends = [" Claims "]
[settings]
tax = 5
open = true
name = "Mart"
wares = ["apple"]
`

func parse(t *testing.T, text string) Manifest {
	t.Helper()
	m, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEveryKeyIsRead(t *testing.T) {
	want := Manifest{
		Version: "1.2", Description: "Sells things.",
		Dependencies: []Dependency{{Name: "money", Least: "1.0.3"}, {Name: "Claims", Optional: true}},
		Settings: []Setting{
			{Name: "name", Kind: Text, Text: "Mart"}, {Name: "open", Kind: Flag, Flag: true},
			{Name: "tax", Kind: Number, Number: 5}, {Name: "wares", Kind: Texts, Texts: []string{"apple"}},
		},
	}
	if got := parse(t, whole); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAMistakeIsNamedWithTheWayOut(t *testing.T) {
	for text, want := range map[string]string{
		"\ndepend = []":           `mod.toml:2: unknown key "depend"; did you mean "depends"?`,
		`depends = "money"`:       `mod.toml:1: write it like depends = ["money"`,
		`version = 1.0`:           `mod.toml:1: write it like version = "1.0"`,
		`version = "one"`:         `"one" is no version`,
		`version = "1.2.3.4"`:     `is no version`,
		`depends = ["money < 2"]`: `"money < 2" is no dependency`,
		"[settings]\nx = [1]":     `the setting "x" must be a number`,
		"\n\n[settings":           "mod.toml:3: ",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAHostsValuesTakeThePlaceOfDefaults(t *testing.T) {
	defaults := parse(t, whole).Settings
	for text, want := range map[string]string{
		"":                             "5",
		"[Shop]\ntax = 7.5":            "7.5",
		"[other]\nanything = 1":        "5",
		"[shop]\ntux = 1":              `under [shop]: unknown setting "tux"; did you mean "tax"?`,
		"[shop]\ntax = \"high\"":       "tax must be a number",
		"tax = 1":                      "put it under a line such as [shop]",
		"[shop]\n[SHOP]":               "is there twice",
		"[shop]\ntax = 1\nopen = yes!": "settings.toml:3: ",
	} {
		settings := defaults
		overrides, err := ParseOverrides(text)
		if err == nil {
			settings, err = overrides.Apply("shop", defaults)
		}
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(settings[2].Number)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestModsLoadAfterTheirDependencies(t *testing.T) {
	mod := func(name, text string) Mod { return Mod{name, parse(t, text)} }
	mods := []Mod{
		mod("a", `depends = ["Z >= 1.9"]`),
		mod("b", `optional_depends = ["absent", "y"]`),
		mod("c", `depends = ["absent"]`),
		mod("d", `depends = ["z >= 1.11"]`),
		mod("e", `depends = ["f"]`),
		mod("f", `optional_depends = ["e"]`),
		mod("y", ""),
		mod("z", `version = "1.10"`),
	}
	order, faults := Order(mods)
	var got []string
	for _, i := range order {
		got = append(got, fmt.Sprint(mods[i].Name, ": ", faults[i]))
	}
	const circle = "mods cannot depend on one another in a circle: e needs f needs e"
	want := []string{
		"z: <nil>", "a: <nil>", "y: <nil>", "b: <nil>", "c: it needs the mod absent; put that beside it",
		"d: it needs z 1.11 or later, and that is version 1.10", "f: " + circle, "e: " + circle,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzManifest(f *testing.F) {
	f.Add(whole, "[shop]\ntax = 1")
	f.Fuzz(func(t *testing.T, text, hosts string) {
		m, _ := Parse(text)
		overrides, _ := ParseOverrides(hosts)
		if settings, err := overrides.Apply("shop", m.Settings); err == nil && len(settings) != len(m.Settings) {
			t.Errorf("%v became %v", m.Settings, settings)
		}
		if order, _ := Order([]Mod{{"shop", m}, {"money", m}}); len(order) != 2 {
			t.Errorf("the order is %v", order)
		}
	})
}
