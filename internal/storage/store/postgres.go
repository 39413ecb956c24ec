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

// cluster is a PostgreSQL database.
type cluster struct {
	config *pgx.ConnConfig
	// label names it without its password.
	label string
	// control is for the shared tables alone, so that nothing of a world's holds up its lease.
	control *sql.DB
}

func dial(url string) (*cluster, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	// Where such a character ends the password early, the rest would be shown as a host or a database.
	credentials := rest[:max(strings.LastIndex(rest, "@"), 0)]
	config, err := pgx.ParseConfig(url)
	if err != nil || scheme != "postgres" && scheme != "postgresql" || strings.ContainsAny(credentials, "/?#@") {
		// The parser's own words may quote the password.
		return nil, errors.New("the store is not a valid URL of the form postgres://USER:PASSWORD@HOST:PORT/DATABASE; in a password, write / ? # @ % as %2F %3F %23 %40 %25")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = patience / 2
	}
	config.RuntimeParams["application_name"] = "terrace"
	config.RuntimeParams["synchronous_commit"] = "on"
	// A node that freezes in a transaction must not hold others up.
	config.RuntimeParams["idle_in_transaction_session_timeout"] = strconv.FormatInt(patience.Milliseconds(), 10)
	c := &cluster{config: config, label: "PostgreSQL at " + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))}
	c.control = c.pool(2, map[string]string{"search_path": "terrace"})
	return c, nil
}

func (c *cluster) pool(connections int, settings map[string]string) *sql.DB {
	config := c.config.Copy()
	maps.Copy(config.RuntimeParams, settings)
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool
}

func (c *cluster) explain(err error) error {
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

func (c *cluster) session(ctx context.Context, on querier) *session {
	return &session{ctx: ctx, on: on, numbered: true, explain: c.explain}
}

// briefly runs work on the shared tables, within a time.
func (c *cluster) briefly(ctx context.Context, limit time.Duration, work func(*session) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return work(c.session(ctx, c.control))
}

// postgres is the engine of a world in PostgreSQL, for as long as it has the lease.
type postgres struct {
	*lease
	pool *sql.DB
}

func (p *postgres) read(work func(*session) error) error {
	if err := p.outage.Load(); err != nil {
		return *err
	}
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return work(p.session(ctx, p.pool))
}

func (p *postgres) write(work func(*session) error) error {
	return p.read(func(s *session) error {
		return s.transact(p.pool, func(s *session) error {
			if err := p.hold(s); err != nil {
				return err
			}
			return work(s)
		})
	})
}

func (p *postgres) format() (int, error) { return p.version, nil }

func (p *postgres) Key() (ed25519.PrivateKey, error) { return p.key() }

func (p *postgres) Standbys() (addresses []string, err error) {
	err = p.read(func(s *session) error {
		return s.each("SELECT address FROM terrace.standbys WHERE world = ? AND expires > now() ORDER BY address", row{p.id}, func(scan scanner) error {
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
		v.session = c.session(ctx, v.tx)
		w, err := findWorld(v.session, l.Name())
		if err != nil {
			return err
		}
		v.version, v.key = w.version, w.key
		return v.session.exec("SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL search_path = " + w.searchPath())
	}()
	if err != nil {
		return nil, errors.Join(err, v.Close())
	}
	return v, nil
}
