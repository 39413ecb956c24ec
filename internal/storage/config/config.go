// Package config reads a world's terrace.toml.
package config

import (
	"cmp"
	_ "embed"
	"path/filepath"
	"strings"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/storage/store"
	"terrace.example/terrace/internal/text/files"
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
