// Package config reads a world's terrace.toml.
package config

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/net/web"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
	"terrace.example/terrace/internal/text/spans"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/text/tomledit"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/terrain"
)

const (
	fileName = "terrace.toml"
	maxBytes = 64 << 10
	minCores = 0.1
)

// template is written with a new world. Its values are the defaults.
//
//go:embed terrace.toml
var template []byte

// Settings is the file. Each key is also a variable of the environment and, but for ranks, a flag of
// "terraced serve".
type Settings struct {
	Name             string `toml:"name"`
	Mode             string `toml:"mode"`
	Bind             string `toml:"bind"`
	Port             int    `toml:"port"`
	MaxPlayers       int    `toml:"max_players"`
	MaxPerAddress    int    `toml:"max_per_address"`
	AllowList        bool   `toml:"allow_list"`
	MaxWatchers      int    `toml:"max_watchers"`
	Watchers         string `toml:"watchers"`
	MOTD             string `toml:"motd"`
	PvP              bool   `toml:"pvp"`
	Difficulty       string `toml:"difficulty"`
	ClaimBudget      int    `toml:"claim_budget"`
	Marks            string `toml:"marks"`
	KeepHistory      Text   `toml:"keep_history"`
	BackupEvery      Text   `toml:"backup_every"`
	BackupDir        string `toml:"backup_dir"`
	BackupsKept      int    `toml:"backups_kept"`
	LAN              bool   `toml:"lan"`
	Relay            string `toml:"relay"`
	Web              Text   `toml:"web"`
	WebURL           string `toml:"web_url"`
	WebProxies       string `toml:"web_proxies"`
	Store            string `toml:"store"`
	NATS             string `toml:"nats"`
	Advertise        string `toml:"advertise"`
	MaxMobs          int    `toml:"max_mobs"`
	EntityRadius     int    `toml:"entity_radius"`
	MaxView          int    `toml:"max_view"`
	MaxFlySpeed      int    `toml:"max_fly_speed"`
	Cores            Text   `toml:"cores"`
	HTTP             Text   `toml:"http"`
	Profiling        bool   `toml:"profiling"`
	LogFormat        string `toml:"log_format"`
	HealthInterval   Text   `toml:"health_interval"`
	Seed             Text   `toml:"seed"`
	Generator        string `toml:"generator"`
	GeneratorVersion int    `toml:"generator_version"`

	Ranks map[string]Rank `toml:"ranks"`
}

// Text is a setting that may be written as a string or as a bare number.
type Text struct{ Value string }

// UnmarshalText keeps the text.
func (t *Text) UnmarshalText(text []byte) error {
	t.Value = string(text)
	return nil
}

// Count returns a number as a server's configuration has it, where zero is the default and less is none.
func Count(n int) int { return cmp.Or(n, -1) }

// MarkChoices is the values of the setting marks, in the order of the server's constants.
var MarkChoices = []string{"auto", "friends", "everyone", "nobody"}

// Choice returns one of a setting's few values as it is compared.
func Choice(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// Recipe returns what flags ask for, filled in from the file.
func (s Settings) Recipe(flags terrain.Recipe) terrain.Recipe {
	return terrain.Recipe{
		Seed:      cmp.Or(flags.Seed, s.Seed.Value),
		Generator: cmp.Or(flags.Generator, s.Generator),
		Version:   cmp.Or(flags.Version, s.GeneratorVersion),
	}
}

// Duration returns a length of time that has passed its Check.
func (t Text) Duration() time.Duration {
	d, _ := t.parseDuration()
	return d
}

func (t Text) parseDuration() (time.Duration, error) {
	if d, err := time.ParseDuration(t.Value); err == nil && d == 0 {
		return 0, nil
	}
	return spans.Parse(t.Value)
}

// Number returns one that has passed its Check.
func (t Text) Number() float64 {
	n, _ := strconv.ParseFloat(t.Value, 64)
	return n
}

// GameMode returns a mode that has passed its Check. If none is set, it returns that of a new world.
func (s Settings) GameMode() (mode game.Mode) {
	_ = mode.UnmarshalText([]byte(s.Mode))
	return mode
}

// GameDifficulty returns one that has passed its Check.
func (s Settings) GameDifficulty() (difficulty game.Difficulty) {
	_ = difficulty.UnmarshalText([]byte(s.Difficulty))
	return difficulty
}

// Title returns what the world in a folder is called.
func (s Settings) Title(dir string) string { return cmp.Or(s.Name, store.Location{Dir: dir}.Name()) }

// Backups returns BackupDir, counted from the world's folder unless it is absolute.
func (s Settings) Backups(dir string) string {
	if path := files.Expand(s.BackupDir); path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, s.BackupDir)
}

// Check returns the first setting that is out of range, and what is wrong with it.
func (s Settings) Check() (key string, err error) {
	for _, r := range []struct {
		key                string
		value, least, most int
	}{
		{"port", s.Port, 0, 65535},
		{"max_players", s.MaxPlayers, 1, 100_000},
		{"max_watchers", s.MaxWatchers, 0, 10_000},
		{"max_mobs", s.MaxMobs, 0, 100_000},
		{"entity_radius", s.EntityRadius, 1, snapshot.MaxRadius},
		{"max_view", s.MaxView, terrain.CellSize, terrain.MaxView},
		{"max_fly_speed", s.MaxFlySpeed, 1, move.MaxFlySpeed},
		{"max_per_address", s.MaxPerAddress, 1, 100_000},
		{"claim_budget", s.ClaimBudget, 0, 1_000_000_000},
		{"backups_kept", s.BackupsKept, 1, 10_000},
	} {
		if r.value < r.least || r.value > r.most {
			return r.key, fmt.Errorf("%s is %d; it must be from %d to %d", r.key, r.value, r.least, r.most)
		}
	}
	if cores, err := strconv.ParseFloat(s.Cores.Value, 64); err != nil || !(cores == 0 || cores >= minCores) {
		const advice = "it must be a number from %g up, such as 2 or 1.5, or 0 for all that there are"
		return "cores", fmt.Errorf("cores is %.40q; "+advice, s.Cores.Value, minCores)
	}
	modes := []string{game.Creative.String(), game.Survival.String()}
	for _, c := range []struct {
		key, value string
		choices    []string
	}{
		{"log_format", s.LogFormat, []string{"text", "json"}},
		{"mode", Choice(cmp.Or(s.Mode, modes[0])), modes},
		{"difficulty", Choice(s.Difficulty), []string{"peaceful", "easy", "normal", "hard"}},
		{"marks", Choice(s.Marks), MarkChoices},
		{"watchers", Choice(s.Watchers), []string{"auto", "always"}},
	} {
		if !slices.Contains(c.choices, c.value) {
			choices, hint := strings.Join(c.choices, " or "), suggest.Closest(c.value, c.choices)
			if c.key == "watchers" && hint == "" {
				hint = "; to allow none, set max_watchers to 0"
			}
			return c.key, fmt.Errorf("%s is %.40q; it must be %s%s", c.key, c.value, choices, hint)
		}
	}
	for _, t := range []struct {
		key string
		Text
		examples string
		least    time.Duration // unless it is zero
	}{
		{"health_interval", s.HealthInterval, "30s or 5m", 0},
		{"backup_every", s.BackupEvery, "30m or 24h", time.Second},
		{"keep_history", s.KeepHistory, "12h or 30d", time.Second},
	} {
		if interval, err := t.parseDuration(); err != nil || interval != 0 && interval < t.least {
			return t.key, fmt.Errorf("%s is %.40q; it must be a time such as %s, or 0", t.key, t.Value, t.examples)
		}
	}
	if _, err := s.ParseRanks(); err != nil {
		return "ranks", err
	}
	return s.checkWeb()
}

func (s Settings) checkWeb() (key string, err error) {
	if _, err := web.ParseAddress(s.Web.Value, s.Bind); err != nil && s.Web.Value != "" {
		return "web", fmt.Errorf("web: %w", err)
	}
	if _, err := web.ParseURL(s.WebURL); err != nil {
		return "web_url", fmt.Errorf("web_url: %w", err)
	}
	if _, err := web.ParseProxies(s.WebProxies); err != nil {
		return "web_proxies", fmt.Errorf("web_proxies: %w", err)
	}
	return "", nil
}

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

// unknownHint says what may have been meant by a key that is no setting.
func unknownHint(key string) string {
	inRank, isInRank := strings.CutPrefix(key, "ranks.")
	last := inRank[strings.LastIndex(inRank, ".")+1:]
	switch {
	case isInRank && slices.Contains(keys(), last):
		return "; move it above the first line that starts with ["
	case isInRank:
		return "; a rank has only a prefix and privileges"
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
