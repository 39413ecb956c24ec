package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// A lease is timed by the database's clock alone. Its length decides only how soon a standby takes
// over: what keeps two nodes from both writing is the fence, which goes up with every new owner.
const (
	leaseLength = 6 * time.Second
	renewEvery  = time.Second
	// pollEvery is how often a standby looks, and how often an owner tries a database that is away.
	pollEvery = 250 * time.Millisecond
	// leaseCall bounds one look or renewal, and leaves time for another.
	leaseCall = 3 * time.Second
)

// lease is one node's right to write a world.
type lease struct {
	*pgDatabase
	*listing
	fence int64
	// outage is why the last renewal failed, so that nothing else need wait to find out.
	outage atomic.Pointer[error]
	// resumed is set when an outage ends, until the database has been checked.
	resumed atomic.Bool
	// ended is why this node may no longer use the world. It is set before lost is closed.
	ended atomic.Pointer[error]
	lost  chan struct{}

	ctx       context.Context
	cancel    context.CancelFunc
	joined    sync.WaitGroup
	releasing sync.Once
}

// lose ends this node's use of the world, and returns the first reason for that.
func (l *lease) lose(why error) error {
	first := l.ended.CompareAndSwap(nil, &why)
	if first {
		close(l.lost)
	}
	return *l.ended.Load()
}

// mend writes as soon as the database is back, without waiting for the server to. That takes back an Append
// that is in doubt, and finds out whether the database has lost anything.
func (l *lease) mend(d *database) {
	for pause(l.ctx, pollEvery) {
		due := l.resumed.Swap(false) || d.doubt.Load() != nil
		if !due {
			continue
		}
		if err := d.transact(func(*executor) error { return nil }); err != nil {
			l.resumed.Store(true)
		}
	}
}

// pause waits, and reports whether the context goes on.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// owner is the name that PostgreSQL shows for the connections of the node with a fence.
func (l *lease) owner(fence int64) string { return fmt.Sprintf("%s fence %d", l.schema(), fence) }

// worldPool returns connections to the world's tables. They bear the owner's name, so that the next
// owner can end them.
func (l *lease) worldPool(connections int) *sql.DB {
	return l.pool(connections, l.owner(l.fence), l.searchPath())
}

// await takes the lease. Given a standby, it waits while another node has it or the database is away.
func (l *lease) await(ctx context.Context, standby *Standby, wasAway bool) error {
	for told := ""; ; {
		err := l.briefly(ctx, leaseCall, func(db *executor) error { return l.take(db, !wasAway) })
		if err == nil && told != "" {
			l.standBy(ctx, standby, 0)
		}
		if err == nil || standby == nil || !errors.Is(err, errHeld) && !errors.Is(err, ErrAway) {
			return err
		}
		l.standBy(ctx, standby, leaseLength)
		if err.Error() != told {
			told = err.Error()
			standby.tell(err)
		}
		// The owner could not renew while the database was away, so it gets the first turn.
		wait, away := pollEvery, errors.Is(err, ErrAway)
		if wasAway && !away {
			wait = leaseCall
		}
		wasAway = away
		if !pause(ctx, wait) {
			return ctx.Err()
		}
	}
}

var errHeld = errors.New("has it open")

// take takes the lease if it has run out and is wanted. Otherwise it returns an error that names the holder.
func (l *lease) take(db *executor, wanted bool) error {
	var fence int64
	var holder string
	var expired bool
	const look = "SELECT fence, holder, expires <= now() FROM terrace.worlds WHERE id = ?"
	listed, err := db.one(look, row{l.id}, &fence, &holder, &expired)
	if err != nil {
		return err
	}
	if !listed {
		return errNoWorld
	}
	held := fmt.Errorf("%s %w", holder, errHeld)
	if !expired || !wanted && holder != "" {
		return held
	}
	// An owner that froze in a transaction still holds its locks.
	const endConnections = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE datname = current_database() AND usename = session_user AND application_name = ?`
	if err := db.exec(endConnections, l.owner(fence)); err != nil {
		return err
	}
	const claim = `UPDATE terrace.worlds
		SET fence = fence + 1, holder = ?, expires = clock_timestamp() + make_interval(secs => ?)
		WHERE id = ? AND fence = ? AND expires <= now() RETURNING fence, format`
	host, _ := os.Hostname()
	self := fmt.Sprintf("process %d on %s", os.Getpid(), host)
	taken, err := db.one(claim, row{self, leaseLength.Seconds(), l.id, fence}, &l.fence, &l.formats.world)
	if err == nil && !taken {
		return held
	}
	return err
}

// fenced runs a statement that matches the world's row only while the lease is this node's.
func (l *lease) fenced(db *executor, statement string, args ...any) error {
	ours, err := db.one(statement, append(args, l.id, l.fence), new(int))
	if err == nil && !ours {
		return l.lose(errLost)
	}
	return err
}

// hold keeps the lease from passing until the transaction ends, or fails if it has passed.
func (l *lease) hold(db *executor) error {
	return l.fenced(db, "SELECT 1 FROM terrace.worlds WHERE id = ? AND fence = ? FOR KEY SHARE")
}

func (l *lease) expireIn(ctx context.Context, d time.Duration) error {
	const update = `UPDATE terrace.worlds SET expires = now() + make_interval(secs => ?)
		WHERE id = ? AND fence = ? RETURNING 1`
	return l.briefly(ctx, leaseCall, func(db *executor) error { return l.fenced(db, update, d.Seconds()) })
}

// keep renews the lease until it is released or lost.
func (l *lease) keep() {
	for wait := renewEvery; pause(l.ctx, wait); {
		err := l.expireIn(l.ctx, leaseLength)
		if err == nil {
			outage := l.outage.Swap(nil)
			if outage != nil {
				l.resumed.Store(true)
			}
			wait = renewEvery
			continue
		}
		if l.ctx.Err() != nil || l.ended.Load() != nil {
			return
		}
		l.outage.Store(&err)
		wait = pollEvery
	}
}

func (l *lease) Lost() <-chan struct{} { return l.lost }

func (l *lease) Abandon() {
	l.outage.Store(new(l.explain(context.DeadlineExceeded)))
	l.cancel()
}

// lastCall bounds the release of a lease in a database that has not been answering.
const lastCall = 200 * time.Millisecond

// release lets a standby take over at once. If it fails, the lease runs out by itself.
func (l *lease) release() {
	l.releasing.Do(func() {
		limit := leaseCall
		if l.outage.Load() != nil {
			limit = lastCall
		}
		l.cancel()
		l.joined.Wait()
		ctx, cancel := context.WithTimeout(context.Background(), limit)
		defer cancel()
		_ = l.expireIn(ctx, 0)
	})
}
