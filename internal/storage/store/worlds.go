package store

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"terrace.example/terrace/internal/text/names"
)

// The schema terrace lists a database's worlds and holds the shared tables. Each world has a schema
// of its own. A write locks (id, fence), which is a key so that the lease can be renewed meanwhile.
const registry = `
CREATE SCHEMA IF NOT EXISTS terrace;
CREATE TABLE terrace.format (version BIGINT NOT NULL);
INSERT INTO terrace.format VALUES (0);
CREATE TABLE terrace.worlds (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, folded_name TEXT NOT NULL UNIQUE, name TEXT NOT NULL,
	format BIGINT NOT NULL, key BYTEA NOT NULL, fence BIGINT NOT NULL DEFAULT 0, holder TEXT NOT NULL DEFAULT '',
	expires TIMESTAMPTZ NOT NULL DEFAULT 'epoch', UNIQUE (id, fence));
CREATE TABLE terrace.standbys (world BIGINT, address TEXT, expires TIMESTAMPTZ NOT NULL, PRIMARY KEY (world, address));`

// inPostgres gives a migration PostgreSQL's types.
var inPostgres = strings.NewReplacer("INTEGER", "BIGINT", "BLOB", "BYTEA", " STRICT, WITHOUT ROWID", "", " STRICT", "")

// listing is a world's row in the list.
type listing struct {
	id      int64
	version int
	seed    []byte // of the key
}

func (w *listing) schema() string     { return "terrace_" + strconv.FormatInt(w.id, 10) }
func (w *listing) searchPath() string { return w.schema() + ", terrace" }

func (w *listing) key() (ed25519.PrivateKey, error) {
	if len(w.seed) != ed25519.SeedSize {
		return nil, damaged("the server's key is damaged")
	}
	return ed25519.NewKeyFromSeed(w.seed), nil
}

// sharedFormat returns the format of the shared tables, or zero if there are none.
func sharedFormat(s *session) (version int, err error) {
	made, err := s.one("SELECT 1 FROM pg_tables WHERE schemaname = 'terrace' AND tablename = 'format'", nil, new(int))
	if err != nil || !made {
		return 0, err
	}
	if _, err := s.one("SELECT version FROM terrace.format", nil, &version); err != nil {
		return 0, err
	}
	return version, checkFormat(version)
}

func findWorld(s *session, name string) (*listing, error) {
	version, err := sharedFormat(s)
	w, listed := new(listing), false
	if err == nil && version > 0 {
		listed, err = s.one("SELECT id, format, key FROM terrace.worlds WHERE folded_name = ?", row{names.Account(name)}, &w.id, &w.version, &w.seed)
	}
	switch {
	case err != nil:
		return nil, err
	case !listed:
		return nil, errNoWorld
	}
	return w, checkFormat(w.version)
}

// migrateShared makes the shared tables, or brings them up to date. Other nodes that come to do so
// wait for the end of the transaction.
func migrateShared(s *session) error {
	if err := s.exec("SELECT pg_advisory_xact_lock(hashtext('terrace'))"); err != nil {
		return err
	}
	version, err := sharedFormat(s)
	if err != nil || version == FormatVersion {
		return err
	}
	statements := ""
	if version == 0 {
		statements = registry
	}
	for _, m := range migrations[version:] {
		statements += inPostgres.Replace(m.shared)
	}
	return s.exec(statements + "UPDATE terrace.format SET version = " + strconv.Itoa(FormatVersion))
}

// migrate brings a world's own tables up to date. The transaction must have its search path.
func (w *listing) migrate(s *session) error {
	for ; w.version < FormatVersion; w.version++ {
		if err := s.exec(inPostgres.Replace(migrations[w.version].world)); err != nil {
			return err
		}
	}
	return s.exec("UPDATE terrace.worlds SET format = ? WHERE id = ?", w.version, w.id)
}

const maxWorldName = 64

var errExists = errors.New("there is already a world of that name; choose another")

// create adds a world, with what fill puts in its empty tables, all or nothing.
func (c *cluster) create(ctx context.Context, name string, key ed25519.PrivateKey, fill func(*session) error) error {
	odd := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == '/' }
	if !utf8.ValidString(name) || utf8.RuneCountInString(name) > maxWorldName || strings.ContainsFunc(name, odd) {
		return fmt.Errorf("a world's name in a database is one word of up to %d characters", maxWorldName)
	}
	return c.session(ctx, nil).transact(c.control, func(s *session) error {
		w := new(listing)
		added, err := s.one("INSERT INTO terrace.worlds (folded_name, name, format, key) VALUES (?, ?, 0, ?) ON CONFLICT DO NOTHING RETURNING id",
			row{names.Account(name), name, key.Seed()}, &w.id)
		if err != nil {
			return err
		} else if !added {
			return errExists
		}
		if err := s.exec("CREATE SCHEMA " + w.schema() + "; SET LOCAL search_path = " + w.searchPath()); err != nil {
			return err
		}
		if err := w.migrate(s); err != nil {
			return err
		}
		return fill(s)
	})
}

// prepare makes the shared tables if need be.
func (c *cluster) prepare(ctx context.Context) error {
	return c.briefly(ctx, patience, func(s *session) error { return s.transact(c.control, migrateShared) })
}

// Served reports whether a node has the lease on a world in PostgreSQL.
func (l Location) Served(ctx context.Context) (served bool) {
	c, err := dial(l.URL)
	if err != nil {
		return false
	}
	defer func() { _ = c.control.Close() }()
	_ = c.briefly(ctx, patience, func(s *session) (err error) { // what cannot be read is not known to be served
		served, err = s.one("SELECT 1 FROM terrace.worlds WHERE folded_name = ? AND expires > now()", row{names.Account(l.Name())}, new(int))
		return err
	})
	return served
}
