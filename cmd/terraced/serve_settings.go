package main

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"

	"terrace.example/terrace/internal/storage/config"
	"terrace.example/terrace/internal/text/files"
)

// settingFlags are nil unless given, as they then override the environment and terrace.toml. Each has the
// name of its field in [config.Settings].
type settingFlags struct {
	Name           *string `placeholder:"TEXT" help:"${name}"`
	MOTD           *string `name:"motd" placeholder:"TEXT" help:"A greeting for each player."`
	Bind           *string `placeholder:"ADDR" help:"Address to listen on. The default is all of them."`
	Port           *int    `placeholder:"N" help:"Port, for TCP and UDP: 7878 by default; 0 picks a free one."`
	MaxPlayers     *int    `placeholder:"N" help:"How many may be online: 1024 by default."`
	MaxPerAddress  *int    `placeholder:"N" help:"${max_per_address}"`
	AllowList      *bool   `help:"Let in only the names that the allow command has listed."`
	MaxWatchers    *int    `placeholder:"N" help:"How many may look without joining: 32 by default; 0 allows none."`
	Watchers       *string `placeholder:"WHEN" help:"${watchers}"`
	MaxMobs        *int    `placeholder:"N" help:"How many creatures may roam in hills: 200 by default."`
	EntityRadius   *int    `placeholder:"METRES" help:"How far players and creatures are seen: 90 by default."`
	MaxView        *int    `placeholder:"METRES" help:"The farthest that players may see: no limit by default."`
	MaxFlySpeed    *int    `placeholder:"M/S" help:"The fastest that players may fly: 50 by default."`
	Cores          *string `placeholder:"N" help:"${cores}"`
	PvP            *bool   `group:"Community" name:"pvp" help:"Let players in survival hurt one another."`
	Difficulty     *string `group:"Community" placeholder:"LEVEL" help:"peaceful, easy, normal or hard."`
	ClaimBudget    *int    `group:"Community" placeholder:"N" help:"${claim_budget}"`
	Marks          *string `group:"Community" placeholder:"WHOM" help:"${marks}"`
	KeepHistory    *string `group:"Community" placeholder:"DURATION" help:"${keep_history}"`
	BackupEvery    *string `group:"Backups" placeholder:"DURATION" help:"${backup_every}"`
	BackupDir      *string `group:"Backups" placeholder:"DIR" help:"${backup_dir}"`
	BackupsKept    *int    `group:"Backups" placeholder:"N" help:"How many of the newest are kept: 7 by default."`
	LAN            *bool   `group:"Friends" name:"lan" help:"Announce the world on the local network."`
	Relay          *string `group:"Friends" placeholder:"ADDR" help:"Register with a relay, and print an invite."`
	Web            *string `group:"Friends" placeholder:"ADDR" help:"${web}"`
	WebURL         *string `group:"Friends" name:"web-url" placeholder:"URL" help:"${web_url}"`
	WebProxies     *string `group:"Friends" placeholder:"LIST" help:"${web_proxies}"`
	Store          *string `group:"Many worlds" placeholder:"URL" help:"${store}"`
	NATS           *string `group:"Many worlds" name:"nats" placeholder:"URL" help:"${nats}"`
	Advertise      *string `group:"Many worlds" placeholder:"ADDR" help:"${advertise}"`
	HTTP           *string `group:"Watching" name:"http" placeholder:"ADDR" help:"${http}"`
	Profiling      *bool   `group:"Watching" help:"Serve Go's profiler too, at /debug/pprof/."`
	LogFormat      *string `group:"Watching" placeholder:"text|json" help:"Format of the log on standard error."`
	HealthInterval *string `group:"Watching" placeholder:"DURATION" help:"${health_interval}"`
}

func (f settingFlags) override(set *config.Settings) {
	for field, flag := range reflect.ValueOf(f).Fields() {
		if flag.IsNil() {
			continue
		}
		setting := reflect.ValueOf(set).Elem().FieldByName(field.Name)
		if setting.Kind() == reflect.Struct { // a [config.Text]
			setting = setting.Field(0)
		}
		setting.Set(flag.Elem())
	}
}

func (s *serve) settings() (config.Settings, error) {
	set, err := config.Load(s.World)
	if err != nil {
		return set, err
	}
	if err := set.ReadEnvironment(os.Getenv); err != nil {
		return set, err
	}
	if s.TestMode {
		set.Bind = "127.0.0.1"
		if s.fresh {
			set.Seed.Value, set.Generator, set.GeneratorVersion = "42", "gauntlet", 0
		}
	}
	s.override(&set)
	if s.BackupDir != nil && *s.BackupDir != "" {
		set.BackupDir, _ = filepath.Abs(files.Expand(*s.BackupDir))
	}
	set.Mode = cmp.Or(s.Mode, set.Mode)
	_, err = set.Check()
	if err != nil {
		return set, err
	}
	return set, checkOpenings(set)
}
