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

// registry makes the schema terrace, which lists a database's worlds and holds the shared tables. Each
// world has a schema of its own. Every format has these same tables.
//
// A write locks (id, fence). That is a unique key, so the lock does not stop the lease being renewed.
const registry = `
CREATE SCHEMA IF NOT EXISTS terrace;
CREATE TABLE terrace.format (version BIGINT NOT NULL);
INSERT INTO terrace.format VALUES (0);
CREATE TABLE terrace.worlds (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, folded_name TEXT NOT NULL UNIQUE,
	name TEXT NOT NULL, format BIGINT NOT NULL, key BYTEA NOT NULL, fence BIGINT NOT NULL DEFAULT 0,
	holder TEXT NOT NULL DEFAULT '', expires TIMESTAMPTZ NOT NULL DEFAULT 'epoch', UNIQUE (id, fence));
CREATE TABLE terrace.standbys (world BIGINT, address TEXT, expires TIMESTAMPTZ NOT NULL, PRIMARY KEY (world, address));`

// listing is a world's row in the list.
type listing struct {
	id      int64
	formats formats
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
func sharedFormat(db *executor) (version int, err error) {
	made, err := db.one("SELECT 1 FROM pg_tables WHERE schemaname = 'terrace' AND tablename = 'format'", nil, new(int))
	if err != nil || !made {
		return 0, err
	}
	if _, err := db.one("SELECT version FROM terrace.format", nil, &version); err != nil {
		return 0, err
	}
	return version, checkFormat(version)
}

func findWorld(db *executor, name string) (_ *listing, err error) {
	w := new(listing)
	w.formats.shared, err = sharedFormat(db)
	if err != nil {
		return nil, err
	}
	if w.formats.shared == 0 {
		return nil, errNoWorld
	}
	const query = "SELECT id, format, key FROM terrace.worlds WHERE folded_name = ?"
	listed, err := db.one(query, row{names.Account(name)}, &w.id, &w.formats.world, &w.seed)
	if err != nil {
		return nil, err
	}
	if !listed {
		return nil, errNoWorld
	}
	return w, checkFormat(w.formats.world)
}

// upgradeShared makes the shared tables, or takes them to the newest format. Other nodes that come to
// do so wait for the end of the transaction. It changes the transaction's search path.
func upgradeShared(db *executor) error {
	format, err := sharedFormat(db)
	if err != nil || format == newestFormat() {
		return err
	}
	if err := db.exec("SELECT pg_advisory_xact_lock(hashtext('terrace'))"); err != nil {
		return err
	}
	format, err = sharedFormat(db) // another node may have had the lock first
	if err != nil {
		return err
	}
	statements := "SET LOCAL search_path = terrace;"
	if format == 0 {
		statements += registry
	}
	if err := db.exec(statements); err != nil {
		return err
	}
	if err := runSteps(db, sharedStep, format, newestFormat()); err != nil {
		return err
	}
	return db.exec("UPDATE terrace.format SET version = ?", newestFormat())
}

// upgrade takes a world's tables and the shared ones to the newest format, within a transaction. It
// leaves that with the world's search path.
func (w *listing) upgrade(db *executor) error {
	if err := db.exec("SET LOCAL search_path = " + w.searchPath()); err != nil {
		return err
	}
	if err := runSteps(db, worldStep, w.formats.world, newestFormat()); err != nil {
		return err
	}
	// What follows takes locks that other worlds and the lease wait for, so it comes after the long part.
	if err := upgradeShared(db); err != nil {
		return err
	}
	if err := db.exec("UPDATE terrace.worlds SET format = ? WHERE id = ?", newestFormat(), w.id); err != nil {
		return err
	}
	return db.exec("SET LOCAL search_path = " + w.searchPath())
}

const maxWorldName = 64

var errExists = errors.New("there is already a world of that name; choose another")

// create adds a world, with what fill puts in its empty tables, all or nothing.
func (c *pgDatabase) create(
	ctx context.Context, name string, key ed25519.PrivateKey, fill func(*executor) error,
) error {
	odd := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == '/' }
	if !utf8.ValidString(name) || utf8.RuneCountInString(name) > maxWorldName || strings.ContainsFunc(name, odd) {
		return fmt.Errorf("a world's name in a database is one word of up to %d characters", maxWorldName)
	}
	return c.executor(ctx, nil).transact(c.control, func(db *executor) error {
		w := new(listing)
		const insert = `INSERT INTO terrace.worlds (folded_name, name, format, key) VALUES (?, ?, 0, ?)
			ON CONFLICT DO NOTHING RETURNING id`
		added, err := db.one(insert, row{names.Account(name), name, key.Seed()}, &w.id)
		if err != nil {
			return err
		}
		if !added {
			return errExists
		}
		if err := db.exec("CREATE SCHEMA " + w.schema()); err != nil {
			return err
		}
		if err := w.upgrade(db); err != nil {
			return err
		}
		return fill(db)
	})
}

// prepare makes the shared tables if there are none. Older ones are left for [listing.upgrade].
func (c *pgDatabase) prepare(ctx context.Context) error {
	return c.briefly(ctx, patience, func(db *executor) error {
		format, err := sharedFormat(db)
		if err != nil || format > 0 {
			return err
		}
		return db.transact(c.control, upgradeShared)
	})
}

// Served reports whether a node has the lease on a world in PostgreSQL.
func (l Location) Served(ctx context.Context) (served bool) {
	c, err := dial(l.URL)
	if err != nil {
		return false
	}
	defer func() { _ = c.control.Close() }()
	const query = "SELECT 1 FROM terrace.worlds WHERE folded_name = ? AND expires > now()"
	_ = c.briefly(ctx, patience, func(db *executor) (err error) { // what cannot be read is not known to be served
		served, err = db.one(query, row{names.Account(l.Name())}, new(int))
		return err
	})
	return served
}
