package gate

import (
	"time"

	"golang.org/x/time/rate"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server/internal/feed"
)

// What one player may send: so many at once, and then so many a second. docs/hosting.md states them.
const (
	// Lines of chat, commands included, so that nobody fills the others' streams.
	chatBurst, chatRate = 50, 10
	// Edits and other acts. A person makes ten a second, and a bot may send a small house at once.
	editBurst, editRate = 2000, 200
	// Cells asked for. The largest view fits the burst, and flying with it needs a tenth of the rate.
	cellBurst, cellRate = feed.MaxFollowed, 20_000
)

type rates struct {
	clock              *runtime.Runtime
	chat, edits, cells *rate.Limiter
}

func newRates(clock *runtime.Runtime) rates {
	return rates{
		clock: clock,
		chat:  rate.NewLimiter(chatRate, chatBurst),
		edits: rate.NewLimiter(editRate, editBurst),
		cells: rate.NewLimiter(cellRate, cellBurst),
	}
}

// take takes a cost from a limit, by the runtime's clock, and reports whether the limit covered it.
func (r *rates) take(limit *rate.Limiter, cost int) bool {
	return limit.AllowN(time.Unix(0, int64(r.clock.Now())), cost)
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
