package store

import (
	"context"
	"crypto/tls"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// dial prepares to connect to whichever of a URL's hosts takes writes.
func dial(url string) (*pgDatabase, error) { return dialFor(url, true) }

// dialFor is dial, but one who only reads may name a replica alone.
func dialFor(url string, writing bool) (*pgDatabase, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = patience / 2
	}
	hosts := []string{net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))}
	for _, other := range config.Fallbacks {
		hosts = append(hosts, net.JoinHostPort(other.Host, strconv.Itoa(int(other.Port))))
	}
	hosts = slices.Compact(hosts) // each is there with and without TLS
	c := &pgDatabase{config: config, label: "PostgreSQL at " + strings.Join(hosts, ",")}
	// The usual default is "any", with which a pool that once reaches a replica stays there.
	chosen := strings.Contains(url, "target_session_attrs=") || os.Getenv("PGTARGETSESSIONATTRS") != ""
	if !chosen && config.ValidateConnect == nil && (writing || len(hosts) > 1) {
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
		c.needsWrites = true
	}
	c.control = c.pool(2, "terrace", "terrace")
	return c, nil
}

// parseURL passes on the parser's own words only where they cannot quote the password.
func parseURL(url string) (*pgx.ConnConfig, error) {
	invalid := errors.New("the store is not a valid URL of the form " +
		"postgres://USER:PASSWORD@HOST:PORT/DATABASE; in a password, write / ? # @ % as %2F %3F %23 %40 %25")
	scheme, rest, _ := strings.Cut(url, "://")
	// One of / ? # @ ends a password early, and errors would then show the rest as a host or a database.
	credentials := rest[:max(strings.LastIndex(rest, "@"), 0)]
	if scheme != "postgres" && scheme != "postgresql" || strings.ContainsAny(credentials, "/?#@") {
		return nil, invalid
	}
	config, err := pgx.ParseConfig(url)
	if err == nil {
		return config, nil
	}
	if fault, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		fault.ConnString = ""
		_, cause, _ := strings.Cut(fault.Error(), ": ")
		if strings.HasPrefix(cause, "failed to configure TLS") {
			const advice = "check sslmode, sslrootcert, sslcert and sslkey in the store's URL"
			return nil, fmt.Errorf("%w; "+advice, fault.Unwrap())
		}
		for _, known := range []string{"unknown target_session_attrs", "invalid connect_timeout"} {
			if strings.HasPrefix(cause, known) {
				return nil, errors.New("the store's URL has an " + known)
			}
		}
	}
	return nil, invalid
}

// pool returns connections that show under a name, and find tables in some schemas.
func (c *pgDatabase) pool(connections int, name, searchPath string) *sql.DB {
	config := c.config.Copy()
	config.RuntimeParams["application_name"] = name
	// PgBouncer refuses these as startup parameters. The timeout keeps a node that freezes in a
	// transaction from holding others up.
	settings := fmt.Sprintf("SET search_path = %s; SET synchronous_commit = on; "+
		"SET idle_in_transaction_session_timeout = %d", searchPath, patience.Milliseconds())
	config.AfterConnect = func(ctx context.Context, conn *pgconn.PgConn) error {
		return conn.Exec(ctx, settings).Close()
	}
	pool := stdlib.OpenDB(*config, stdlib.OptionResetSession(c.stillTakesWrites))
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool
}

// stillTakesWrites gives up a connection to a primary that has been made read-only, as before a switchover.
func (c *pgDatabase) stillTakesWrites(_ context.Context, conn *pgx.Conn) error {
	if c.needsWrites && conn.PgConn().ParameterStatus("default_transaction_read_only") == "on" {
		return driver.ErrBadConn
	}
	return nil
}

// checkSessions fails behind a pooler that passes a session from one connection to another. Each world's
// connections find its tables by a setting of their session.
func (c *pgDatabase) checkSessions(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	first, err := c.control.Conn(ctx)
	if err != nil {
		return c.explain(err)
	}
	defer func() { _ = first.Close() }()
	was, err := c.processOf(ctx, first)
	for range sessionChecks {
		if err != nil {
			break
		}
		// A pooler gives this transaction the session that was last used, unless a busy client is quicker.
		err = c.executor(ctx, nil).transact(c.control, func(*executor) error {
			now, err := c.processOf(ctx, first)
			if err == nil && now != was {
				return fmt.Errorf("%s shares sessions between connections; in PgBouncer, set pool_mode = session",
					c.label)
			}
			return err
		})
	}
	return err
}

const sessionChecks = 8

// processOf returns the server's process that answers a connection just now.
func (c *pgDatabase) processOf(ctx context.Context, conn *sql.Conn) (id int, err error) {
	err = conn.QueryRowContext(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeSimpleProtocol).Scan(&id)
	if err != nil {
		return 0, c.explain(err)
	}
	return id, nil
}

// passes reports whether a refusal ends without anyone changing the URL or the database.
func passes(refusal *pgconn.PgError) bool {
	switch refusal.Code {
	case "25P03", "25006", "53300": // our own timeout, a server that is read-only, and too many connections
		return true
	case "08P01": // PgBouncer gives this for everything
		return !strings.Contains(refusal.Message, "authentication failed") &&
			!strings.HasPrefix(refusal.Message, "no such") && !strings.HasPrefix(refusal.Message, "unsupported")
	}
	// Class 08 is a lost connection, and 57 a server that is starting or stopping.
	return strings.HasPrefix(refusal.Code, "08") || strings.HasPrefix(refusal.Code, "57")
}

func (c *pgDatabase) needsTLS() bool {
	plain := func(other *pgconn.FallbackConfig) bool { return other.TLSConfig == nil }
	return c.config.TLSConfig != nil && !slices.ContainsFunc(c.config.Fallbacks, plain)
}

func (c *pgDatabase) explain(err error) error {
	var refusal *pgconn.PgError
	var certificate *tls.CertificateVerificationError
	var network *net.OpError
	cause := err.Error()
	switch {
	case errors.Is(err, context.Canceled):
		return err
	case errors.As(err, &refusal):
		cause = refusal.Message
		if !passes(refusal) {
			return fmt.Errorf("%s says: %s", c.label, cause)
		}
	case errors.As(err, &certificate):
		return fmt.Errorf("%s has a certificate that is not trusted; check sslrootcert: %w", c.label, certificate.Err)
	case c.needsTLS() && strings.Contains(cause, "server refused TLS"): // pgx has no value for this
		return fmt.Errorf("%s does not offer TLS; turn it on there, or change sslmode in the store's URL", c.label)
	case errors.Is(err, pgconn.ErrReadOnlyConnection):
		cause = "only a read-only server answers, such as a replica"
	case errors.Is(err, context.DeadlineExceeded):
		cause = "it does not answer"
	case errors.As(err, &network):
		cause = network.Err.Error()
	}
	return fmt.Errorf("%s %w: %s", c.label, ErrAway, strings.Join(strings.Fields(cause), " "))
}
