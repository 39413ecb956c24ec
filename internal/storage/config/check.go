package config

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"terrace.example/terrace/game"
	"terrace.example/terrace/internal/net/snapshot"
	"terrace.example/terrace/internal/net/web"
	"terrace.example/terrace/internal/text/suggest"
	"terrace.example/terrace/internal/world/move"
	"terrace.example/terrace/terrain"
)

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
