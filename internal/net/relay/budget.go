package relay

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"terrace.example/terrace/internal/net/transport"
)

// budget is a rate in bytes. A quarter of it is kept for datagrams and small writes, so that input
// does not wait for terrain.
type budget struct{ prompt, bulk *rate.Limiter }

// minBurst is the largest piece that a splice passes on at once.
const minBurst = transport.SpliceChunk

// newBudget lets a second's worth pass at once.
func newBudget(perSecond int) budget {
	share := func(bytes int) *rate.Limiter { return rate.NewLimiter(rate.Limit(bytes), max(bytes, minBurst)) }
	return budget{share(perSecond / 4), share(perSecond - perSecond/4)}
}

// allow reports whether a datagram may pass.
func (b budget) allow(bytes int) bool { return b.prompt.AllowN(time.Now(), bytes) }

// wait returns when a piece of a stream may pass.
func (b budget) wait(ctx context.Context, bytes int) error {
	if bytes <= transport.MaxDatagram && b.allow(bytes) {
		return nil
	}
	return b.bulk.WaitN(ctx, bytes)
}
