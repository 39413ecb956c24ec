package store

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// patience is how long PostgreSQL may take over anything that a server asks of it.
const patience = 10 * time.Second

// pgDatabase is a PostgreSQL database.
type pgDatabase struct {
	config *pgx.ConnConfig
	// label names it without its password.
	label string
	// needsWrites is set if only a server that takes writes will do.
	needsWrites bool
	// control is for the shared tables alone, so that nothing of a world's holds up its lease.
	control *sql.DB
}

func (c *pgDatabase) executor(ctx context.Context, on querier) *executor {
	return &executor{ctx: ctx, on: on, postgres: true, explain: c.explain}
}

// briefly runs work on the shared tables, within a time.
func (c *pgDatabase) briefly(ctx context.Context, limit time.Duration, work func(*executor) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return work(c.executor(ctx, c.control))
}

// postgres is the engine of a world in PostgreSQL, for as long as it has the lease.
type postgres struct {
	*lease
	pool *sql.DB
	// lastWrite is the transaction that last wrote the world, and inDoubt a later one that went unanswered.
	lastWrite, inDoubt string
}

func (p *postgres) read(work func(*executor) error) error {
	if err := cmp.Or(p.ended.Load(), p.outage.Load()); err != nil {
		return *err
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	err := work(p.executor(ctx, p.pool))
	if outage := p.outage.Load(); outage != nil && errors.Is(err, context.Canceled) { // it was abandoned
		return *outage
	}
	return err
}

func (p *postgres) write(work func(*executor) error) error {
	var writing string
	err := p.read(func(db *executor) error {
		return db.transact(p.pool, func(db *executor) (err error) {
			if err := p.hold(db); err != nil {
				return err
			}
			writing, err = p.followLastWrite(db)
			if err != nil {
				return err
			}
			return work(db)
		})
	})
	if err == nil {
		p.lastWrite = writing
	} else if errors.Is(err, ErrUnanswered) {
		p.inDoubt = writing
	}
	return err
}

// followLastWrite ends this node's use of the world unless the database has its last write, and returns
// the ID of the transaction that it is in.
//
// Every write touches the world's row, so PostgreSQL's own mark on that row names the last. The revision
// would show only a lost append, and a lost fold loses edits too.
func (p *postgres) followLastWrite(db *executor) (writing string, err error) {
	const touch = `WITH was AS (SELECT xmin::text AS writer FROM world FOR UPDATE)
		UPDATE world SET revision = revision FROM was RETURNING was.writer, world.xmin::text, revision`
	var last string
	var revision Revision
	found, err := db.one(touch, nil, &last, &writing, &revision)
	switch {
	case err != nil:
		return "", err
	case !found:
		return "", damaged("the world's own row is missing")
	case last != p.lastWrite && last != p.inDoubt:
		return "", p.lose(fmt.Errorf("%s has lost what this server last saved, and is at revision %d: it has "+
			"probably failed over to a replica that was behind. Start the server again to go on from there, and "+
			"use synchronous replication so that no confirmed edit is lost", p.label, revision))
	}
	p.lastWrite, p.inDoubt = last, ""
	return writing, nil
}

// findLastWrite must come before anything is read of the world.
func (p *postgres) findLastWrite() error {
	return p.read(func(db *executor) error {
		_, err := db.one("SELECT xmin::text FROM world", nil, &p.lastWrite)
		return err
	})
}

func (p *postgres) format() (int, error) { return p.formats.world, nil }

// upgrade has a connection of its own, with no time limit, as it may have to rewrite the whole world.
func (p *postgres) upgrade(ctx context.Context) error {
	pool := p.worldPool(1)
	err := p.executor(ctx, nil).transact(pool, func(db *executor) error {
		if err := db.exec(mayIdle); err != nil {
			return err
		}
		if err := p.hold(db); err != nil {
			return err
		}
		return p.listing.upgrade(db)
	})
	if err == nil {
		p.formats = formats{newestFormat(), newestFormat()}
	}
	return errors.Join(err, pool.Close())
}

// mayIdle lets a transaction pause between statements for longer than [patience].
const mayIdle = "SET LOCAL idle_in_transaction_session_timeout = 0"

func (p *postgres) Key() (ed25519.PrivateKey, error) { return p.key() }

func (p *postgres) Standbys() (addresses []string, err error) {
	const query = "SELECT address FROM terrace.standbys WHERE world = ? AND expires > now() ORDER BY address"
	err = p.read(func(db *executor) error {
		return db.each(query, row{p.id}, func(scan scanner) error {
			addresses = append(addresses, "")
			return scan(&addresses[len(addresses)-1])
		})
	})
	return addresses, err
}

func (p *postgres) Close() error {
	p.release()
	return errors.Join(p.pool.Close(), p.control.Close())
}

// confirmFormats fails if a world has been upgraded since a view of it began. To such a view,
// PostgreSQL shows a table that the upgrade has rewritten as empty.
func (c *pgDatabase) confirmFormats(ctx context.Context, name string, seen formats) error {
	return c.briefly(ctx, patience, func(db *executor) error {
		w, err := findWorld(db, name)
		if err == nil && w.formats != seen {
			return errors.New("the world was upgraded while it was being read; try again")
		}
		return err
	})
}

func viewPostgres(ctx context.Context, l Location) (*view, error) {
	c, err := dialFor(l.URL, false)
	if err != nil {
		return nil, err
	}
	v := &view{pool: c.control}
	err = func() (err error) {
		v.tx, err = c.control.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
		if err != nil {
			return c.explain(err)
		}
		v.db = c.executor(ctx, v.tx)
		w, err := findWorld(v.db, l.Name())
		if err != nil {
			return err
		}
		if w.formats.shared < w.formats.world {
			return damaged("its tables are in a later format than the database's shared ones")
		}
		v.formats, v.key = w.formats, w.key
		v.confirm = func() error { return c.confirmFormats(ctx, l.Name(), w.formats) }
		return v.db.exec(mayIdle + "; SET LOCAL search_path = " + w.searchPath())
	}()
	if err != nil {
		return nil, errors.Join(err, v.Close())
	}
	return v, nil
}
