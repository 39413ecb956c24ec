package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver

	"terrace.example/terrace/protocol"
	"terrace.example/terrace/terrain"
)

// FormatVersion is the layout that this program writes.
const FormatVersion = len(migrations)

// migrations[n] takes a world from format n to n + 1.
var migrations = [...]string{`
CREATE TABLE world (generator TEXT NOT NULL, version INTEGER NOT NULL, seed TEXT NOT NULL, folded INTEGER NOT NULL, day_tick INTEGER NOT NULL,
	revision INTEGER NOT NULL, digest INTEGER NOT NULL) STRICT;
CREATE TABLE blocks (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE) STRICT;
CREATE TABLE accounts (account TEXT PRIMARY KEY, name TEXT NOT NULL, key BLOB, granted INTEGER NOT NULL, revoked INTEGER NOT NULL,
	banned INTEGER NOT NULL, ban_reason TEXT NOT NULL, allowed INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE data (key BLOB PRIMARY KEY, value BLOB NOT NULL) STRICT;
CREATE TABLE places (account TEXT PRIMARY KEY, x INTEGER, y INTEGER, z INTEGER, yaw INTEGER, pitch INTEGER, flying INTEGER) STRICT, WITHOUT ROWID;
CREATE TABLE log (revision INTEGER, part INTEGER, unix_ms INTEGER NOT NULL, author TEXT NOT NULL,
	x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, bulk INTEGER NOT NULL, before BLOB NOT NULL, after BLOB NOT NULL,
	PRIMARY KEY (revision, part)) STRICT, WITHOUT ROWID;
CREATE TABLE cells (lod INTEGER, region_x INTEGER, region_z INTEGER, x INTEGER, z INTEGER, y INTEGER, patch BLOB NOT NULL, outline BLOB,
	PRIMARY KEY (lod, region_x, region_z, x, z, y)) STRICT;
`}

const (
	databaseFile = "world.db"
	lockFile     = "world.lock"
	// firstMorning is the time of day in a new world: nine o'clock.
	firstMorning = protocol.DayTicks * 9 / 24
)

// sqlite is a Store in a folder. It has one connection that writes and another that reads, so that
// loading a cell never waits for a sync.
type sqlite struct {
	writer, reader *sql.DB
	lock           *flock.Flock
	info           Info
	names          names
}

// Exists reports whether a folder holds a world.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return err == nil
}

// Open opens the world in a folder for one process to change, creating it from the recipe if there
// is none; an empty seed is then chosen at random. It refuses a recipe that contradicts the world.
func Open(dir string, recipe terrain.Recipe) (Store, error) {
	if _, err := recipe.Resolve(); err != nil {
		return nil, err
	}
	s := &sqlite{lock: flock.New(filepath.Join(dir, lockFile))}
	if err := s.open(dir, recipe); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the world in %s: %w", dir, err), s.Close())
	}
	return s, nil
}

// OpenToRead opens a world without changing it, even while a server runs it.
func OpenToRead(dir string) (Store, error) {
	if _, err := os.Stat(filepath.Join(dir, databaseFile)); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no world in %s; make one with: terraced world create DIR", dir)
	}
	s := &sqlite{reader: connect(dir, "query_only(1)")}
	if err := s.describe(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot read the world in %s: %w", dir, err), s.Close())
	}
	return s, nil
}

func connect(dir string, pragmas ...string) *sql.DB {
	query := url.Values{"_pragma": append([]string{"busy_timeout(5000)"}, pragmas...)}
	path := strings.NewReplacer("%", "%25", "?", "%3f", "#", "%23").Replace(filepath.ToSlash(filepath.Join(dir, databaseFile)))
	db, _ := sql.Open("sqlite", "file:"+path+"?"+query.Encode()) // it fails only for an unknown driver
	db.SetMaxOpenConns(1)
	return db
}

func (s *sqlite) open(dir string, recipe terrain.Recipe) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	if locked, err := s.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		holder, _ := os.ReadFile(s.lock.Path())
		return fmt.Errorf("process %s has it open; stop that one first", protocol.Printable(string(holder)))
	}
	// The lock is what counts; this only names its holder, where the system lets it.
	_ = os.WriteFile(s.lock.Path(), strconv.AppendInt(nil, int64(os.Getpid()), 10), 0o600)
	s.writer, s.reader = connect(dir, "journal_mode(WAL)", "synchronous(FULL)", "fullfsync(1)"), connect(dir, "query_only(1)")
	if err := s.transact(func(tx *sql.Tx) error { return migrate(tx, recipe) }); err != nil {
		return err
	}
	if err := s.describe(); err != nil {
		return err
	}
	asked, _ := recipe.Resolve()
	if have := s.info.Recipe; asked.Seed != "" && asked.Seed != have.Seed || recipe.Generator != "" && asked.Generator != have.Generator {
		return fmt.Errorf("it was made by the %s generator with seed %q, and that cannot change; leave out the seed and the generator, or choose a new folder", have.Generator, have.Seed)
	}
	return nil
}

func checkFormat(version int) error {
	if version > FormatVersion {
		return fmt.Errorf("it is in format %d, and this program knows only up to %d; upgrade Terrace", version, FormatVersion)
	}
	return nil
}

func migrate(tx *sql.Tx, recipe terrain.Recipe) error {
	var version int
	if err := errors.Join(tx.QueryRow("PRAGMA user_version").Scan(&version), checkFormat(version)); err != nil {
		return err
	}
	for next := version; next < FormatVersion; next++ {
		if _, err := tx.Exec(migrations[next] + "PRAGMA user_version = " + strconv.Itoa(next+1)); err != nil {
			return err
		}
	}
	if version == 0 {
		if recipe, _ = recipe.Resolve(); recipe.Seed == "" {
			recipe.Seed = strconv.Itoa(rand.IntN(1_000_000_000))
		}
		if _, err := tx.Exec("INSERT INTO world VALUES (?, ?, ?, 0, ?, 0, 0)", recipe.Generator, recipe.Version, recipe.Seed, firstMorning); err != nil {
			return err
		}
	}
	for b := range terrain.Block(terrain.BlockCount()) {
		if _, err := tx.Exec("INSERT OR IGNORE INTO blocks (name) VALUES (?)", b.String()); err != nil {
			return err
		}
	}
	return nil
}

func (s *sqlite) describe() error {
	i := &s.info
	if err := errors.Join(s.reader.QueryRow("PRAGMA user_version").Scan(&i.FormatVersion), checkFormat(i.FormatVersion)); err != nil {
		return err
	}
	var digest int64
	err := s.reader.QueryRow("SELECT generator, version, seed, day_tick, revision, digest FROM world").
		Scan(&i.Recipe.Generator, &i.Recipe.Version, &i.Recipe.Seed, &i.DayTick, &i.Revision, &digest)
	i.Digest = uint64(digest)
	if err != nil {
		return err
	}
	rows, err := s.reader.Query("SELECT id, name FROM blocks")
	return eachRow(rows, err, func() error {
		var id uint16
		var name string
		err := rows.Scan(&id, &name)
		s.names.add(id, name)
		return err
	})
}

func (s *sqlite) Info() Info { return s.info }

func (s *sqlite) Close() error {
	var err error
	for _, db := range []*sql.DB{s.reader, s.writer} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}

func (s *sqlite) transact(work func(*sql.Tx) error) error {
	if s.writer == nil {
		return errors.New("the world is open only to read")
	}
	tx, err := s.writer.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // SQLite has often done so itself
		return err
	}
	return tx.Commit()
}

// eachRow takes what a query returned, and calls scan on every row.
func eachRow(rows *sql.Rows, err error, scan func() error) error {
	if err != nil {
		return err
	}
	for err == nil && rows.Next() {
		err = scan()
	}
	return errors.Join(err, rows.Err(), rows.Close())
}
