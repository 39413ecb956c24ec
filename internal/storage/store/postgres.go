package store

import (
	"context"
	"crypto/ed25519"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// patience is how long PostgreSQL may take over anything that a server asks of it.
const patience = 10 * time.Second

// pgDatabase is a PostgreSQL database.
type pgDatabase struct {
	config *pgx.ConnConfig
	// label names it without its password.
	label string
	// control is for the shared tables alone, so that nothing of a world's holds up its lease.
	control *sql.DB
}

func dial(url string) (*pgDatabase, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	// One of / ? # @ ends a password early, and errors would then show the rest as a host or a database.
	credentials := rest[:max(strings.LastIndex(rest, "@"), 0)]
	config, err := pgx.ParseConfig(url)
	if err != nil || scheme != "postgres" && scheme != "postgresql" || strings.ContainsAny(credentials, "/?#@") {
		// The parser's own words may quote the password.
		return nil, errors.New("the store is not a valid URL of the form " +
			"postgres://USER:PASSWORD@HOST:PORT/DATABASE; in a password, write / ? # @ % as %2F %3F %23 %40 %25")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = patience / 2
	}
	config.RuntimeParams["application_name"] = "terrace"
	config.RuntimeParams["synchronous_commit"] = "on"
	// A node that freezes in a transaction must not hold others up.
	config.RuntimeParams["idle_in_transaction_session_timeout"] = strconv.FormatInt(patience.Milliseconds(), 10)
	address := net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))
	c := &pgDatabase{config: config, label: "PostgreSQL at " + address}
	c.control = c.pool(2, map[string]string{"search_path": "terrace"})
	return c, nil
}

func (c *pgDatabase) pool(connections int, settings map[string]string) *sql.DB {
	config := c.config.Copy()
	maps.Copy(config.RuntimeParams, settings)
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool
}

func (c *pgDatabase) explain(err error) error {
	var refusal *pgconn.PgError
	var network *net.OpError
	cause := err.Error()
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case errors.As(err, &refusal):
		// Class 08 is a lost connection, 57 a server that is starting or stopping, and 25P03 our own timeout.
		cause = refusal.Message
		if !strings.HasPrefix(refusal.Code, "08") && !strings.HasPrefix(refusal.Code, "57") && refusal.Code != "25P03" {
			return fmt.Errorf("%s says: %s", c.label, cause)
		}
	case errors.Is(err, context.DeadlineExceeded):
		cause = "it does not answer"
	case errors.As(err, &network):
		cause = network.Err.Error()
	}
	return fmt.Errorf("%s %w: %s", c.label, ErrAway, strings.Join(strings.Fields(cause), " "))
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
}

func (p *postgres) read(work func(*executor) error) error {
	if err := p.outage.Load(); err != nil {
		return *err
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return work(p.executor(ctx, p.pool))
}

func (p *postgres) write(work func(*executor) error) error {
	return p.read(func(db *executor) error {
		return db.transact(p.pool, func(db *executor) error {
			if err := p.hold(db); err != nil {
				return err
			}
			return work(db)
		})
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
	c, err := dial(l.URL)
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
