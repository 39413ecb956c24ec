package server

import (
	"time"

	"golang.org/x/time/rate"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
)

// What one player may send: so many at once, and then so many a second. docs/hosting.md states them.
const (
	// Lines of chat, commands included, so that nobody fills the others' streams.
	chatBurst, chatRate = 50, 10
	// Edits and other acts. A person makes ten a second, and a bot may send a small house at once.
	editBurst, editRate = 2000, 200
	// Cells asked for. The largest view fits the burst, and flying with it needs a tenth of the rate.
	cellBurst, cellRate = maxFollowed, 20_000
)

type rates struct{ chat, edits, cells *rate.Limiter }

func newRates() rates {
	return rates{rate.NewLimiter(chatRate, chatBurst), rate.NewLimiter(editRate, editBurst), rate.NewLimiter(cellRate, cellBurst)}
}

// allowed takes from a limit, by the runtime's clock.
func (p *session) allowed(limit *rate.Limiter, cost int) bool {
	return limit.AllowN(time.Unix(0, int64(p.server.rt.Now())), cost)
}

// costOf returns how many edits a deed counts as. The largest sphere can be made three times a second.
func costOf(act *protocol.Act) int {
	switch act.Deed {
	case protocol.Sphere:
		radius := min(int(act.Number), game.MaxSphere)
		return 1 + radius*radius
	case protocol.GrowTree, protocol.Undo, protocol.Redo:
		return 16
	default:
		return 1
	}
}
