// Package settings reads a world's terrace.toml.
package settings

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"terrace.example/terrace/internal/replica"
	"terrace.example/terrace/internal/suggest"
	"terrace.example/terrace/terrain"
)

const (
	fileName = "terrace.toml"
	maxBytes = 64 << 10
)

// template is written with a new world. Its values are the defaults.
//
//go:embed terrace.toml
var template []byte

// Settings is the file. Each key is also a flag of "terraced serve".
type Settings struct {
	Bind           string `toml:"bind"`
	Port           int    `toml:"port"`
	MaxPlayers     int    `toml:"max_players"`
	MOTD           string `toml:"motd"`
	MaxMobs        int    `toml:"max_mobs"`
	EntityRadius   int    `toml:"entity_radius"`
	HTTP           Text   `toml:"http"`
	Profiling      bool   `toml:"profiling"`
	LogFormat      string `toml:"log_format"`
	HealthInterval Text   `toml:"health_interval"`
	Seed           Text   `toml:"seed"`
	Generator      string `toml:"generator"`
}

// Text is a setting that may be written as a string or as a bare number.
type Text struct{ Value string }

// UnmarshalText keeps the text.
func (t *Text) UnmarshalText(text []byte) error {
	t.Value = string(text)
	return nil
}

// Mobs returns MaxMobs as a server's configuration has it, where zero is the default.
func (s Settings) Mobs() int {
	if s.MaxMobs == 0 {
		return -1
	}
	return s.MaxMobs
}

// Recipe returns what flags ask for, filled in from the file.
func (s Settings) Recipe(flags terrain.Recipe) terrain.Recipe {
	return terrain.Recipe{Seed: cmp.Or(flags.Seed, s.Seed.Value), Generator: cmp.Or(flags.Generator, s.Generator)}
}

// Health returns the time between health lines of settings that have passed their Check.
func (s Settings) Health() time.Duration {
	interval, _ := time.ParseDuration(s.HealthInterval.Value)
	return interval
}

// Check returns the first setting that is out of range, and what is wrong with it.
func (s Settings) Check() (key string, err error) {
	for _, r := range []struct {
		key                string
		value, least, most int
	}{
		{"port", s.Port, 0, 65535}, {"max_players", s.MaxPlayers, 1, 100_000},
		{"max_mobs", s.MaxMobs, 0, 100_000}, {"entity_radius", s.EntityRadius, 1, replica.MaxRadius},
	} {
		if r.value < r.least || r.value > r.most {
			return r.key, fmt.Errorf("%s is %d; it must be from %d to %d", r.key, r.value, r.least, r.most)
		}
	}
	if s.LogFormat != "text" && s.LogFormat != "json" {
		return "log_format", fmt.Errorf("log_format is %.40q; it must be text or json", s.LogFormat)
	}
	if interval, err := time.ParseDuration(s.HealthInterval.Value); err != nil || interval < 0 {
		return "health_interval", fmt.Errorf("health_interval is %.40q; it must be a time such as 30s or 5m, or 0", s.HealthInterval.Value)
	}
	return "", nil
}

// Load returns a world's settings, with the defaults for whatever it lacks.
func Load(dir string) (Settings, error) {
	path := filepath.Join(dir, fileName)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return parse(path, bytes.NewReader(nil))
	} else if err != nil {
		return Settings{}, err
	}
	defer func() { _ = file.Close() }()
	return parse(path, file)
}

func parse(path string, in io.Reader) (s Settings, err error) {
	// Editors on Windows add a byte-order mark, or save as UTF-16.
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(in, maxBytes+1), unicode.BOMOverride(transform.Nop)))
	if err = errors.Join(err, toml.Unmarshal(template, &s)); err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	if len(text) > maxBytes {
		return s, fmt.Errorf("%s is larger than the limit of %d bytes", path, maxBytes)
	}
	text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	var unknown *toml.StrictMissingError
	var wrong *toml.DecodeError
	switch err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&s); {
	case errors.As(err, &unknown):
		line, _ := unknown.Errors[0].Position()
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return s, fmt.Errorf("%s:%d: unknown setting %.40q%s", path, line, key, suggest.Closest(key, keys()))
	case errors.As(err, &wrong):
		line, _ := wrong.Position()
		return s, fmt.Errorf("%s:%d: cannot read %.60q; write key = value, with text in straight quotes and numbers without, in UTF-8",
			path, line, strings.TrimSpace(strings.Split(string(text), "\n")[line-1]))
	case err != nil:
		return s, fmt.Errorf("%s: %w", path, err)
	}
	if key, err := s.Check(); err != nil {
		return s, fmt.Errorf("%s%s: %w", path, lineOf(string(text), key), err)
	}
	return s, nil
}

func keys() (keys []string) {
	for field := range reflect.TypeFor[Settings]().Fields() {
		keys = append(keys, field.Tag.Get("toml"))
	}
	return keys
}

func lineOf(text, key string) string {
	for i, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(strings.ToLower(strings.TrimLeft(line, " \t\"'")), key) {
			return ":" + strconv.Itoa(i+1)
		}
	}
	return ""
}

// WriteDefaults gives a world a commented file, unless it has one.
func WriteDefaults(dir string) error {
	path := filepath.Join(dir, fileName)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Each setting is commented out, so that adding a line for it is never a duplicate.
	var text []byte
	for line := range bytes.Lines(template) {
		if line[0] != '#' && line[0] != '\n' {
			text = append(text, "# "...)
		}
		text = append(text, line...)
	}
	return os.WriteFile(path, text, 0o600)
}
