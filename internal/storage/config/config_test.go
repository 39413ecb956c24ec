package config

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

func load(t *testing.T, text string) (Settings, error) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, fileName), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func TestSetChangesOneLineAndKeepsAnyText(t *testing.T) {
	dir, name := t.TempDir(), `Ada's "wörld" \ $1`
	if err := errors.Join(Set(dir, "name", "first"), Set(dir, "mode", "survival"), Set(dir, "name", name)); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(dir, fileName))
	sameLines := bytes.Count(text, []byte("\n")) == bytes.Count(template, []byte("\n"))
	if s, err := Load(dir); err != nil || s.Name != name || s.GameMode() != game.Survival || !sameLines {
		t.Errorf("got %+v, %v, from:\n%s", s, err, text)
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "port = 25000\nmotd = \"héllo\"\nhttp = 8080\nseed = -5\nhealth_interval = 0\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	windows, oldMac := strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r")
	for _, text := range []string{clean, "\ufeff" + clean, windows, oldMac, string(wide)} {
		s, err := load(t, text)
		asWritten := s.Port == 25000 && s.MOTD == "héllo" && s.HTTP.Value == "8080" && s.Seed.Value == "-5"
		if err != nil || !asWritten || s.MaxPlayers != 1024 || s.HealthInterval.Duration() != 0 {
			t.Errorf("%q gave %+v, %v", text, s, err)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"# note\nport = 99999":              "terrace.toml:2: port is 99999; it must be from 0 to 65535",
		"lan = yes":                         "write it once, like lan = false",
		"store = postgres://ada:hunter2@db": `cannot read "store = postgres://…"`,
		"motd = “hi”":                       "terrace.toml:1: cannot read",
		"\nport = \"seven\"":                "terrace.toml:2: cannot read",
		`health_interval = "a while"`:       "terrace.toml:1: health_interval",
		strings.Repeat("#", maxBytes+10):    "larger than the limit",

		"\nmode = 'survivl'": `terrace.toml:2: mode is "survivl"; it must be creative or survival; ` +
			`did you mean "survival"?`,
		"\n\nmax_player = 3": `terrace.toml:3: unknown setting "max_player"; did you mean "max_players"?`,

		"motd = '''\nport = 1\n'''\nport = -1": "terrace.toml:4: port is -1",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(string(template))
	f.Add("[a.b]\nport = '''\n")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse("terrace.toml", text)
		if _, wrong := s.Check(); err == nil && wrong != nil {
			t.Fatalf("%q passed, though %v", text, wrong)
		}
	})
}

func TestEverySettingHasAVariableThatWinsOverTheFile(t *testing.T) {
	values := map[string]string{
		"mode": "survival", "difficulty": "Hard", "marks": "nobody", "log_format": "json", "cores": "1.5",
		"keep_history": "30d", "backup_every": "6h", "health_interval": "0", "ranks": `{ a = { prefix = "A" } }`,
		"watchers": "always", "web_url": "https://example.org", "web_proxies": "localhost",
	}
	for field := range reflect.TypeFor[Settings]().Fields() {
		key := field.Tag.Get("toml")
		value := cmp.Or(values[key], map[reflect.Kind]string{reflect.Bool: "true"}[field.Type.Kind()], "33")
		before, err := load(t, "motd = 'from the file'")
		after := before
		err = errors.Join(err, after.ReadEnvironment(func(name string) string {
			return map[string]string{"TERRACE_" + strings.ToUpper(key): value}[name]
		}))
		if _, changes := before.Reloaded(after); err != nil || !strings.HasSuffix(changes, " "+key) {
			t.Errorf("%s=%s gave %q, %v", key, value, changes, err)
		}
	}
}

func TestWrongVariableIsNamed(t *testing.T) {
	for name, value := range map[string]string{
		"TERRACE_PORT": "tcp://10.0.0.1:7878", "TERRACE_PVP": "perhaps", "TERRACE_MAX_PLAYERS": "0",
		"TERRACE_RANKS": "builder", "TERRACE_DIFFICULTY": "brutal",
	} {
		s, _ := load(t, "")
		err := s.ReadEnvironment(func(asked string) string { return map[string]string{name: value}[asked] })
		if err == nil || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s=%s gave %v", name, value, err)
		}
	}
}

func TestRanksAreReadInEitherFormAndTheirMistakesAreExplained(t *testing.T) {
	want := protocol.Rank{Prefix: "[B]", Privileges: protocol.MayFly | protocol.MayFill, ModPrivileges: "a b"}
	for _, text := range []string{
		`ranks.Builder = { prefix = "[B]", privileges = ["fly", "Fill"], mod_privileges = ["a", "B"] }`,
		"[ranks.builder]\nprefix = '[B]'\nprivileges = ['fly', 'fill']\nmod_privileges = ['a', 'b']",
	} {
		s, err := load(t, text)
		if ranks, _ := s.ParseRanks(); err != nil || ranks["builder"] != want {
			t.Errorf("%q gave %v, %v", text, ranks, err)
		}
	}
	for text, advice := range map[string]string{
		`ranks.a = { privileges = ["flying"] }`: `in the rank a: unknown privilege "flying"`,
		`ranks.a = { privileges = "fly" }`:      "write each rank once, like",
		"[ranks.a]\npvp = true":                 "move it above",
		"[ranks.a]\ncolour = 1":                 "only a prefix, privileges and mod_privileges",
		"ranks.none = {prefix = ''}":            "is taken",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), advice) {
			t.Errorf("%q gave %v; want %q", text, err, advice)
		}
	}
}

func TestReloadSaysWhatNeedsARestartUntilThereIsOne(t *testing.T) {
	running, _ := load(t, "")
	newer, _ := load(t, "port = 1\npvp = true\nmotd = 'hi'")
	for _, want := range []string{"changed motd, pvp; a restart is needed for port", "a restart is needed for port"} {
		var answer string
		running, answer = running.Reloaded(newer)
		if answer != want || !running.PvP || running.Port != 7878 {
			t.Errorf("got %q and %+v; want %q", answer, running, want)
		}
	}
}
