package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/text/tomledit"
)

// Load returns a world's settings, with the defaults for whatever it lacks.
func Load(dir string) (Settings, error) {
	path := filepath.Join(dir, fileName)
	if store.IsURL(dir) { // the store refuses that, in words that hide the password
		return parse(path, "")
	}
	text, err := files.ReadText(path, maxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Settings{}, err
	}
	return parse(path, text)
}

func parse(path, text string) (s Settings, err error) {
	err = toml.Unmarshal(template, &s)
	if err != nil {
		return s, err
	}
	s.Mode = "" // it is the world's own unless the file sets it
	var unknown *toml.StrictMissingError
	var wrong *toml.DecodeError
	err = toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&s)
	switch {
	case errors.As(err, &unknown):
		line, _ := unknown.Errors[0].Position()
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return s, fmt.Errorf("%s:%d: unknown setting %.40q%s", path, line, key, unknownHint(key))
	case errors.As(err, &wrong):
		line, _ := wrong.Position()
		return s, fmt.Errorf("%s:%d: %s", path, line, explain(strings.Split(text, "\n")[line-1]))
	case err != nil:
		return s, fmt.Errorf("%s: %w", path, err)
	}
	if key, err := s.Check(); err != nil {
		return s, fmt.Errorf("%s%s: %w", path, lineOf(text, key), err)
	}
	return s, nil
}

// explain says what is wrong with a line that is not TOML, or whose value is of the wrong kind.
func explain(line string) string {
	key, _, _ := strings.Cut(line, "=")
	form := "write key = value, with text in straight quotes and numbers without, in UTF-8, and each key once"
	for example := range strings.Lines(string(template)) {
		if name, _, _ := strings.Cut(example, " = "); strings.EqualFold(name, strings.TrimSpace(key)) {
			form = "write it once, like " + strings.TrimSpace(example) + ", with text in straight quotes, in UTF-8"
		}
	}
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "ranks") || strings.HasPrefix(line, "privileges") {
		form = `write each rank once, like ranks.builder = { prefix = "[Builder]", privileges = ["fly", "fill"] }`
	}
	if start, _, isURL := strings.Cut(line, "://"); isURL {
		line = start + "://…" // the rest may hold a password
	}
	return fmt.Sprintf("cannot read %.60q; %s", line, form)
}

// unknownHint says what may have been meant by a key that is no setting.
func unknownHint(key string) string {
	inRank, isInRank := strings.CutPrefix(key, "ranks.")
	last := inRank[strings.LastIndex(inRank, ".")+1:]
	switch {
	case isInRank && slices.Contains(keys(), last):
		return "; move it above the first line that starts with ["
	case isInRank:
		return "; a rank has only a prefix, privileges and mod_privileges"
	}
	return suggest.Closest(key, keys())
}

func keys() (keys []string) {
	for field := range reflect.TypeFor[Settings]().Fields() {
		keys = append(keys, field.Tag.Get("toml"))
	}
	return keys
}

// lineOf returns ":N" for the line that sets a key, or nothing if none does.
func lineOf(text, key string) string {
	for _, entry := range tomledit.New(text).Entries() {
		if entry.Name == key {
			return ":" + strconv.Itoa(entry.Line)
		}
	}
	return ""
}
