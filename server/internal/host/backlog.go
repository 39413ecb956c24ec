package host

import (
	"terrace.example/terrace/internal/world/sim"
	"terrace.example/terrace/protocol"
)

// bulkBeats is how long after a bulk edit folding may fall behind because of it, which is no fault.
const bulkBeats = 30 * protocol.TicksPerSecond

// heedBacklog runs once a beat. It slows nature and mods while folding is behind, and says so in the log.
// The console's edits look at the cache for themselves.
func (tx *Tx) heedBacklog() {
	behind, log := tx.host.cache.Behind(), tx.host.config.Log
	if behind == tx.slowed {
		return
	}
	tx.slowed = behind
	tx.apply(sim.Slow{On: behind})
	switch {
	case behind && tx.beats.count < tx.bulkUntil:
		log.Info("a large edit is being folded into cells; all edits but players' own are slowed until that is done",
			"event", "folding_behind")
	case behind:
		log.Warn("edits are saved faster than they are folded into cells; all but players' own are slowed",
			"event", "folding_behind", "hint", "send the console fewer edits, or look for a mod that makes many")
	default:
		log.Info("folding has caught up", "event", "folding_behind_cleared")
	}
}
