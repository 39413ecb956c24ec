package transport

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
)

// Bouncer refuses connections without holding up whoever accepts them.
type Bouncer struct{ busy atomic.Int32 }

// maxBounced is how many may be told why at once. Any more are only closed.
const maxBounced = 64

// Refuse is as the function [Refuse], in a goroutine of the group.
func (b *Bouncer) Refuse(group *sync.WaitGroup, conn net.Conn, reason string) {
	busy := b.busy.Add(1)
	if busy > maxBounced {
		b.busy.Add(-1)
		_ = conn.Close()
		return
	}
	group.Go(func() {
		defer b.busy.Add(-1)
		_ = Refuse(conn, reason)
	})
}

// Gate bounds a broker's connections.
type Gate struct {
	// Name is how refusals speak of the broker.
	Name                    string
	Connections, PerAddress int
	Logger                  *slog.Logger
}

// Serve gives each connection that is within the limits to handle, in a goroutine. A connection counts
// until it is closed; vouch takes it off its address's count before that. When ctx ends, Serve closes
// the listener and every connection, and waits for the handlers.
func (g Gate) Serve(ctx context.Context, listener net.Listener, handle func(conn net.Conn, vouch func())) {
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	var handlers sync.WaitGroup
	var bouncer Bouncer
	var quota Quota
	var open atomic.Int64
	AcceptAll(listener, g.Logger, func(conn net.Conn) {
		if open.Load() >= int64(g.Connections) {
			reason := fmt.Sprintf("%s is full, with %d connections; try again later", g.Name, g.Connections)
			bouncer.Refuse(&handlers, conn, reason)
			return
		}
		release, ok := quota.Take(conn.RemoteAddr(), g.PerAddress)
		if !ok {
			const reason = "%s allows %d connections from one address, and yours has that many"
			bouncer.Refuse(&handlers, conn, fmt.Sprintf(reason, g.Name, g.PerAddress))
			return
		}
		open.Add(1)
		stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
		counted := &Brokered{Conn: conn, Far: conn.RemoteAddr(), Closed: sync.OnceFunc(func() {
			stop()
			release()
			open.Add(-1)
		})}
		handlers.Go(func() { handle(counted, release) })
	})
	handlers.Wait()
}
