package host

import "terrace.example/terrace/internal/world/sim"

// heedBacklog runs once a beat. It slows nature and mods while folding is behind, and says so in the log.
// The console's edits look at the cache for themselves.
func (tx *Tx) heedBacklog() {
	behind, log := tx.host.cache.Behind(), tx.host.config.Log
	if behind == tx.slowed {
		return
	}
	tx.slowed = behind
	tx.apply(sim.Slow{On: behind})
	if behind {
		log.Warn("edits are saved faster than they are folded into cells; all but players' own are slowed",
			"event", "folding_behind")
	} else {
		log.Info("folding has caught up", "event", "folding_behind_cleared")
	}
}
