package gate

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"terrace.example/terrace/game"
	"terrace.example/terrace/protocol"
	"terrace.example/terrace/runtime"
	"terrace.example/terrace/server/internal/feed"
)

// What one account may send: so many at once, and then so many a second. docs/limits.md states them.
const (
	// Lines of chat, commands included, so that nobody fills the others' streams.
	chatBurst, chatRate = 50, 10
	// Edits and other acts. A person makes ten a second, and a bot may send a small house at once.
	editBurst, editRate = 2000, 200
	// Blocks that spheres, undos and redos change. The burst is thirty of the largest undo.
	blockBurst, blockRate = 500_000, 60_000
	// Cells asked for. The largest view fits the burst, and flying with it needs a tenth of the rate.
	cellBurst, cellRate = feed.MaxFollowed, 20_000
	// Signs read. A window asks for at most 160 a second.
	signBurst, signRate = 512, 200
	// Answers to forms. Each calls a mod, and nobody presses buttons faster.
	answerBurst, answerRate = 200, 20
	// Pieces of mods' sounds. A window asks for at most ten a second.
	soundBurst, soundRate = 20, 10
)

// rates is what one account may still send.
type rates struct {
	clock                                              *runtime.Runtime
	chat, edits, blocks, cells, signs, answers, sounds *rate.Limiter
	// connections is how many use them. The book's lock guards it.
	connections int
}

func newRates(clock *runtime.Runtime) *rates {
	return &rates{
		clock:   clock,
		chat:    rate.NewLimiter(chatRate, chatBurst),
		edits:   rate.NewLimiter(editRate, editBurst),
		blocks:  rate.NewLimiter(blockRate, blockBurst),
		cells:   rate.NewLimiter(cellRate, cellBurst),
		signs:   rate.NewLimiter(signRate, signBurst),
		answers: rate.NewLimiter(answerRate, answerBurst),
		sounds:  rate.NewLimiter(soundRate, soundBurst),
	}
}

func (r *rates) now() time.Time { return time.Unix(0, int64(r.clock.Now())) }

// take takes a cost from a limit, by the runtime's clock, and reports whether the limit covered it.
func (r *rates) take(limit *rate.Limiter, cost int) bool {
	return limit.AllowN(r.now(), cost)
}

// costOf returns how many edits a deed counts as. The largest sphere can be made three times a second.
func costOf(act *protocol.Act) int {
	switch act.Deed {
	case protocol.Sphere:
		radius := min(int(act.Number), game.MaxSphere)
		return 1 + radius*radius
	case protocol.GrowTree:
		return 16
	default:
		return 1
	}
}

// spendBlocks counts the size of a deed, even if that leaves the account in debt.
func (r *rates) spendBlocks(blocks int) { r.blocks.ReserveN(r.now(), blocks) }

// awaitBlocks holds a deed that may be large back until the account's earlier ones are paid for.
func (r *rates) awaitBlocks(ctx context.Context, deed protocol.Deed) {
	debt := -r.blocks.TokensAt(r.now())
	if debt <= 0 || deed != protocol.Sphere && deed != protocol.Undo && deed != protocol.Redo {
		return
	}
	select {
	case <-time.After(time.Duration(debt / blockRate * float64(time.Second))):
	case <-ctx.Done():
	}
}

// rested reports whether a new account's rates would be no different.
func (r *rates) rested() bool {
	spent := func(limit *rate.Limiter) bool { return limit.TokensAt(r.now()) < float64(limit.Burst()) }
	limits := []*rate.Limiter{r.chat, r.edits, r.blocks, r.cells, r.signs, r.answers, r.sounds}
	return r.connections == 0 && !slices.ContainsFunc(limits, spent)
}

// rateBook keeps each account's rates from one connection to the next, until they have refilled.
type rateBook struct {
	mu        sync.Mutex
	byAccount map[string]*rates
	// sweepAt is the size at which the rested ones are next forgotten.
	sweepAt int
}

// open returns an account's rates. Call close when the connection ends.
func (b *rateBook) open(clock *runtime.Runtime, account string) *rates {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.byAccount == nil {
		b.byAccount = map[string]*rates{}
	}
	if len(b.byAccount) >= b.sweepAt {
		maps.DeleteFunc(b.byAccount, func(_ string, r *rates) bool { return r.rested() })
		b.sweepAt = 2*len(b.byAccount) + 64
	}
	if b.byAccount[account] == nil {
		b.byAccount[account] = newRates(clock)
	}
	b.byAccount[account].connections++
	return b.byAccount[account]
}

func (b *rateBook) close(r *rates) {
	b.mu.Lock()
	defer b.mu.Unlock()
	r.connections--
}
