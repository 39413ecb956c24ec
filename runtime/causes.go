package runtime

import (
	"log/slog"
	"time"
)

const (
	// maxCauses bounds how many are told apart in one tier between two checks.
	maxCauses = 4096
	// leastCausePercent keeps a warning from naming one of a crowd.
	leastCausePercent = 5
)

// causes is the time that each [Task.Cause] has taken in each tier, since the monitor's last check.
type causes [Tiers]map[string]time.Duration

func (c *causes) add(tier Tier, cause string, took time.Duration) {
	if c[tier] == nil {
		c[tier] = map[string]time.Duration{}
	}
	if len(c[tier]) < maxCauses {
		c[tier][cause] += took
	}
}

func (c *causes) forget() {
	for _, tier := range c {
		clear(tier)
	}
}

// cause returns the attributes that name whatever has lately taken most time from this tier, if any stands out.
func (v tierView) cause() []slog.Attr {
	var all time.Duration
	taken := map[string]time.Duration{}
	for tier := range v.tier + 1 {
		all += v.stats.Tiers[tier].Busy - v.before.Tiers[tier].Busy
		for cause, took := range v.rt.causes[tier] {
			taken[cause] += took
		}
	}
	worst := ""
	for cause, took := range taken {
		if took > taken[worst] || took == taken[worst] && cause < worst {
			worst = cause
		}
	}
	percent := int(100 * taken[worst] / max(all, 1))
	if percent < leastCausePercent {
		return nil
	}
	return []slog.Attr{slog.String("cause", worst), slog.Int("cause_percent", percent)}
}
